"""The only test that reaches Anthropic. It runs if TRACEWIND_LIVE_KEY holds a key, and spends $1 at most."""

import os
import re

import pytest

from example_page import CARDS, name_of, section_with

from .pages import Home

KEY = os.environ.get("TRACEWIND_LIVE_KEY")


@pytest.mark.skipif(not KEY, reason="Set TRACEWIND_LIVE_KEY to test against the live API.")
def test_the_live_api_improves_the_example_and_follows_an_instruction(tracewind, tmp_path, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("TRACEWIND_CACHE", str(tmp_path / "cache"))
    home = Home.of_example(tracewind, "landing.png", tmp_path)
    result = home.generate("--max-cost", "0.75")
    assert (result.exit_code, "Went on without" in result.stderr) == (0, False), result.output
    written, sections = map(int, re.search(r"wrote (\d+) of (\d+)", result.stdout).groups())
    assert written > sections / 2, result.output

    cards = section_with(home.text, CARDS[0])
    result = home.regenerate("--region", name_of(cards), "--instruction", "two columns", "--max-cost", "0.25")
    assert result.exit_code == 0, result.output
    assert section_with(home.text, CARDS[0]) != cards
