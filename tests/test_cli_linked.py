import re

import pytest
from PIL import Image, ImageOps
from typer.testing import CliRunner

from built_by_hand import files_under
from example_page import FOOTER, name_of, only_changed, section_with, with_tabs_and_crlf
from tracewind.cli.app import app


@pytest.fixture
def page(site, monkeypatch):
    monkeypatch.chdir(site)
    return site / "home.html"


def tracewind(*arguments):
    return CliRunner().invoke(app, arguments)


def assert_refused(result, words):
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert words in line


def test_an_edited_section_is_regenerated_only_by_force_and_every_other_byte_stays(page, site):
    text = with_tabs_and_crlf(page.read_text().replace(FOOTER, "Mine"))
    footer = section_with(text, "Mine")
    renamed = footer.replace(f'"{name_of(footer)}"', '"Fuß"', 1).encode()
    before = b"\xef\xbb\xbf" + text.encode().replace(footer.encode(), renamed).replace(b"<h1", b"<!-- \xe9\0 --><h1")
    page.write_bytes(before)
    files = files_under(site)
    assert_refused(tracewind("regenerate", "home.html", "--region", "Fuß"), "add --force")
    assert files_under(site) == files

    result = tracewind("regenerate", "home.html", "--region", "Fuß", "--force")
    assert (result.exit_code, result.stdout) == (0, "home.html: Regenerated Fuß\n")
    assert FOOTER.encode() in only_changed(before, page.read_bytes(), renamed)

    files = files_under(site)
    assert "the same as before" in tracewind("regenerate", "home.html", "--region", "Fuß").stdout
    assert files_under(site) == files


def test_a_regenerated_page_can_be_generated_again_without_force(page):
    assert (
        tracewind("regenerate", "home.html", "--region", name_of(section_with(page.read_text(), "<h1"))).exit_code == 0
    )
    assert tracewind("generate", "home.png").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("regenerate", "home.html", "--region", "none"), 'no generated section "none". Choose from'),
        (("regenerate", "home.html", "--region", "a", "--instruction", "in blue"), "Claude engine"),
        (("regenerate", "gone.html", "--region", "a"), "gone.html cannot be read"),
        (("sync", "own.html"), "own.tracewind.json is missing"),
        (("sync", "."), "cannot be read"),
    ],
)
def test_what_cannot_be_done_is_said(page, site, arguments, words):
    (site / "own.html").write_text("<p>Mine</p>")
    assert_refused(tracewind(*arguments), words)


def test_sync_changes_nothing_in_a_checkout_with_crlf(page, site):
    for path in site.rglob("*"):
        if path.suffix in (".html", ".css", ".json"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    before = files_under(site)
    assert "is up to date" in tracewind("sync", "home.html").stdout
    assert files_under(site) == before


def test_sync_serves_new_classes_and_the_pages_copies_and_keeps_the_theme(page, site):
    theme, compiled = site / "home.assets/theme.css", site / "home.assets/styles.css"
    theme.write_bytes(b"\xef\xbb\xbf" + theme.read_bytes() + b"@theme { --color-mine: #123456 }")
    (site / "copy.html").write_text(page.read_text().replace('<h1 class="', '<h1 class="rotate-3 '))
    page.write_text(page.read_text().replace('<h1 class="', '<h1 class="[&amp;>b]:text-mine '))
    before = files_under(site)
    assert tracewind("sync", "home.html").stdout.startswith("Rebuilt ")
    assert [name for name, data in files_under(site).items() if data != before[name]] == ["home.assets/styles.css"]
    assert all(each in compiled.read_text() for each in ("#123456", ".rotate-3"))


def test_sync_replaces_edited_css_only_by_force(page, site):
    compiled = site / "home.assets/styles.css"
    ours = compiled.read_bytes()
    compiled.write_bytes(ours + b"a { color: red }")
    assert_refused(tracewind("sync", "home.html"), "add --force")
    assert tracewind("sync", "home.html", "--force").exit_code == 0
    assert compiled.read_bytes() == ours


def test_a_formatter_does_not_make_the_compiled_css_the_users(page, site):
    compiled = site / "home.assets/styles.css"
    compiled.write_text(compiled.read_text().replace(", ", ",\n\t").replace('"', "'"))
    assert "is up to date" in tracewind("sync", "home.html").stdout
    page.write_text(page.read_text().replace('<h1 class="', '<h1 class="rotate-3 '))
    assert tracewind("sync", "home.html").exit_code == 0
    assert ".rotate-3" in compiled.read_text()


def test_sync_ships_the_fonts_that_new_text_needs_and_those_that_were_deleted(page, site):
    fonts = site / "home.assets/fonts"
    shipped = set(fonts.iterdir())
    min(fonts.glob("*.woff2")).unlink()
    page.write_text(page.read_text().replace("</body>", '<div class="font-bold"><p><em>Łódź</em></p></div></body>'))
    assert tracewind("sync", "home.html").exit_code == 0
    added = {path.name for path in set(fonts.iterdir()) - shipped}
    assert {name.partition("-latin-")[2] for name in added} == {"700-italic.woff2", "ext-700-italic.woff2"}
    assert all(name in (site / "home.assets/styles.css").read_text() for name in added)
    assert all(path.exists() for path in shipped)


def test_a_section_that_moved_in_the_design_is_not_replaced_by_what_lies_there_now(page, site):
    design, text = Image.open(site / "home.png").convert("RGB"), page.read_text()
    region = name_of(section_with(text, FOOTER))
    ImageOps.expand(design, (0, 300, 0, 0), "white").save(site / "home.png")
    assert_refused(tracewind("regenerate", "home.html", "--region", region), "has moved or changed")
    assert page.read_text() == text

    ImageOps.expand(design, (0, 0, 0, 300), "white").save(site / "home.png")
    assert tracewind("regenerate", "home.html", "--region", region).exit_code == 0


def test_generating_again_keeps_the_pictures_and_classes_of_a_page_that_was_set_aside(page, site, design_file):
    mine = page.read_text().replace('<h1 class="', '<h1 class="rotate-3 ')
    (site / "mine.html").write_text(mine)
    page.unlink()
    assert tracewind("generate", str(design_file), "-o", "home.html").exit_code == 0
    assert all((site / path).is_file() for path in re.findall(r'src="(.*?)"', mine))
    assert ".rotate-3" in (site / "home.assets/styles.css").read_text()
