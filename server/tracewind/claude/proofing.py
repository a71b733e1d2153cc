"""Render the draft and each reply in one browser, which keeps to a thread of its own."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass

from playwright.sync_api import Browser

from tracewind.browser.rendering import launched, measure
from tracewind.browser.site import Site
from tracewind.check.render import Render, opened_like, phone_width, rendered
from tracewind.claude.canvas import Canvas
from tracewind.claude.pictures import PLACEHOLDER
from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.core.page import REGION_ATTRIBUTE

PLACEHOLDERS = """([mark, name, file]) => [...document.images]
    .filter((image) => image.src.endsWith(file) && image.closest(`[${mark}]`)?.getAttribute(mark) === name)
    .map((image) => image.getBoundingClientRect())
    .map(({ left, top, right, bottom }) => [left, top, right, bottom])"""


@dataclass(frozen=True, eq=False)
class Proof:
    render: Render
    placeholders: list[Box]  # In the section that was asked about, in document order.
    phone_width: float  # Of the page's content, in a phone's window.


class Proofer:
    def __init__(self, canvas: Canvas, design: Design) -> None:
        self._canvas, self._design = canvas, design
        self._thread = ThreadPoolExecutor(1, "browser")
        self._stack = ExitStack()
        self._browser: Browser | None = None

    async def proof(self, text: str, assets: Mapping[str, bytes], section: str = "") -> Proof:
        site = await asyncio.to_thread(self._canvas.site, text, assets)  # Tailwind cannot run on the browser's thread.
        return await asyncio.wrap_future(self._thread.submit(self._proof, site, section))

    async def close(self) -> None:
        closed = self._thread.submit(self._stack.close)
        self._thread.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(closed))

    def _proof(self, site: Site, section: str) -> Proof:
        self._browser = self._browser or self._stack.enter_context(launched())
        with opened_like(self._design, self._browser, self._canvas.link.destination.page, site) as page:
            boxes = [Box(*edges) for edges in measure(page, PLACEHOLDERS, [REGION_ATTRIBUTE, section, PLACEHOLDER])]
            render = rendered(page, REGION_ATTRIBUTE)
            return Proof(render, boxes, phone_width(page))


@asynccontextmanager
async def proofing(canvas: Canvas, design: Design) -> AsyncIterator[Proofer]:
    proofer = Proofer(canvas, design)
    try:
        yield proofer
    finally:
        await proofer.close()
