"""The phone design's words in reading order, and how a desktop text is set on a stretch of them.

The two designs seldom part their lines into the same paragraphs, so texts are compared word by word.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from tracewind.core.geometry import Box
from tracewind.core.page import Face
from tracewind.core.scene import Lettering, Text
from tracewind.core.schema import Alignment, Node, Schema, TextStyle
from tracewind.schema.blocks import spread

SAME_SIZE = 0.03  # Of a size that was solved from a width.
DRIFT = 2.5  # CSS pixels that a paragraph's last line may be off, for the sake of a known line height.


class Piece(NamedTuple):
    """What a line cannot break."""

    text: str
    width: float
    space: float  # After it.


Typesetter = Callable[[str, Lettering], list[Piece]]


@dataclass(frozen=True, eq=False)
class Word:
    key: str
    left: float
    right: float
    baseline: float
    text: Text
    node: Node


@dataclass(frozen=True, eq=False)
class Passage:
    """A node's own words and fonts, at the size and place that the phone shows."""

    text: Text
    line_height: float
    words: tuple[Word, ...]

    @property
    def box(self) -> Box:
        box = self.text.box(self.line_height)
        half = self.line_height * len(self.text.baselines) / 2
        extra = max(self.text.widths[0] - box.width, 0)
        before = {"start": 0, "center": extra / 2, "end": extra}[self.text.align]
        return Box(box.left - before, box.centre_y - half, box.right + extra - before, box.centre_y + half)


def key_of(text: str) -> str:
    return "".join(text.casefold().split())


def lettering_of(style: TextStyle, schema: Schema) -> Lettering:
    return Lettering(Face(schema.type.fonts[style.font], style.weight, style.italic), style.size, style.tracking)


def phone_words(root: Node, texts: Sequence[Text], typeset: Typesetter) -> list[Word]:
    words: list[Word] = []
    for node in (each for each in root.walk() if each.runs):
        key = key_of(node.text)
        alike = (text for text in texts if key_of(text.words) == key)
        if text := min(alike, key=lambda text: _distance(text.box(0), node.box), default=None):
            words += _placed(node, text, typeset)
    return words


def set_on(words: Sequence[Word], node: Node, schema: Schema, typeset: Typesetter) -> Passage:
    seen = max(words, key=lambda word: len(word.key))
    lines = [list(line) for line in _lines(words)]
    size = _size(words, seen.text.lettering, node, schema, typeset)
    pieces = _pieces(node, schema, size, typeset)
    text = replace(
        seen.text,
        lettering=replace(seen.text.lettering, size=size),
        left=min(word.left for word in words),
        right=max(word.right for word in words),
        baselines=tuple(line[0].baseline for line in lines),
        pieces=tuple((piece.width, piece.space) for piece in pieces),
        widths=_widths(pieces, lines),
        align=_alignment(lines) if len(lines) > 1 else "start",
        indent=0,
    )
    own = node.layout.line_height if size == schema.type.styles[node.main_run.style].size else None
    return Passage(text, _line_height(text, [own, seen.node.layout.line_height]), tuple(words))


def _distance(first: Box, second: Box) -> float:
    return math.hypot(first.centre_x - second.centre_x, first.centre_y - second.centre_y)


def _placed(node: Node, text: Text, typeset: Typesetter) -> Iterator[Word]:
    lines: list[list[tuple[Piece, float]]] = [[]]
    pen = text.indent
    for piece in (piece for span in text.spans for piece in typeset(span.text, span.lettering)):
        if lines[-1] and pen + piece.width > text.widths[0] + 1 and len(lines) < len(text.baselines):
            lines.append([])
            pen = 0
        lines[-1].append((piece, pen))
        pen += piece.width + piece.space
    for line, baseline in zip(filter(None, lines), text.baselines, strict=False):
        spare = text.right - text.left - line[-1][1] - line[-1][0].width
        start = text.left + {"start": 0, "center": spare / 2, "end": spare}[text.align]
        for piece, pen in line:
            yield Word(key_of(piece.text), start + pen, start + pen + piece.width, baseline, text, node)


def _lines(words: Sequence[Word]) -> Iterator[Iterator[Word]]:
    breaks = (after.baseline - before.baseline > after.text.lettering.size / 2 for before, after in pairwise(words))
    numbers = dict(zip(words, accumulate(breaks, initial=0), strict=True))
    return (line for _, line in groupby(words, numbers.get))


def _pieces(node: Node, schema: Schema, size: float, typeset: Typesetter) -> list[Piece]:
    pieces = []
    for run in node.runs:
        lettering = replace(lettering_of(schema.type.styles[run.style], schema), size=size)
        pieces += typeset(run.text.upper() if run.uppercase else run.text, lettering)
    return pieces


def _size(words: Sequence[Word], seen: Lettering, node: Node, schema: Schema, typeset: Typesetter) -> float:
    """At which the node's own face and tracking are as wide as the phone's words."""
    own = schema.type.styles[node.main_run.style].size
    pieces = _pieces(node, schema, own, typeset)
    ours = sum(piece.width for piece in pieces) / sum(len(piece.text) for piece in pieces)
    theirs = sum(word.right - word.left for word in words) / sum(len(word.key) for word in words)
    size = own * theirs / ours if ours > 0 else own
    return next((each for each in (own, seen.size) if abs(each / size - 1) <= SAME_SIZE), max(round(size), 1))


def _widths(pieces: Sequence[Piece], lines: Sequence[Sequence[Word]]) -> tuple[float, float]:
    """Between which the pieces break where the phone's lines do."""
    ours = list(accumulate((len(piece.text) for piece in pieces), initial=0))
    theirs = list(accumulate(sum(len(word.key) for word in line) for line in lines))
    ends = {min(range(len(ours)), key=lambda at: abs(ours[at] - end * ours[-1] / theirs[-1])) for end in theirs}

    def width(start: int, end: int) -> float:
        return sum(piece.width + piece.space for piece in pieces[start:end]) - pieces[end - 1].space

    spans = list(pairwise(sorted({0, *ends})))
    least = max(width(start, end) for start, end in spans)
    return least, max(min((width(start, end + 1) for start, end in spans[:-1]), default=math.inf), least + 1)


def _alignment(lines: Sequence[Sequence[Word]]) -> Alignment:
    edges: dict[Alignment, list[float]] = {
        "start": [line[0].left for line in lines],
        "center": [(line[0].left + line[-1].right) / 2 for line in lines],
        "end": [line[-1].right for line in lines],
    }
    return min(edges, key=lambda side: spread(edges[side]) - (side == lines[0][0].text.align))


def _line_height(text: Text, known: Sequence[float | None]) -> float:
    heights = [height for height in known if height]
    if (pitch := text.pitch) is None:
        return next(iter(heights), text.lettering.size)
    slack = min(DRIFT / (len(text.baselines) - 1), 1.1)
    return next((height for height in heights if abs(height - pitch) <= slack), round(pitch))
