"""Take the marks that belong to a line: a bullet or a number, which a browser draws itself, and an asterisk."""

import re
from dataclasses import replace

import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.geometry import Box
from tracewind.core.schema import Marker
from tracewind.scene.shapes.parts import Parts
from tracewind.scene.shapes.surfaces import colour_behind
from tracewind.scene.text.lines import Line, joined

LARGEST_BULLET = 0.42  # Em.
BULLET_GAP = (0.3, 1.25)  # Em, to the text.
BULLET_RISE = (0.1, 0.6)  # Em, from the baseline to its middle.
FAINTEST_BULLET = 0.45  # Of the text's contrast.
OTHER_HUE = 0.3  # Between tints whose strongest channel is 1.
CLEAR_BEFORE = 1.5  # Em. A dot with a word this close before it parts the entries of a line.
LARGEST_ASTERISK = 0.55  # Em.
ASTERISK_RISE = (0.42, 0.85)  # Em, from the baseline to its middle.
NUMBER = re.compile(r"(\d{1,2})\.")
ALIGNED = 3  # CSS pixels.


def take_markers(parts: Parts) -> None:
    _take_bullets(parts)
    _take_numbers(parts)
    _take_asterisks(parts)


def _take_bullets(parts: Parts) -> None:
    dots = [box for box in parts.boxes if box.width <= 12 and abs(box.width - box.height) <= 1]
    for index, line in enumerate(parts.lines):
        if dot := next((box for box in dots if _is_bullet(box, line, parts)), None):
            parts.lines[index] = replace(line, marker=_shape(dot, parts))
            parts.boxes = [box for box in parts.boxes if box != dot]


def _is_bullet(dot: Box, line: Line, parts: Parts) -> bool:
    size = line.lettering.size
    if not (
        dot.width <= LARGEST_BULLET * size + 1
        and BULLET_GAP[0] <= (line.left - dot.right) / size <= BULLET_GAP[1]
        and BULLET_RISE[0] <= (line.baseline - dot.centre_y) / size <= BULLET_RISE[1]
    ):
        return False
    contrast = max(abs(line.words[0].ground - line.spans[0].colour))
    if np.abs(_hue(dot, parts) - line.words[0].tint).max() > OTHER_HUE:
        return False  # It shows a status, or the key to a chart.
    before = dot._replace(left=dot.left - CLEAR_BEFORE * size)
    return parts.residue.away[dot.window].max() >= FAINTEST_BULLET * contrast and not parts.words_in(before, 0)


def _hue(dot: Box, parts: Parts) -> np.ndarray:
    """What it adds to its ground, with the strongest channel at 1."""
    ground = colour_behind(dot, parts.surfaces, parts.residue.ground)
    added = (parts.residue.pixels[dot.window].astype(np.int16) - ground).sum(axis=(0, 1))
    return np.asarray(added / max(np.abs(added).max(), 1))


def _shape(dot: Box, parts: Parts) -> Marker:
    ink = parts.residue.away[dot.window]
    solid = 0.6 * ink.max()
    if ink[len(ink) // 2, ink.shape[1] // 2] < solid:
        return "circle"
    return "square" if (ink >= solid).mean() > 0.95 else "disc"


def _take_numbers(parts: Parts) -> None:
    """Two items in order, with nothing under the first one's number."""
    numbered = {
        line: int(match[1])
        for line in parts.lines
        if len(line.words) > 1 and (match := NUMBER.fullmatch(line.words[0].text)) and int(match[1])
    }
    items: set[Line] = set()
    for line, number in numbered.items():
        own = line.words[0].box
        below = (each for each in parts.lines if each.baseline > line.baseline + 1 and each.ink.overlap_x(own) > 0)
        after = min(below, key=lambda each: each.baseline, default=None)
        if after and numbered.get(after) == number + 1 and abs(after.words[0].box.right - own.right) <= ALIGNED:
            items |= {line, after}
    parts.lines = [_unnumbered(line, numbered[line]) if line in items else line for line in parts.lines]


def _unnumbered(line: Line, number: int) -> Line:
    first, *others = line.spans
    rest = first.text.removeprefix(line.words[0].text).lstrip()
    spans = (replace(first, text=rest), *others) if rest else tuple(others)
    return replace(line, spans=spans, words=line.words[1:], marker="decimal", number=number)


def _take_asterisks(parts: Parts) -> None:
    """The OCR passes over the small raised mark of a required field."""
    marks = [box for box in parts.boxes if 4 <= box.height <= 12 and abs(box.width - box.height) <= 2]
    colour = None
    for index, line in enumerate(parts.lines):
        size, last = line.lettering.size, line.spans[-1]
        for mark in marks:
            if (
                mark.width <= LARGEST_ASTERISK * size
                and 0 <= mark.left - line.ink.right <= size
                and ASTERISK_RISE[0] <= (line.baseline - mark.centre_y) / size <= ASTERISK_RISE[1]
                and _is_over_a_field(line, parts)
            ):
                pixels, away = parts.residue.pixels[mark.window], parts.residue.away[mark.window]
                own = Colour.of(pixels.reshape(-1, 3)[away.argmax()])
                colour = colour or own  # A page's asterisks have one colour, which each shows only faintly.
                star = replace(last, text="*", colour=colour, underline=False)
                parts.lines[index] = replace(line, spans=joined([*line.spans, star]))
                parts.boxes = [box for box in parts.boxes if box != mark]
                break


def _is_over_a_field(line: Line, parts: Parts) -> bool:
    return any(
        abs(each.box.left - line.left) <= 2 * ALIGNED and 0 < each.box.top - line.baseline < 2 * line.lettering.size
        for each in parts.surfaces
    )
