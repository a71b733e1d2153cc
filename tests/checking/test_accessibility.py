"""axe-core finds nothing serious in generated pages, in a wide window or on a phone."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from tracewind.browser.rendering import opened, photograph
from tracewind.browser.site import Site
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate

from .axe import serious_faults

TESTS = Path(__file__).parents[1]
WIDTHS = (1280, 390)


def test_faults_are_found(browser, tmp_path):
    (tmp_path / "bad.html").write_text('<html lang="en"><title>Bad</title><input><p style="color: #eee">Pale')
    assert [each.partition(":")[0] for each in serious_faults(browser, tmp_path / "bad.html", 400)] == ["label"]


@pytest.mark.parametrize(
    ("source", "parts"),
    [("engine/designs/dashboard.html", ["<nav", "<table"]), ("checking/designs/form.html", ["<label", "<input"])],
)
def test_a_dashboard_with_a_table_and_a_form(browser, tmp_path, source, parts):
    design, html = tmp_path / "design.png", tmp_path / "design.html"
    with opened(browser, TESTS / source, WIDTHS[0], 700, site=Site(TESTS.parent)) as page:
        Image.fromarray(photograph(page)).save(design)
    with ThreadPoolExecutor(1) as pool:  # Playwright's event loop has this thread.
        pool.submit(generate, Request(design, html), Progress()).result()
    assert [part for part in parts if part not in html.read_text()] == []
    assert [serious_faults(browser, html, width) for width in WIDTHS] == [[], []]


def test_a_landing_page(converted_site, browser):
    assert [serious_faults(browser, converted_site / "home.html", width) for width in WIDTHS] == [[], []]
