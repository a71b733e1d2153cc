"""Our own page is changed and photographed again. The converted page must follow."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from difflib import unified_diff

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tools import running_browser
from tracewind.browser.rendering import opened, photograph
from tracewind.check.likeness import likeness
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate
from tracewind.pipeline.rework import Delivery
from tracewind.pipeline.syncing.noticing import notice
from tracewind.pipeline.syncing.settling import Settlement
from tracewind.pipeline.syncing.updating import update
from tracewind.scene.text import ocr

from .bakery import VERSIONS, WIDTH
from .site import linked, part_of

AS_WELL = 0.02  # Of the likeness, by which two measurements of one design differ.


@pytest.fixture(scope="module")
def browser():
    with running_browser() as browser:
        yield browser


def changed_lines(before, after):
    lines = unified_diff(before.splitlines(), after.splitlines(), n=0, lineterm="")
    return [line for line in list(lines)[2:] if line[0] in "+-"]


@pytest.mark.parametrize("version", VERSIONS)
def test_exactly_the_changed_sections_are_marked(first_site, exports, updates, version):
    record = linked(first_site).record
    nodes = {node.id: node for node in (*updates(version).record.tree.sections, *record.tree.sections)}
    found = notice(record, 0, exports[version])
    assert {part_of(nodes[change.section]): change.kind for change in found.changes} == VERSIONS[version][1]
    assert not found.is_whole


@pytest.mark.parametrize("version", VERSIONS)
def test_the_merged_page_matches_the_design_as_well_as_a_fresh_one(browser, site, exports, updates, version, tmp_path):
    settlement = Settlement(replace(updates(version), link=linked(site), copies={}))
    fresh = tmp_path / "fresh.html"
    with ThreadPoolExecutor(1) as pool:  # Playwright's event loop has this thread.
        pool.submit(lambda: Delivery.prepare(settlement.rework).write_with_page()).result()
        pool.submit(generate, Request(exports[version], fresh), Progress()).result()

    def seen(path):
        with opened(browser, path, WIDTH, 400) as page:
            design = np.asarray(Image.open(exports[version]).convert("RGB"))
            return likeness(design, photograph(page)).score, page.inner_text("body").split()

    (merged_score, merged_words), (fresh_score, fresh_words) = seen(site / "home.html"), seen(fresh)
    assert merged_words == fresh_words
    assert merged_score >= fresh_score - AS_WELL
    assert not settlement.disputes
    assert (site / "home.html").read_text() == linked(site).record.page_text


@pytest.mark.parametrize(
    ("version", "old", "new"),
    [
        ("headline", "waking for", "the early alarm"),
        ("one digit", "29 euros", "39 euros"),
        ("link", "Classes", "Workshops"),
    ],
)
def test_changed_words_change_nothing_else(updates, version, old, new):
    settlement = Settlement(updates(version))
    assert settlement.text == updates(version).link.source.text.replace(old, new)
    assert not changed_lines(
        settlement.rework.link.destination.assets.joinpath("theme.css").read_text(), settlement.theme
    )


def test_a_new_brand_colour_changes_one_token(first_site, updates):
    settlement = Settlement(updates("brand colour"))
    assert settlement.text == (first_site / "home.html").read_text()
    theme = (first_site / "home.assets/theme.css").read_text()
    assert changed_lines(theme, settlement.theme) == ["-  --color-brand: #b4233c;", "+  --color-brand: #1d6f8a;"]


@pytest.mark.parametrize("version", ["page colour", "text colour"])
def test_a_colour_of_the_whole_page_changes_its_body_at_most(updates, version):
    settlement = Settlement(updates(version))
    assert settlement.has_changes
    assert all("<body" in line for line in changed_lines(updates(version).link.source.text, settlement.text))


@pytest.mark.parametrize(
    ("version", "sign"), [("card more", "+"), ("band inserted", "+"), ("card fewer", "-"), ("section removed", "-")]
)
def test_adding_only_adds_and_removing_only_removes(updates, version, sign):
    lines = changed_lines(updates(version).link.source.text, Settlement(updates(version)).text)
    others = [line for line in lines if line[0] != sign]
    assert lines
    assert all("data-region" in line for line in others)  # The section's padding may take up what rounding leaves.


def test_only_the_changed_section_is_read(first_site, exports, monkeypatch):
    seen, read = [], ocr.read
    monkeypatch.setattr(ocr, "read", lambda design, *rest: seen.append(design.box.height) or read(design, *rest))
    update(linked(first_site), Progress(), {0: exports["one digit"]})
    (height,) = seen
    assert height < linked(first_site).record.designs[0].box.height / 4


@pytest.mark.parametrize("form", ["JPEG at 85", "JPEG at 40", "WebP", "enlarged", "rendered at 2x", "2x as JPEG"])
def test_noise_and_scale_mark_nothing(first_site, exports, tmp_path, form):
    image, path = Image.open(exports["at 2x" if "2x" in form else "first"]).convert("RGB"), tmp_path / "export"
    if form == "enlarged":
        image = image.resize([round(side * 1.5) for side in image.size], Image.Resampling.LANCZOS)
    kind = "JPEG" if "JPEG" in form else "WEBP" if form == "WebP" else "PNG"
    image.save(path, kind, quality=40 if "40" in form else 85)
    link = linked(first_site)
    assert notice(link.record, 0, path).changes == ()
    settlement = Settlement(update(link, Progress(), {0: path}))
    assert not settlement.has_changes
    assert settlement.record.designs[0].box == link.record.designs[0].box


def test_one_digit_shows_through_jpeg_noise(first_site, exports, tmp_path):
    Image.open(exports["one digit"]).convert("RGB").save(tmp_path / "export.jpg", quality=70)
    record = linked(first_site).record
    (change,) = notice(record, 0, tmp_path / "export.jpg").changes
    assert part_of(record.tree.path(change.section)[-1]) == "offer"


def test_one_digit_shows_at_another_scale(first_site, exports):
    link = linked(first_site)
    settlement = Settlement(update(link, Progress(), {0: exports["one digit at 2x"]}))
    assert settlement.text == link.source.text.replace("29 euros", "39 euros")


def test_a_rule_in_another_colour_is_a_change(first_site, exports, tmp_path):
    record = linked(first_site).record
    image, header = Image.open(exports["first"]), record.tree.sections[0]
    ImageDraw.Draw(image).line([(0, header.box.bottom - 1), (WIDTH, header.box.bottom - 1)], "#334155")
    image.save(tmp_path / "export.png")
    assert [change.section for change in notice(record, 0, tmp_path / "export.png").changes] == [header.id]


def test_a_wider_design_is_converted_whole_and_still_merged(site, exports):
    image = Image.open(exports["headline"]).convert("RGB")
    Image.fromarray(np.pad(np.asarray(image), ((0, 0), (128, 128), (0, 0)), "edge")).save(site / "wide.png")
    shutil.move(site / "wide.png", site / "home.png")
    page = site / "home.html"
    page.write_text(page.read_text().replace('href="#"', 'href="/mine"', 1))
    settlement = Settlement(update(linked(site), Progress(), {}))
    assert settlement.record.designs[0].box.width == WIDTH + 256
    assert 'href="/mine"' in settlement.text
    assert "the early alarm</h1>" in settlement.text
    assert not settlement.disputes
