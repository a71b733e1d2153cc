"""`tracewind check`, on the example as generated and as a user may have left it."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from built_by_hand import files_under
from example_page import CARDS, FOOTER, HEADLINE, as_prettier_would, name_of, section_with, with_tabs_and_crlf
from tools import chromium
from tracewind.check.picture import WRONG
from tracewind.cli.app import app

GOOD = 0.85


@pytest.fixture
def page(site, monkeypatch):
    chromium()
    monkeypatch.chdir(site)
    return site / "home.html"


def check(*arguments):
    return CliRunner().invoke(app, ["check", *arguments])


def sections_of(result):
    return {each["name"]: each for each in json.loads(result.stdout)["sections"]}


def test_a_fresh_page_passes_and_only_the_picture_is_written(page, site):
    files = files_under(site)
    result = check("home.html", "--threshold", str(GOOD))
    assert (result.exit_code, result.stderr) == (0, "")
    assert f"none is under {GOOD}" in result.stdout
    with Image.open(site / "home.check.png") as picture, Image.open(site / "home.png") as design:
        assert picture.width > 3 * design.width
        assert picture.crop((0, 0, *design.size)).tobytes() == design.convert("RGB").tobytes()
    assert files_under(site).keys() - files.keys() == {"home.check.png"}
    assert files.items() <= files_under(site).items()


def test_only_the_sections_that_differ_fail_and_the_cause_is_named(page, site):
    text = page.read_text()
    hero, footer = section_with(text, HEADLINE), section_with(text, FOOTER)
    text = text.replace(HEADLINE, f"{HEADLINE} than anyone has ever dared to go").replace(footer, "")
    page.write_text(text)
    result = check("home.html", "--threshold", "0.8", "--json", "--diff", "out/diff.png")
    sections = sections_of(result)
    assert (result.exit_code, json.loads(result.stdout)["passed"]) == (1, False)
    assert {name for name, each in sections.items() if each["weak"]} == {name_of(hero), name_of(footer)}
    cause = sections[name_of(hero)]["findings"][0]
    assert HEADLINE in text.splitlines()[cause["line"] - 1]
    assert "lines, and" in cause["message"]
    assert sections[name_of(footer)]["findings"] == [{"line": None, "message": "It is not in the page"}]
    assert (np.asarray(Image.open("out/diff.png")) == WRONG).all(axis=2).sum() > 10_000

    result = check("home.html", "--region", name_of(hero), "--diff", "out/diff.png")
    assert result.exit_code == 0
    assert f"in 1 section; under 0.8: {name_of(hero)}" in result.stdout


def test_a_page_that_was_moved_extended_renamed_and_formatted_still_passes(page, site):
    text = page.read_text().replace("home.assets/", "../home.assets/")
    cards = section_with(text, CARDS[0])
    mine = '<section style="height: 333px; background: red">Mine</section><script>document.body.remove()</script>'
    text = text.replace(cards, mine + cards.replace(f'"{name_of(cards)}"', '"Vorzüge"', 1))
    text = text.replace(f' data-region="{name_of(section_with(text, FOOTER))}"', "")
    (site / "pages").mkdir()
    (site / "pages/index.html").write_bytes(with_tabs_and_crlf(as_prettier_would(text)).encode("utf-8-sig"))
    page.unlink()
    shutil.move(site / "home.png", site / "pages/renamed.png")
    result = check("pages/index.html", "--threshold", str(GOOD), "--json")
    assert result.exit_code == 0, result.output
    assert "Vorzüge" in sections_of(result)


def test_what_spoils_the_scores_is_told(page, site):
    picture = next((site / "home.assets").glob("*.webp"))
    picture.unlink()
    page.write_text(page.read_text().replace('<h1 class="', '<h1 class="text-fuchsia-700 '))
    with Image.open(site / "home.png") as design:
        design.save(site / "home.png", compress_level=0)
    stale, changed, missing = check("home.html").stderr.splitlines()
    assert "Run `tracewind sync`" in stale
    assert "home.png has changed" in changed
    assert f"without home.assets/{picture.name}" in missing


@pytest.mark.parametrize(
    ("lost", "arguments", "words"),
    [
        ("home.tracewind.json", [], "not linked to a design"),
        ("home.png", [], "The design home.png is not in"),
        ("home.html", [], "cannot be read"),
        (None, ["--region", "nothing"], 'no generated section "nothing"'),
        (None, ["--diff", "home.png"], "is no picture of a check"),
    ],
)
def test_what_is_missing_or_in_the_way_is_named(page, site, lost, arguments, words):
    if lost:
        (site / lost).unlink()
    files = files_under(site)
    result = check("home.html", *arguments)
    assert (result.exit_code, result.stdout, files_under(site)) == (1, "", files)
    assert words in result.stderr


def test_it_says_that_it_needs_a_browser(page, no_browser):
    result = check("home.html")
    assert result.exit_code == 1
    assert "Install Chrome, Edge or Chromium" in result.stderr


@pytest.mark.parametrize("arguments", [["--threshold", "80"], ["--threshold", "nan"], ["--diff", "a.jpg"]])
def test_wrong_usage(arguments):
    assert check("home.html", *arguments).exit_code == 2
