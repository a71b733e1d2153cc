"""A page as it looks in a window like its design's."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import Browser, Page, ViewportSize

from tracewind.browser.rendering import measure, opened, photograph
from tracewind.browser.site import Site
from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box
from tracewind.core.page import REGION_ATTRIBUTE

TALLEST_WINDOW = 1400  # CSS pixels. A taller design shows a page that scrolls, not a screen.
USUAL_WINDOW = 900
PHONE = 390
DENSE_FROM = 1.5  # The scale from which a browser places glyphs between pixels, which changes a line's width.
BOXES = """(attribute) => [...document.querySelectorAll(`[${attribute}]`)].map((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [element.getAttribute(attribute), [left, top, right, bottom]];
})"""


@dataclass(frozen=True, eq=False)
class Render:
    pixels: Pixels  # One to a CSS pixel.
    boxes: Mapping[str, Box]  # Of the marked elements, by their marks.


@contextmanager
def opened_like(design: Design, browser: Browser, html: Path, site: Site, least_width: float = 0) -> Iterator[Page]:
    """The page's scripts do not run: it may be a model's work, or a stranger's."""
    width, height = round(max(design.box.width, least_width)), round(design.box.height)
    window, scale = height if height <= TALLEST_WINDOW else USUAL_WINDOW, 2 if design.scale >= DENSE_FROM else 1
    with opened(browser, html, width, window, scale, site=site, scripts=False) as page:
        yield page


def render(design: Design, browser: Browser, html: Path, site: Site, mark: str = REGION_ATTRIBUTE) -> Render:
    """`mark` is the attribute that names the elements to measure."""
    with opened_like(design, browser, html, site) as page:
        return rendered(page, mark)


def rendered(page: Page, mark: str) -> Render:
    boxes = {name: Box(*edges) for name, edges in measure(page, BOXES, mark)}
    pixels, scale = photograph(page), measure(page, "() => devicePixelRatio")
    return Render(_resized(pixels, Box(0, 0, pixels.shape[1], pixels.shape[0]).scaled(1 / scale)), boxes)


def phone_width(page: Page) -> float:
    """Of the page's content, in a phone's window."""
    window, phone = page.viewport_size, ViewportSize(width=PHONE, height=2 * PHONE)
    page.set_viewport_size(phone)
    width = float(measure(page, "() => document.documentElement.scrollWidth"))
    page.set_viewport_size(window or phone)
    return width


def in_css_pixels(design: Design) -> Pixels:
    return _resized(design.pixels, design.box)


def _resized(pixels: Pixels, box: Box) -> Pixels:
    return np.asarray(cv2.resize(pixels, (round(box.width), round(box.height)), interpolation=cv2.INTER_AREA))
