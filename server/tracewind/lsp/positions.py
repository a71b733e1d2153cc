"""Between offsets in a text and the client's positions."""

from bisect import bisect_right

from lsprotocol import types

from tracewind.align.splices import LINE_END
from tracewind.align.tokens import Span
from tracewind.lsp.server import Server
from tracewind.pipeline.components.origins import Kind
from tracewind.pipeline.linking import Source

# For each kind of position: an encoding, and its bytes to a unit.
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, server: Server, text: str) -> None:
        self._text = text
        kind = types.PositionEncodingKind(server.workspace.position_encoding or "utf-16")
        self._encoding, self._unit = UNITS[kind.value]
        breaks = list(LINE_END.finditer(text))
        self._starts = [0, *(match.end() for match in breaks)]
        self._ends = [*(match.start() for match in breaks), len(text)]

    def position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        return types.Position(line, len(self._encoded(self._starts[line], offset)) // self._unit)

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._starts):
            return len(self._text)
        start = self._starts[position.line]
        before = self._encoded(start, self._ends[position.line])[: position.character * self._unit]
        return start + len(before.decode(self._encoding, "ignore"))

    def span(self, chosen: types.Range) -> Span:
        return Span(*sorted((self.offset(chosen.start), self.offset(chosen.end))))

    def _encoded(self, start: int, end: int) -> bytes:
        return self._text[start:end].encode(self._encoding, "replace")


class PagePositions:
    """Between offsets in a page's HTML and positions in the file that was asked about, which may be a component's."""

    def __init__(self, server: Server, source: Source) -> None:
        self._source, self._file = source, Positions(server, source.file_text)
        self._origins = source.view.origins_in(source.file) if source.view else None

    def shows(self, span: Span) -> bool:
        """Whether the file has it, or the use of a component that has it."""
        return not self._origins or self._origins.written(span) is not None

    def holds(self, span: Span) -> bool:
        """Whether it is written in the file itself."""
        view = self._source.view
        return not view or view.line(span.start)[0] == self._source.file

    def range(self, span: Span) -> types.Range:
        """The file's start, for what it does not show."""
        written = self._origins.written(span, Kind.USE) or self._origins.written(span) if self._origins else span
        return self._file.range(written or Span(0, 0))

    def offset(self, position: types.Position) -> int:
        view, at = self._source.view, self._file.offset(position)
        return view.offset(self._source.file, at) if view else at

    def span(self, chosen: types.Range) -> Span:
        span, text = self._file.span(chosen), self._source.file_text
        if not self._origins:
            return span
        words = span.of(text)
        tight = Span(span.end - len(words.lstrip()), span.start + len(words.rstrip()))
        cursor = self.offset(chosen.start)
        return (self._origins.shown(tight) if words.strip() else None) or Span(cursor, cursor)
