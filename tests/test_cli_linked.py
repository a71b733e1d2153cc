import pytest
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
