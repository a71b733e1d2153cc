"""`tracewind eval`: the measures by their definitions, and a run as a user sees it."""

import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from tools import chromium
from tracewind.cli.app import app
from tracewind.core.geometry import Box
from tracewind.evaluation.blocks import Block
from tracewind.evaluation.matching import match
from tracewind.evaluation.scores import score

BLACK, PAPER = (0, 0, 0), np.full((40, 40, 3), 255, np.uint8)
MEASURES = ("block", "text", "position", "color")


def block(text, top=0.0, colour=BLACK, left=0.0, width=0.2):
    return Block(text, Box(left, top, left + width, top + 0.1), colour)


def measures(generated, reference):
    scores = score(match(generated, reference), PAPER, PAPER)
    return [getattr(scores, name) for name in MEASURES]


@pytest.mark.parametrize(
    ("generated", "expected"),
    [
        ([block("pricing"), block("contact", 0.5)], [1, 1, 1, 1]),
        ([block("pricing")], [2 / 3, 1, 1, 1]),
        ([block("pricinq"), block("contact", 0.5)], [1, 13 / 14, 1, 1]),
        ([block("pricing", 0.1, left=0.3), block("contact", 0.5)], [1, 1, 0.85, 1]),
        ([block("pricing", colour=(255, 255, 255)), block("contact", 0.5)], [1, 1, 1, 0.5]),
        ([block("zzz")], [0, 0, 0, 0]),
        ([], [0, 0, 0, 0]),
    ],
    ids=["same", "missing", "misspelt", "moved", "recoloured", "unrelated", "empty"],
)
def test_each_measure_sees_its_own_fault(generated, expected):
    assert measures(generated, [block("pricing"), block("contact", 0.5)]) == pytest.approx(expected, abs=1e-3)


def test_a_text_in_two_blocks_is_joined_on_either_side():
    whole, halves = [block("plan less ship more", width=0.4)], [block("plan less"), block("ship more", left=0.2)]
    assert measures(halves, whole) == measures(whole, halves) == pytest.approx([1, 1, 1, 1])


def test_equal_texts_are_paired_by_their_neighbours():
    rows = [block(text, index / 10) for index, text in enumerate(("basic", "buy", "teams", "buy", "custom", "buy"))]
    assert measures(rows[2:], rows)[2] == 1


def test_pixels_are_compared_on_the_larger_canvas():
    scores = score(match([], []), np.zeros((20, 40, 3), np.uint8), PAPER)
    assert scores.pixel_error == pytest.approx(0.5)
    assert scores.ssim < 0.6


def page(words="Plan less, ship more", top=0):
    style = f"position: absolute; top: {top}px; margin: 0; font: bold 60px sans-serif"
    return f'<!doctype html><link rel="stylesheet" href="style.css"><h1 style="{style}">{words}</h1>'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    chromium()
    monkeypatch.chdir(tmp_path)
    for name in ("reference", "theirs"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.html").write_text(page())
    return tmp_path


def evaluate(*arguments):
    result = CliRunner().invoke(app, ["eval", "reference", "--json", "scores.json", *arguments])
    return result, None if result.exit_code else json.loads(Path("scores.json").read_text())


def test_another_tools_pages_are_scored_reported_and_resumed(folder, monkeypatch):
    (folder / "reference/<b>.html").write_text(page("&lt;script&gt;alert(1)&lt;/script&gt;"))
    (folder / "theirs/a.html").write_text(page(top=144))
    monkeypatch.setitem(sys.modules, "transformers", None)
    result, scores = evaluate("--generated", "theirs", "--clip")
    assert [scores["pages"]["a"][name] for name in MEASURES] == pytest.approx([1, 1, 1 - 144 / 720, 1], abs=0.002)
    assert [scores["pages"]["<b>"][name] for name in MEASURES] == [0] * 4
    assert "does not exist" in scores["pages"]["<b>"]["failure"]
    assert (scores["mean"]["block"], scores["mean"]["clip"]) == (0.5, None)
    assert "1 of 2 pages failed" in result.stdout
    assert "not measured" in result.stdout
    assert "CLIP is not measured" in result.stderr

    out = folder / "tracewind-eval"
    report = BeautifulSoup((out / "report.html").read_text(), "html.parser")
    assert [each.text for each in report.select("h2")] == ["<b>", "a"]
    assert [(out / each["src"]).is_file() for each in report.select("img")] == [True] * 3
    assert not report.select("script")

    def renders():
        return {path: path.stat().st_mtime_ns for path in out.glob("renders/*.png")}

    before = renders()
    assert (evaluate("--generated", "theirs")[1], renders()) == (scores, before)
    (folder / "theirs/style.css").write_text("h1 { color: red }")
    assert evaluate("--generated", "theirs", "--only", "a")[1]["mean"]["color"] < 0.6
    assert len(renders().items() - before.items()) == 1


def test_our_own_page_is_generated_from_the_picture_once(folder, design_file):
    shutil.copy(design_file, folder / "reference/a.png")
    _, scores = evaluate()
    made = folder / "tracewind-eval/local/a.html"
    assert scores["mean"]["text"] == 1
    assert "Lisbon" in made.read_text()
    made.write_text(page("Plan less, ship mere"))
    assert evaluate()[1]["mean"]["text"] == pytest.approx(0.95)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--generated", "nowhere"], "is not a folder"),
        (["--only", "b"], "holds no b.html"),
        (["--out", "theirs"], "holds other files"),
        ([], "No page could be scored"),
    ],
)
def test_bad_input_is_named(folder, arguments, words):
    result, _ = evaluate(*arguments)
    assert result.exit_code == 1
    assert words in result.stderr
