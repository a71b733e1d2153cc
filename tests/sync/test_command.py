"""`tracewind sync`, with conflicts, corrections and designs under other names."""

import shutil

import pytest
from PIL import Image

from built_by_hand import files_under
from example_page import section_with
from tracewind.core.corrections import Correction
from tracewind.core.progress import Progress
from tracewind.pipeline.correcting import correct_box
from tracewind.pipeline.inserting import insert
from tracewind.pipeline.rework import Delivery

from .site import edit, export, linked, part_of, sync, tracewind


def section(site, part):
    return next(node for node in linked(site).record.tree.sections if part_of(node) == part)


def test_a_dry_run_prints_the_diff_and_the_run_makes_it(site, exports):
    page = site / "home.html"
    edit(page, 'href="#"', 'href="/mine"')
    shutil.copy(exports["one digit"], site / "v2.png")
    files, before = files_under(site), page.read_text()
    lines = sync("--design", "v2.png", "--dry-run").splitlines()
    assert [(line[0], "39 euros" in line) for line in lines[2:] if line[0] in "+-"] == [("-", False), ("+", True)]
    assert files_under(site) == files

    assert sync("--design", "v2.png") == f"home.html: Updated {section(site, 'offer').region}\n"
    assert page.read_text() == before.replace("29 euros", "39 euros")
    assert linked(site).record.designs[0].path == "v2.png"
    files = files_under(site)
    assert "is up to date" in sync()
    assert files_under(site) == files


def test_a_design_from_outside_the_workspace_is_copied_in(site, exports):
    sync("--design", str(exports["link"]))
    assert linked(site).design_path(0).read_bytes() == exports["link"].read_bytes()


@pytest.mark.parametrize(("side", "words"), [("mine", "my own words"), ("design", "Warm bread by seven")])
def test_conflicts_are_listed_and_left_alone_until_a_side_is_chosen(site, exports, side, words):
    page, theme = site / "home.html", site / "home.assets/theme.css"
    edit(page, "Bread worth waking for</h1>", "my own words</h1>")
    edit(page, "Our starter", "Our old starter")
    edit(theme, "#b4233c", "crimson")
    export(site, exports["all at once"])
    output = sync(status=1)
    line = page.read_text().partition("my own words")[0].count("\n") + 1
    assert f'home.html:{line}: conflict: you have "my own words"' in output
    assert [each[0] for each in output.splitlines() if "</h1>" in each] == ["-", "+"]
    assert output.count(": conflict: ") == 3
    assert all(each in page.read_text() for each in ("my own words", "Our old starter", "35 euros", "Learn to bake"))
    assert "crimson" in theme.read_text()

    files = files_under(site)
    assert sync(status=1).count(": conflict: ") == 3
    assert files_under(site) == files

    sync("--resolve", side)
    assert f"{words}</h1>" in page.read_text()
    assert ("Our old starter" in page.read_text()) == ("crimson" in theme.read_text()) == (side == "mine")
    assert not linked(site).record.has_conflicts
    assert "is up to date" in sync()


def test_a_conflict_outlasts_the_next_export_and_ends_when_the_user_agrees(site, exports):
    page = site / "home.html"
    edit(page, "29 euros", "30 euros")
    export(site, exports["one digit"])
    assert "39 euros" in sync(status=1)
    export(site, exports["all at once"])
    assert "35 euros" in sync(status=1)
    edit(page, "30 euros", "35 euros")
    assert "No conflict is left" in sync()


def test_a_token_that_the_user_renamed_conflicts_with_its_new_value(site, exports):
    theme = site / "home.assets/theme.css"
    edit(theme, "--color-brand:", "--color-primary:")
    export(site, exports["brand colour"])
    assert "you have no --color-brand in the theme, and the design has #1d6f8a" in sync(status=1)
    sync("--resolve", "design")
    assert all(each in theme.read_text() for each in ("--color-primary: #b4233c", "--color-brand: #1d6f8a"))


def test_a_section_that_the_user_deleted_stays_deleted(site, exports):
    page = site / "home.html"
    edit(page, section_with(page.read_text(), "29 euros"), "")
    before = page.read_text()
    export(site, exports["one digit"])
    assert "Changed in the design, but not in your page" in sync()
    assert page.read_text() == before


def test_a_correction_moves_with_its_section_and_still_applies(site, exports):
    price = next(node for node in section(site, "offer").walk() if node.runs and "euros" in node.text)
    Delivery.prepare(correct_box(linked(site), "ignore", 0, price.box.grown(4), Progress())).write_with_page()
    (before,) = linked(site).record.designs[0].corrections.areas
    top = section(site, "offer").box.top
    export(site, exports["all at once"])
    sync()
    (after,) = linked(site).record.designs[0].corrections.areas
    assert after.box.top - before.box.top == pytest.approx(section(site, "offer").box.top - top, abs=1)
    assert after == Correction(kind="ignore", box=before.box.moved(0, after.box.top - before.box.top))
    assert "euros" not in (site / "home.html").read_text()


def test_an_inserted_section_follows_its_own_design(site, exports):
    page, box = site / "home.html", section(site, "offer").box
    Image.open(exports["first"]).crop(box).save(site / "offer.png")
    source = linked(site).source
    Delivery.prepare(insert(source, source.text.index("<section"), site / "offer.png", 1, Progress())).write_with_page()
    before, name = page.read_text(), linked(site).record.tree.sections[-1].region
    Image.open(exports["one digit"]).crop(box).save(site / "offer-2.png")
    sync("--design", "offer-2.png", "--region", name)
    assert page.read_text() == before.replace("29 euros", "39 euros", 1)

    export(site, exports["band inserted"])
    sync()
    text = page.read_text()
    assert text.index("39 euros") < text.index("We bake") < text.index("Learn to bake") < text.index("29 euros")


@pytest.mark.parametrize(("form", "words"), [(lambda text: text.encode("utf-16"), "UTF-8"), (lambda _: b"", "empty")])
def test_a_page_without_readable_markup_uses_up_no_change(site, exports, form, words):
    page = site / "home.html"
    page.write_bytes(form(page.read_text()))
    export(site, exports["headline"])
    files = files_under(site)
    result = tracewind("sync", "home.html")
    assert (result.exit_code, words in result.stderr, files_under(site)) == (1, True, files)


def test_a_missing_design_is_named_and_the_css_is_still_built(site):
    (site / "home.png").unlink()
    edit(site / "home.html", 'class="', 'class="rotate-45 ')
    assert "home.png is not in the workspace" in sync()
    assert "rotate-45" in (site / "home.assets/styles.css").read_text()


@pytest.mark.parametrize(("name", "words"), [("home.png", "truncated"), ("other.png", "does not exist")])
def test_a_design_that_cannot_be_read_changes_nothing(site, exports, name, words):
    (site / "home.png").write_bytes(exports["headline"].read_bytes()[:9000])
    files = files_under(site)
    result = tracewind("sync", "home.html", "--design", name)
    assert (result.exit_code, words in result.stderr, files_under(site)) == (1, True, files)
