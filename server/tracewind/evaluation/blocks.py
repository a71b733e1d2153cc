"""Design2Code's blocks: each text of a page, with the box and the colour of its glyphs.

Each element's text is painted in a colour of its own, twice. A pixel that follows the change is one of its glyphs'.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product

import cv2
import numpy as np
from playwright.sync_api import Page

from tracewind.browser.rendering import measure, photograph
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box, hull

TEXT_TAGS = "p,h1,h2,h3,h4,h5,h6,div,span,a,b,li,table,td,th,button,footer,header,figcaption"
LEVELS = range(250, 0, -16)  # Of each channel.
PAINTS = np.array([*product(LEVELS, repeat=3)], np.uint8)
COVERED = 4  # Of 255: a pixel this near to a paint is fully covered by it.
REPAINT, REPAINT_SLACK = 50, 8  # Of 255: what the second painting adds to each channel, and how exactly it must show.
# Keeps the elements that have text, and gives each text with its element's number.
TEXTS = """(tags) => {
    const owners = new Map(), texts = [], range = new Range();
    const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode, owner = node.parentElement.closest(tags);
        range.selectNode(node);
        if (!owner || !node.data.trim() || !range.getClientRects().length) continue;
        if (!owners.has(owner)) owners.set(owner, owners.size);
        texts.push([owners.get(owner), node.data]);
    }
    window.textOwners = [...owners.keys()];
    return texts;
}"""
PAINT = """([tags, first, paints]) => {
    const set = (element, property, value) => element.style?.setProperty(property, value, "important");
    for (const element of document.querySelectorAll("*")) {
        set(element, "transition", "none");
        set(element, "background-color", "transparent");
    }
    for (const element of document.querySelectorAll(tags)) {
        set(element, "color", "black");
        set(element, "opacity", "1");
    }
    paints.forEach((paint, index) => set(textOwners[first + index], "color", `rgb(${paint})`));
}"""

Channels = tuple[float, float, float]


@dataclass(frozen=True)
class Block:
    text: str
    box: Box  # In shares of the page's width and height.
    colour: Channels

    def joined(self, other: "Block") -> "Block":
        red, green, blue = ((ours + theirs) / 2 for ours, theirs in zip(self.colour, other.colour, strict=True))
        return Block(f"{self.text} {other.text}", hull((self.box, other.box)), (red, green, blue))


def read_blocks(page: Page, photo: Pixels) -> tuple[Block, ...]:
    """In document order. `photo` is the page as it looks; afterwards it no longer looks so."""
    texts = measure(page, TEXTS, TEXT_TAGS)
    count = len({owner for owner, _ in texts})
    glyphs: dict[int, tuple[Box, Channels]] = {}
    for first in range(0, count, len(PAINTS)):
        paints = PAINTS[: count - first]
        once, twice = (_painted(page, first, each) for each in (paints, paints + np.uint8(REPAINT)))
        glyphs |= {first + index: found for index, found in _glyphs(photo, once, twice) if index < len(paints)}
    return _joined_by_box([Block(text.strip().lower(), *glyphs[owner]) for owner, text in texts if owner in glyphs])


def _painted(page: Page, first: int, paints: Pixels) -> Pixels:
    measure(page, PAINT, [TEXT_TAGS, first, paints.tolist()])
    return photograph(page)


def _glyphs(photo: Pixels, once: Pixels, twice: Pixels) -> Iterable[tuple[int, tuple[Box, Channels]]]:
    """The box and the mean colour for each paint that shows."""
    height, width = np.min([each.shape[:2] for each in (photo, once, twice)], axis=0).tolist()
    strays = cv2.absdiff(once[:height, :width] + np.uint8(REPAINT), twice[:height, :width])
    rows, columns = np.nonzero(cv2.inRange(strays, np.zeros(3), np.full(3, REPAINT_SLACK, float)))
    seen = once[rows, columns].astype(int)
    levels = np.rint((seen - LEVELS.start) / LEVELS.step).astype(int).clip(0, len(LEVELS) - 1)
    paints = np.ravel_multi_index(tuple(levels.T), (len(LEVELS),) * 3)
    covered = np.flatnonzero((np.abs(seen - PAINTS[paints]) <= COVERED).all(axis=1))
    order = covered[np.argsort(paints[covered])]
    found, starts = np.unique(paints[order], return_index=True)
    for paint, own in zip(found.tolist(), np.split(order, starts)[1:], strict=True):
        ys, xs = rows[own], columns[own]
        edges = np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / (width, height, width, height)
        yield paint, (Box(*edges.tolist()), tuple(photo[ys, xs].mean(axis=0).tolist()))


def _joined_by_box(blocks: Sequence[Block]) -> tuple[Block, ...]:
    groups: dict[Box, list[Block]] = {}
    for block in blocks:
        groups.setdefault(block.box, []).append(block)
    return tuple(reduce(Block.joined, group) for group in groups.values())
