"""Join the lines that wrap as one text."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from tracewind.core.geometry import Box, hull
from tracewind.core.scene import Span, Text
from tracewind.scene.text.faces import letters
from tracewind.scene.text.fonts import font, is_wide
from tracewind.scene.text.lines import Line, joined, main_look, width

PITCH = (0.85, 2.15)  # Em: the line heights of running text.
PITCH_ERROR = 1.6  # CSS pixels between the lines of one paragraph.
ALIGNED = 0.14  # Em.
SAME_COLOUR = 9
SHORT_LINE = 13  # Em. Lines this short are more often a list than a paragraph.
LIST_PITCH = 1.62  # Em. So are lines further apart than this.
DISPLAY_SIZE = 22  # CSS pixels: headings wrap in short lines.
WIDENING = 1.2
LONG_LINE = 7  # Words.
DEEPEST_INDENT = 4  # Em.
ELLIPSIS_REACH = 2.5  # Em from the end of a full line.
DOUBTFUL = 0.6  # The OCR's confidence in a word's weakest letter.
UNBROKEN = re.compile(r"([\u2e80-\uffef]|[^\s\u2e80-\uffef-]+-?|-)( ?)")
MARKER_GAP = 2.0  # Em from a line to a bullet or icon of its own.


def join_paragraphs(lines: Sequence[Line], shapes: Sequence[Box]) -> list[Text]:
    """`shapes` are the surfaces, rules and pictures, which part lines that would otherwise join."""
    paragraphs: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        above = [
            each for each in paragraphs
            if PITCH[0] < (line.baseline - each[-1].baseline) / line.lettering.size < PITCH[1]
            and each[-1].ink.overlap_x(line.ink) > 0
        ]  # fmt: skip
        if len(above) == 1 and _continues(above[0], line, shapes):
            above[0].append(line)
        else:
            paragraphs.append([line])
    return [_text(part) for paragraph in paragraphs for part in _split_at_hard_breaks(paragraph)]


def _continues(paragraph: list[Line], line: Line, shapes: Sequence[Box]) -> bool:
    last, size = paragraph[-1], line.lettering.size
    if line.marker or abs(last.lettering.size / size - 1) > 0.06:
        return False
    if len(paragraph) > 1 and abs(line.baseline - 2 * last.baseline + paragraph[-2].baseline) > PITCH_ERROR:
        return False
    same_look = any(
        ours.lettering.face.is_like(theirs.lettering.face) and ours.colour.distance(theirs.colour) < SAME_COLOUR
        for ours in last.spans
        for theirs in line.spans
    )
    mid_sentence = line.text[0].islower() and len(last.words) > 3
    if not (same_look or mid_sentence) or not (_alignment([*paragraph, line]) or _indent([*paragraph, line])):
        return False
    between = hull([last.ink, line.ink])._replace(top=last.baseline + 0.25 * size, bottom=line.ink.top)
    for shape in shapes:
        if shape.holds(last.ink, 2) != shape.holds(line.ink, 2):
            return False
        if shape.height <= 4 and between.top < shape.centre_y < between.bottom and shape.overlap_x(between) > 0:
            return False
        beside = -2 < line.ink.left - shape.right < MARKER_GAP * size
        if beside and shape.height < 1.6 * size and abs(shape.centre_y - line.ink.centre_y) < 0.35 * size:
            return False
    return True


def _alignment(lines: Sequence[Line]) -> Literal["start", "center", "end"] | None:
    slack = ALIGNED * lines[0].lettering.size + 1
    edges: dict[Literal["start", "center", "end"], list[float]] = {
        "start": [line.left for line in lines],
        "center": [(line.left + line.right) / 2 for line in lines],
        "end": [line.right for line in lines],
    }
    spreads = {side: max(places) - min(places) + 0.5 * (side != "start") for side, places in edges.items()}
    best = min(spreads, key=lambda side: spreads[side])
    return best if spreads[best] <= slack else None


def _indent(lines: Sequence[Line]) -> float:
    """How far a long first line starts from the others, which are aligned."""
    first, *others = lines
    if not others or _alignment(lines) or _alignment(others) != "start" or len(first.words) < LONG_LINE:
        return 0
    indent = first.left - others[0].left
    runs_on = first.text[-1] not in ".:!?" or others[0].text[0].islower()
    return indent if runs_on and abs(indent) <= DEEPEST_INDENT * first.lettering.size else 0


def _set_width(line: Line) -> float:
    return sum(width(span.text, span.lettering) for span in line.spans)


def _with_next_word(line: Line, following: Line) -> float:
    """The width at which the following line's first word would move up."""
    first = following.text[0] if is_wide(following.text[0]) else following.text.split()[0]
    first = first[: first.find("-") + 1] or first
    return _set_width(line) + width(first if is_wide(first[0]) else f" {first}", following.spans[0].lettering)


