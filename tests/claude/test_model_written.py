"""Replies that a model wrote, as opposed to scripted ones, pass the checks and make good pages."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from example_page import section_with
from tracewind.core.schema import Schema
from tracewind.pipeline import generate
from tracewind.pipeline.convert import Conversion
from tracewind.writers.write import write

from .pages import Home

REPLIES = Path(__file__).parent / "model_written"
OWN = '<a href="https://example.com/maps" onclick="track(1)">More</a>'


def replaying(name):
    return lambda asked: (REPLIES / name / f"{'-'.join(filter(None, (asked.task, asked.section)))}.txt").read_text(
        "utf-8"
    )


def as_measured_then(design, *_):
    schema = Schema.model_validate_json((REPLIES / "landing/schema.json").read_bytes())
    return Conversion(
        schema, write(schema, {name: design.pixels[each.box.window] for name, each in schema.assets.items()})
    )


@pytest.mark.usefixtures("with_browser")
def test_a_design(api, tracewind, tmp_path, monkeypatch):
    monkeypatch.setattr(generate, "convert", as_measured_then)
    home, api.answer = Home.of_example(tracewind, "landing.png", tmp_path), replaying("landing")
    result = home.generate()
    assert ("wrote 5 of 5 sections" in result.stdout, result.stderr) == (True, "")
    page = BeautifulSoup(home.text, "html.parser")
    names = [tag["data-region"] for tag in page.select("[data-region]")]
    assert names == ["header", "hero", "features", "newsletter", "footer"]
    assert "hills" in page.select_one("[data-region=hero] img")["alt"]
    assert page.select_one("header summary svg path")

    home.edit("Offline maps</h3>", f"Offline maps</h3>{OWN}")
    assert home.regenerate("--instruction", "make the features two columns and dark").exit_code == 0
    features = section_with(home.text, "Offline maps")
    assert (OWN in features, "md:grid-cols-2" in features, "bg-ink" in features) == (True, True, True)


def test_a_sketch(api, tracewind, tmp_path):
    home, api.answer = Home.of_example(tracewind, "sketch.png", tmp_path), replaying("sketch")
    result = home.generate("--sketch")
    assert ("wrote 5 of 5 sections" in result.stdout, result.stderr) == (True, "")
    page = BeautifulSoup(home.text, "html.parser")
    assert [heading.text for heading in page("h1")] == ["Baked before sunrise"]
    assert len(page.select("aside input[type=checkbox]")) == 4
    assert [(tmp_path / image["src"]).is_file() for image in page("img")] == [True] * 4

    before = home.text
    assert home.regenerate("--instruction", "Narrow the sidebar").exit_code == 0
    assert home.text == before.replace("lg:w-1/4", "lg:w-1/6") != before
