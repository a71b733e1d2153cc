"""Between places in the HTML and places in the files that it was read from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from tracewind.align.tokens import Span


class Kind(IntEnum):
    """Where one stretch of the HTML has several origins, the first of these is the most telling."""

    VALUE = 0  # A text, an attribute's value, a tag, or an item's entry.
    ELEMENT = 1
    USE = 2  # Of a component, or a loop.
    DEFINITION = 3


@dataclass(frozen=True)
class Origin:
    shown: Span
    path: Path
    written: Span
    kind: Kind


@dataclass(frozen=True)
class Origins:
    """Those of one file. An item's component is the origin of every item."""

    listed: Sequence[Origin]

    def offset(self, at: int, otherwise: int) -> int:
        """In the HTML, for a cursor in the file."""
        if not (holder := self._holder(Span(at, at))):
            return otherwise
        if holder.kind == Kind.DEFINITION or at == holder.written.end:
            return max(holder.shown.end - 1, holder.shown.start)
        if holder.kind != Kind.ELEMENT:
            return min(holder.shown.start + (at > holder.written.start), holder.shown.end)
        earlier = Span(holder.written.start, at)
        inside = (each for each in self.listed if earlier.holds(each.written) and holder.shown.holds(each.shown))
        return max((each.shown.end for each in inside), default=holder.shown.start)

    def shown(self, chosen: Span) -> Span | None:
        """For a selection in the file."""
        holder = self._holder(chosen)
        held = [each for each in self.listed if chosen.holds(each.written)]
        found = held or [each for each in self.listed if holder and each.written == holder.written]
        return _hull(each.shown for each in found) if found else None

    def written(self, span: Span, coarsest: Kind = Kind.DEFINITION) -> Span | None:
        """In the file, for a stretch of the HTML. None if the file has no part in it."""
        listed = sorted((each for each in self.listed if each.kind <= coarsest), key=lambda each: each.kind)
        held = sorted((each for each in listed if span.holds(each.shown)), key=lambda each: -_length(each.shown))
        first = next((each for each in held if each.shown.start == span.start), None)
        last = next((each for each in held if each.shown.end == span.end), None)
        if first and last:
            return _hull([first.written, last.written])
        holders = (each for each in listed if each.shown.holds(span) and span.start < each.shown.end)
        holder = min(holders, key=lambda each: _length(each.shown), default=None)
        return holder.written if holder else None

    def _holder(self, span: Span) -> Origin | None:
        holders = (each for each in self.listed if each.written.holds(span))
        return min(holders, key=lambda each: (_length(each.written), each.kind), default=None)


def nearest(origins: Iterable[Origin], offset: int) -> Origin | None:
    holders = (each for each in origins if each.shown.start <= offset < each.shown.end)
    return min(holders, key=lambda each: (_length(each.shown), each.kind), default=None)


def _hull(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*spans, strict=True)
    return Span(min(starts), max(ends))


def _length(span: Span) -> int:
    return span.end - span.start
