"""Refining mends a layout that came out otherwise than its design, with tidy classes."""

from dataclasses import replace

import pytest
from typer.testing import CliRunner

from example_page import CARDS, HEADLINE, record_of
from tools import chromium
from tracewind.cli.app import app
from tracewind.core import steps
from tracewind.core.page import Asset, Page
from tracewind.core.progress import Progress
from tracewind.core.replacing import with_nodes
from tracewind.design.load import load
from tracewind.pipeline.refining import refine
from tracewind.writers.elements import ElementWriter
from tracewind.writers.type_classes import theme_of


def page_of(schema, site):
    assets = tuple(Asset(each.file, (site / "home.assets" / each.file).read_bytes()) for each in schema.assets.values())
    return Page(schema.title, schema.language, ElementWriter(schema).element(schema.root.id), theme_of(schema), assets)


def text_node(schema, words):
    return next(node for node in schema.root.walk() if node.runs and words in node.text)


def changed(node, **lengths):
    layout, narrow = (each and replace(each, **lengths) for each in (node.layout, node.narrow))
    return node.model_copy(update={"layout": layout, "narrow": narrow})


def test_a_wrong_gap_in_repeated_items_and_a_wrong_wrap_are_mended(converted_site):
    chromium()
    schema = record_of(converted_site).tree
    titles, lead = [text_node(schema, each) for each in CARDS], text_node(schema, "Plan a week")
    margin = titles[0].layout.margin
    spoilt = [changed(each, margin=margin._replace(top=margin.top + 24)) for each in titles]
    spoilt.append(changed(lead, max_width=steps.nearest(lead.box.width / 2)))
    schema = with_nodes(schema, {node.id: node for node in spoilt})

    mended, page, summary = refine(
        load(converted_site / "home.png"), schema, page_of(schema, converted_site), Progress()
    )
    assert summary.startswith("refined")
    assert text_node(mended, CARDS[0]).layout.margin.top == pytest.approx(margin.top, abs=steps.UNIT)
    assert text_node(mended, "Plan a week").layout.max_width >= lead.box.width
    ids = {each.id for each in titles}
    assert len({each.classes for each in page.body.walk() if each.node_id in ids}) == 1
    assert not [name for each in page.body.walk() for name in each.classes if "[" in name]
    assert text_node(mended, HEADLINE) == text_node(schema, HEADLINE)


def test_a_change_that_the_pixels_do_not_bear_out_is_dropped(converted_site):
    """The boxes say that all below the headline belongs lower, and the design does not."""
    chromium()
    schema = record_of(converted_site).tree

    def lowered(node):
        box = node.box.moved(0, 40) if node.box.top > text_node(schema, HEADLINE).box.bottom else node.box
        return node.model_copy(update={"box": box, "children": tuple(map(lowered, node.children))})

    misled = schema.model_copy(update={"root": lowered(schema.root)})
    refinement = refine(load(converted_site / "home.png"), misled, page_of(misled, converted_site), Progress())
    assert refinement.schema == misled


def test_generate_refines_and_the_page_stays_linked(design_file):
    chromium()
    result = CliRunner().invoke(app, ["generate", str(design_file), "--refine"])
    assert result.exit_code == 0
    assert "; refin" in result.stdout
    assert record_of(design_file.parent).page_text == design_file.with_suffix(".html").read_text()


def test_without_a_browser_the_page_is_still_written(design_file, no_browser):
    result = CliRunner().invoke(app, ["generate", str(design_file), "--refine"])
    assert result.exit_code == 0
    assert "not refined. This needs a browser" in result.stdout
    assert "Plan less" in design_file.with_suffix(".html").read_text()
