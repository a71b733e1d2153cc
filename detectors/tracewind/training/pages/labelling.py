"""Render one page, and read what it shows."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, get_args

import cv2
import numpy as np
from playwright.sync_api import Browser, Error

from tracewind.core.design import Pixels
from tracewind.core.detections import Detection, Detections, ElementLabel, RegionLabel
from tracewind.core.geometry import Box
from tracewind.detectors.snapping import INKED, ink_within
from tracewind.training.pages.planning import Shot

SCRIPTS = Path(__file__).with_name("scripts")
PATIENCE = 20_000  # Milliseconds for a page to load, and again to be read.
MOST_HEIGHT = 2800  # CSS pixels; the rest of a long page is more of the same.
MOST_OVERFLOW = 1.5  # The page's width over the window's.
TABLET = 768  # Pixels; a page need not fit a narrower window.
LEAST_ELEMENTS = 2
LEAST_LOADED_STYLES = 1 / 4
LEAST_SPREAD = 2  # Standard deviation of a page that is not blank, in levels of 255.


class BrokenPageError(Exception):
    """Says why a page would teach nothing true."""


@dataclass(frozen=True)
class Labelled:
    pixels: Pixels  # At CSS size.
    labels: Detections


class Camera:
    """One tab for many pages: a new one costs more than most pages do."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._open()

    def close(self) -> None:
        self._context.close()

    def labelled(self, shot: Shot) -> Labelled:
        self._missing.clear()
        with self._recovering():
            window = {"width": shot.width, "height": shot.height, "deviceScaleFactor": shot.scale, "mobile": False}
            self._session.send("Emulation.setDeviceMetricsOverride", window)
            self._page.goto(shot.page.resolve().as_uri())
            asked = {"style": shot.style, "photos": list(shot.photos), "mostHeight": MOST_HEIGHT}
            # Unlike evaluate, this gives up on a page whose script never ends.
            seen = self._page.wait_for_function(_reader(), arg=asked).json_value()
            self._check(shot, seen)
            pixels = self._photograph(shot.width, round(seen["height"]))
        if pixels[::4, ::4].std(axis=(0, 1)).max() < LEAST_SPREAD:
            raise BrokenPageError("it is blank")
        elements = (_as_shown(pixels, item) for item in _detections(seen["elements"], get_args(ElementLabel)))
        regions = _detections(seen["regions"], get_args(RegionLabel))
        return Labelled(pixels, Detections(regions, tuple(dict.fromkeys(filter(None, elements)))))

    def _open(self) -> None:
        self._missing: set[str] = set()
        self._context = self._browser.new_context(offline=True, no_viewport=True, accept_downloads=False)
        self._context.set_default_timeout(PATIENCE)
        self._context.add_init_script(path=SCRIPTS / "hurry.js")
        self._page = self._context.new_page()
        self._page.on("requestfailed", lambda request: self._missing.add(request.url))
        self._session = self._context.new_cdp_session(self._page)
        self._session.send("Emulation.setScrollbarsHidden", {"hidden": True})

    @contextmanager
    def _recovering(self) -> Iterator[None]:
        try:
            yield
        except Error as error:
            self.close()
            self._open()
            raise BrokenPageError(error.message.splitlines()[0]) from None

    def _check(self, shot: Shot, seen: dict[str, Any]) -> None:
        if len(set(seen["stylesheets"]) - self._missing) < LEAST_LOADED_STYLES * len(set(seen["stylesheets"])):
            raise BrokenPageError("most of its stylesheets are missing")
        if seen["width"] > MOST_OVERFLOW * max(shot.width, TABLET):
            raise BrokenPageError("it is far wider than the window")
        if len(seen["elements"]) < LEAST_ELEMENTS:
            raise BrokenPageError("it shows next to nothing")

    def _photograph(self, width: int, height: int) -> Pixels:
        clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
        asked = {"clip": clip, "captureBeyondViewport": True, "optimizeForSpeed": True}
        png = base64.b64decode(self._session.send("Page.captureScreenshot", asked)["data"])
        pixels = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR_RGB))
        return np.asarray(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


@cache
def _reader() -> str:
    parts = ("prepare", "seeing", "elements", "regions", "read")
    source = "\n".join((SCRIPTS / f"{part}.js").read_text("utf-8") for part in parts)
    return f"(asked) => {{\n{source}\nreturn read(asked);\n}}"


def _detections(items: list[dict[str, Any]], labels: tuple[str, ...]) -> tuple[Detection, ...]:
    return tuple(Detection(item["label"], 1, Box(*item["box"]).rounded()) for item in items if item["label"] in labels)


def _as_shown(pixels: Pixels, item: Detection) -> Detection | None:
    if item.label == "chart" and not ink_within(pixels, item.box):
        return None
    box = ink_within(pixels, item.box) if item.label in INKED else item.box
    return replace(item, box=box) if box and box.area else None
