"""The layout in the record is edited, and the page is built from it again."""

from pathlib import Path

import pytest

from built_by_hand import files_under
from tracewind.core.record_schema import record_schema

from .site import edit, layout_of, node_with, nodes_in, sync, tracewind

SCHEMA = Path(__file__).parents[2] / "extension/schemas/record.schema.json"


def parent_of(record, node):
    return next(each for each in nodes_in(record["schema"]["root"]) if node in each.get("children", ()))


def section_of(record, words):
    node = node_with(record, words)
    while "region" not in node:
        node = parent_of(record, node)
    return node


def test_the_extension_ships_the_schema_of_this_record():
    assert SCHEMA.read_text() == record_schema(), "Run the command in tracewind/core/record_schema.py"


def test_an_edited_layout_merges_with_an_edited_page(site):
    page = site / "home.html"
    edit(page, '<ul class="mt', '<ul id="mine" class="mt')
    edit(page, 'data-region="hero"', 'data-region="top"')
    before = page.read_text()
    with layout_of(site) as record:
        next(node for node in nodes_in(record["schema"]["root"]) if "columns" in node.get("layout", {}))["layout"][
            "columns"
        ] = 5
        node_with(record, "waking for")["runs"][0]["text"] = "Bread <b> {{ butter }}"
        record["schema"]["colours"]["brand"] = "#123456"
    sync()
    expected = before.replace("lg:grid-cols-3", "lg:grid-cols-5")
    assert page.read_text() == expected.replace("Bread worth waking for</h1>", "Bread &lt;b&gt; &#123;{ butter }}</h1>")
    assert all("#123456" in (site / f"home.assets/{name}.css").read_text() for name in ("theme", "styles"))
    assert "is up to date" in sync()


def test_sections_are_moved_and_removed_in_the_layout(site):
    page = site / "home.html"
    edit(page, "29 euros", "30 euros")
    with layout_of(site) as record:
        offer, story = section_of(record, "euros"), section_of(record, "Our starter")
        siblings = parent_of(record, offer)["children"]
        siblings[:] = [offer, *(each for each in siblings if each not in (offer, story))]
    sync()
    assert "Our starter" not in page.read_text()
    assert page.read_text().index("30 euros") < page.read_text().index("We bake")


def test_an_edit_of_the_layout_outlasts_a_new_design(site, exports):
    with layout_of(site) as record:
        node_with(record, "We bake")["runs"][0]["text"] = "Up all night."
    sync("--design", str(exports["headline"]))
    assert all(words in (site / "home.html").read_text() for words in ("Up all night.", "the early alarm</h1>"))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 2', '"version": 99', "newer Tracewind (format 99)"),
        ('"role": "footer"', '"role": "foot"', "role: Input should be"),
        ('"schema": {', '<<<<<<< HEAD\n"schema": {', "is damaged (Expecting property name"),
    ],
)
def test_a_damaged_or_newer_record_is_explained_and_left_alone(site, old, new, words):
    edit(site / "home.tracewind.json", old, new)
    files = files_under(site)
    result = tracewind("sync", "home.html", "--force")
    assert (result.exit_code, words in result.stderr, files_under(site)) == (1, True, files)
