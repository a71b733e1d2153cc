"""Open a page with no network, and photograph it."""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tracewind.core.design import Pixels
from tracewind.core.errors import TracewindError

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
FLAGS = ("--disable-lcd-text", "--disable-quic", "--disable-background-networking")
LOADED = """async () => {
    for (const image of document.images) image.loading = "eager";
    await Promise.allSettled([document.fonts.ready, ...[...document.images].map((image) => image.decode())]);
}"""


class NoBrowserError(TracewindError):
    def __init__(self) -> None:
        super().__init__("This needs a browser to render the page. Install Chrome, Edge or Chromium.")


@contextmanager
def launched() -> Iterator[Browser]:
    executable = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if executable is None:
        raise NoBrowserError
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=FLAGS)


@contextmanager
def opened(browser: Browser, html: Path, width: int, height: int, scale: float = 1) -> Iterator[Page]:
    page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
    try:
        page.route(lambda url: not url.startswith(("file:", "data:")), lambda route: route.abort())
        page.goto(html.resolve().as_uri())
        page.evaluate(LOADED)
        yield page
    finally:
        page.close()


def photograph(page: Page, style: str = "") -> Pixels:
    png = page.screenshot(full_page=True, animations="disabled", style=style)
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