def _split_at_hard_breaks(lines: list[Line]) -> list[list[Line]]:
    """A line that stops though the next word would fit ends its paragraph. So does an entry in a list."""
    size = lines[0].lettering.size
    widths = [_set_width(line) for line in lines]
    longest, indent = max(widths), _indent(lines)
    for index in range(2, len(lines)):  # Past the foot of a picture that the text ran beside.
        if widths[index] > WIDENING * max(widths[:index]) and lines[index].text[0].islower():
            return _split_at_hard_breaks(lines[:index]) + _split_at_hard_breaks(lines[index:])
    for index, (line, following) in enumerate(pairwise(lines), 1):
        stops_early = _with_next_word(line, following) + max(indent, 0) * (index == 1) < 0.98 * longest - 1
        runs_on = (following.text[0].islower() and (len(line.words) > 1 or size >= DISPLAY_SIZE)) or line.text[
            -1
        ] in ",-&"
        loose = (following.baseline - line.baseline) / size > LIST_PITCH
        few_words = len(line.words) <= (4 if loose else 2) and not is_wide(line.text[-1])
        listed = size < DISPLAY_SIZE and (longest < SHORT_LINE * size or loose) and few_words
        if stops_early or (listed and not runs_on):
            return _split_at_hard_breaks(lines[:index]) + _split_at_hard_breaks(lines[index:])
    return [lines]


def _pieces(spans: Sequence[Span]) -> Iterator[tuple[float, float]]:
    for span in spans:
        for piece, space in UNBROKEN.findall(span.text):
            yield width(piece, span.lettering), width(space, span.lettering) if space else 0


def _text(lines: list[Line]) -> Text:
    spans = [span for line in lines for span in line.spans]
    lettering, colour = main_look(spans)
    evened = [
        replace(
            span,
            lettering=lettering
            if span.lettering.face.family != lettering.face.family or span.lettering.face.is_like(lettering.face)
            else replace(lettering, face=span.lettering.face),
            colour=colour if span.colour.distance(colour) < SAME_COLOUR else span.colour,
        )
        for span in spans
    ]
    # Spans within a line carry their own space, which joining would add again.
    trimmed = [replace(span, text=span.text.strip()) for span in evened]
    remaining = iter(evened)
    lines = [replace(line, spans=tuple(next(remaining) for _ in line.spans)) for line in lines]
    measure, indent = font(lettering.face), _indent(lines)
    starts = [indent, *[0] * (len(lines) - 1)]
    return Text(
        spans=joined(trimmed),
        pieces=tuple(_pieces(joined(trimmed))),
        lettering=lettering,
        colour=colour,
        left=min(line.left - start for line, start in zip(lines, starts, strict=True)),
        right=max(line.right for line in lines),
        baselines=tuple(line.baseline for line in lines),
        drop=(round(measure.ascent * lettering.size) - round(measure.descent * lettering.size)) / 2 - 0.25,
        align=_alignment(lines) or "start",
        widths=(
            max(start + _set_width(line) for line, start in zip(lines, starts, strict=True)),
            min(
                (start + _with_next_word(*pair) for pair, start in zip(pairwise(lines), starts, strict=False)),
                default=math.inf,
            ),
        ),
        indent=indent,
        cut_off=lines[-1].text.endswith(("...", "…"))
        and _set_width(lines[-1]) > max(map(_set_width, lines)) - ELLIPSIS_REACH * lettering.size,
        marker=lines[0].marker,
        number=lines[0].number,
        doubts=tuple(
            word.text for line in lines for word in line.words if word.confidence < DOUBTFUL and letters(word.text)
        ),
    )
