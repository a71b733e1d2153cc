"""Pages of our own are photographed, converted and rendered again: the words must come back in their places."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tools import chromium
from tracewind.browser.finding import FLAGS
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate

DESIGNS = Path(__file__).with_name("designs")
IN_PLACE = 6  # CSS pixels.
PLACED = 0.9  # A padding that is snapped to the scale can move a word to another line.
PHONE = {"width": 390, "height": 800}
WORDS = """() => {
    const words = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        for (const { 0: word, index } of walker.currentNode.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + word.length);
            const { x, y, width, height } = range.getBoundingClientRect();
            words.push([word, x + width / 2, y + height / 2]);
        }
    }
    return words;
}"""


@pytest.fixture(scope="module")
def browser():
    executable = chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=FLAGS)


def visit(page, path):
    page.goto(path.as_uri())
    page.evaluate("document.fonts.ready")
    return page.evaluate(WORDS), page.evaluate("document.documentElement.scrollHeight")


@pytest.mark.parametrize(
    ("name", "width", "scale", "suffix", "tags"),
    [
        ("shop", 1280, 1, "png", "header nav, main h1, main ul > li > h3, footer"),
        ("shop", 1440, 2, "jpg", "header nav, main h1, main ul > li > h3, footer"),
        ("shop", 390, 2, "png", "main h1, main h3, footer"),
        ("dashboard", 1440, 1, "png", "aside nav a, main h1, thead th, tbody td"),
    ],
)
def test_a_page_comes_back_from_its_picture(browser, tmp_path, name, width, scale, suffix, tags):
    page = browser.new_page(viewport={"width": width, "height": 700}, device_scale_factor=scale)
    expected, height = visit(page, DESIGNS / f"{name}.html")
    design, result = tmp_path / f"design.{suffix}", tmp_path / "page.html"
    page.screenshot(path=design, full_page=True)
    with ThreadPoolExecutor(1) as pool:  # Playwright's event loop has this thread.
        pool.submit(generate, Request(design, result), Progress()).result()

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    found, new_height = visit(page, result)
    assert [word for word, *_ in found] == [word for word, *_ in expected]
    misses = [
        max(abs(ours[1] - theirs[1]), abs(ours[2] - theirs[2])) for ours, theirs in zip(found, expected, strict=True)
    ]
    assert sum(miss <= IN_PLACE for miss in misses) >= PLACED * len(expected)
    assert new_height == pytest.approx(height, abs=IN_PLACE)
    assert all(url.startswith(tmp_path.as_uri()) for url in requests)
    assert [selector for selector in tags.split(", ") if not page.locator(selector).count()] == []
    assert page.locator("[style], [class*='['], .absolute").count() == 0

    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.close()
