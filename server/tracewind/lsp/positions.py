"""Between offsets in a text and the client's positions."""

from bisect import bisect_right

from lsprotocol import types

from tracewind.align.splices import LINE_END
from tracewind.align.tokens import Span
from tracewind.lsp.server import Server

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
