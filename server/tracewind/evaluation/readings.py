"""Render a page as the benchmark does, unless it and all that it loads are as they were."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Browser

from tracewind.browser.rendering import opened, photograph
from tracewind.browser.site import WatchedSite
from tracewind.check.picture import as_png
from tracewind.core.design import Pixels
from tracewind.evaluation.blocks import Block, read_blocks
from tracewind.evaluation.folder import Folder, digest

WINDOW = (1280, 720)


@dataclass(frozen=True)
class Reading:
    blocks: tuple[Block, ...]
    photo: str  # Its name in the folder.
    loaded: dict[str, str]  # The digest of all that the page asked for, by URL.

    def pixels(self, folder: Folder) -> Pixels:
        with Image.open(folder.inside(self.photo), formats=["PNG"]) as image:
            return np.asarray(image.convert("RGB"))

    @property
    def remote(self) -> list[str]:
        """What it did not get, since there is no network."""
        return [url for url in self.loaded if url.startswith("http")]


def read_page(browser: Browser, html: Path, folder: Folder) -> Reading:
    root, name = html.resolve().parent, f"renders/{digest(str(html.resolve()), browser.version)}"
    known = folder.recall(f"{name}.json", Reading)
    if known and folder.inside(known.photo).is_file() and _is_current(known, WatchedSite(root)):
        return known
    site = WatchedSite(root)
    with opened(browser, html, *WINDOW, site=site) as page:
        photo = photograph(page)
        reading = Reading(read_blocks(page, photo), f"{name}.png", _digests(site))
    folder.inside(f"{name}.json").unlink(missing_ok=True)  # It must never describe another photo.
    folder.write(reading.photo, as_png(photo))
    folder.keep(f"{name}.json", reading)
    return reading


def _is_current(reading: Reading, site: WatchedSite) -> bool:
    for url in reading.loaded:
        site.read(url)
    return _digests(site) == reading.loaded


def _digests(site: WatchedSite) -> dict[str, str]:
    return {url: digest(data or b"") for url, data in site.served.items()}
