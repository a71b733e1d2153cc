"""Measure how well icons are recognised: python benchmarks/icons.py [FOLDER_OF_OTHER_SVGS...]

Icons of the bundled sets, and decoys from other sets, are drawn by Chromium at many sizes and in many colours.
"""

import io
import random
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from tracewind.browser.rendering import launched, opened, photograph
from tracewind.core.bundled import bundled_file
from tracewind.core.colour import Colour
from tracewind.core.geometry import Box
from tracewind.core.icons import CATALOGUE, icon_at
from tracewind.scene.icons.match import match_icons
from tracewind.writers.html import print_lines

COUNT = 300  # Of each kind.
CELL, COLUMNS = 112, 15
SIZES = (12, 14, 16, 16, 16, 18, 20, 20, 20, 24, 24, 24, 32, 40, 48, 64, 100)
COLOURS = (
    ("#111827", "#ffffff"), ("#6b7280", "#ffffff"), ("#9ca3af", "#f9fafb"), ("#2563eb", "#dbeafe"),
    ("#ffffff", "#4e73df"), ("#94a3b8", "#0f172a"), ("#dc2626", "#ffffff"), ("#fbbf24", "#1f2937"),
)  # fmt: skip
SETTINGS = ((1, None), (1, 85), (2, None), (2, 85))  # Scale and JPEG quality.
JUDGED_AT = 96  # Pixels.
SAME_SHAPE = 0.2  # The most that two drawings, softened by a 24th of their size, differ anywhere.


@dataclass
class Sample:
    svg: str
    is_bundled: bool
    size: int
    colour: str
    ground: str


def markup(icon):
    return "".join(print_lines([icon.element], ""))


def samples(folders, seed=0):
    chance, lines = random.Random(seed), bundled_file(CATALOGUE).read_bytes().splitlines(keepends=True)
    by_set = {}
    for offset in np.cumsum([0, *map(len, lines[:-1])]).tolist():
        by_set.setdefault(icon_at(offset).set, []).append(offset)
    icons = [icon_at(chance.choice(chance.choice([*by_set.values()]))) for _ in range(COUNT)]
    ours = [markup(icon.stroked(chance.choice((None, None, None, 1.5, 2, 2.5)))) for icon in icons]
    others = [sorted(folder.glob("*.svg")) for folder in folders]
    decoys = [chance.choice(chance.choice(others)).read_text() for _ in range(COUNT if others else 0)]
    return [Sample(svg, svg in ours, chance.choice(SIZES), *chance.choice(COLOURS)) for svg in ours + decoys]


def drawn(browser, cells, scale):
    """Each cell is an svg, its box in the cell, its colour and its ground."""
    parts = (
        f'<div style="background:{ground};color:{colour}"><p style="left:{box.left}px;top:{box.top}px;'
        f'width:{box.width}px;height:{box.height}px">{svg}</p></div>'
        for svg, box, colour, ground in cells
    )
    style = (
        f"*{{margin:0}} div{{float:left;position:relative;width:{CELL}px;height:{CELL}px;overflow:hidden}}"
        "p{position:absolute} svg{display:block;width:100%;height:100%} svg:not([fill]){fill:currentColor}"
    )
    with tempfile.TemporaryDirectory() as folder:
        html = Path(folder, "icons.html")
        html.write_text(f"<style>{style}</style>{''.join(parts)}")
        with opened(browser, html, CELL * COLUMNS, CELL, scale) as page:
            return photograph(page)


def cell(sheet, index, scale):
    row, column = divmod(index, COLUMNS)
    return sheet[Box(column, row, column + 1, row + 1).scaled(CELL * scale).window]


def crops(browser, chosen, scale, quality):
    """Each around its ink, with its place in the cell."""
    cells = [(each.svg, Box(6, 6, 6 + each.size, 6 + each.size), each.colour, each.ground) for each in chosen]
    sheet = seen = drawn(browser, cells, scale)
    if quality:
        Image.fromarray(sheet).save(file := io.BytesIO(), "JPEG", quality=quality)
        seen = np.asarray(Image.open(file))
    for index in range(len(chosen)):
        clean = cell(sheet, index, scale)
        left, top, width, height = cv2.boundingRect((clean != clean[0, 0]).any(axis=2).astype(np.uint8))
        box = Box(left, top, left + width, top + height).grown(2)
        yield cell(seen, index, scale)[box.window], box


def shape_differences(browser, found, scale):
    """Between each sample and its match, both drawn large, where the match says that it lies."""
    cells = []
    for sample, place, match in found:
        box = match.box.moved(place.left, place.top).scaled(1 / scale).moved(-6, -6).scaled(JUDGED_AT / sample.size)
        cells.append((sample.svg, Box(8, 8, 8 + JUDGED_AT, 8 + JUDGED_AT), "white", "black"))
        cells.append((markup(match.icon), box.moved(8, 8), "white", "black"))
    sheet = cv2.GaussianBlur(drawn(browser, cells, 1)[..., 0] / 255, (0, 0), JUDGED_AT / 24)
    pairs = ((cell(sheet, 2 * index, 1), cell(sheet, 2 * index + 1, 1)) for index in range(len(found)))
    return [np.abs(ours / ours.max() - theirs / theirs.max()).max() for ours, theirs in pairs]


def main():
    chosen = samples([*map(Path, sys.argv[1:])], seed=1)
    print("scale  file  recall  decoys matched  precision  colour error  ms each")
    with launched() as browser:
        for scale, quality in SETTINGS:
            cut = list(crops(browser, chosen, scale, quality))
            start = time.process_time()
            matches = [match_icons([(pixels, None)])[0] for pixels, _ in cut]
            spent = (time.process_time() - start) / len(cut)
            found = [(each, box, match) for each, (_, box), match in zip(chosen, cut, matches, strict=True) if match]
            right = np.array(shape_differences(browser, found, scale)) <= SAME_SHAPE
            bundled = np.array([each.is_bundled for each, _, _ in found])
            colour = np.median([match.colour.distance(Colour.from_hex(each.colour)) for each, _, match in found])
            print(
                f"{scale:5}  {'JPEG' if quality else 'PNG':4}  {(right & bundled).sum() / COUNT:6.3f}  "
                f"{(~bundled).sum() / COUNT:14.3f}  {right.mean():9.3f}  {colour:12.1f}  {spent * 1000:7.1f}"
            )


if __name__ == "__main__":
    main()
