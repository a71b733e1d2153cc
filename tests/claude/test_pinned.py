import re

import pytest

from example_page import FOOTER
from scripted_model import MARK
from tools import running_browser
from tracewind.browser.site import Site
from tracewind.check.render import render
from tracewind.design.load import load

from .pages import HEADLINE, Home

PERCENT_BOX = re.compile(r"absolute top-\[[\d.]+%\] left-\[[\d.]+%\].* h-\[[\d.]+%\] w-\[[\d.]+%\]")


def roots_of(page):
    return re.findall(r"<\w+ data-region=[^>]*>", page.text)


def test_pinned_sections_are_percent_boxes_that_lie_where_the_design_has_them(tracewind, tmp_path):
    home = Home.of_example(tracewind, "landing.png", tmp_path)
    assert tracewind("generate", home.design, "--layout", "pinned").exit_code == 0
    assert all(PERCENT_BOX.search(root) and " grid " in root for root in roots_of(home))
    assert FOOTER in home.text
    with running_browser() as browser:
        boxes = render(load(home.design, None), browser, home.path, Site(tmp_path)).boxes
    for section in home.record.tree.sections:
        assert tuple(boxes[section.region]) == pytest.approx(tuple(section.box), abs=1)


def test_claude_keeps_the_boxes_and_the_layout_lasts_until_another_is_chosen(small, tracewind):
    small.generate("--layout", "pinned")
    assert small.is_by_claude(HEADLINE)
    assert [bool(PERCENT_BOX.search(root)) and MARK in root for root in roots_of(small)] == [True, True]
    tracewind("generate", small.design)
    assert PERCENT_BOX.search(small.text)
    tracewind("generate", small.design, "--layout", "flow")
    assert not PERCENT_BOX.search(small.text)
