"""Make a loop show other items: what differs among them goes into their entries, and the rest into their component."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tracewind.align.markup import Tag
from tracewind.align.tokens import Span
from tracewind.pipeline.components.changes import (
    Adapted,
    Change,
    Dropped,
    Edit,
    MisfitError,
    Need,
    Restyling,
    Whole,
    folded,
)
from tracewind.pipeline.components.parts import Repeat
from tracewind.pipeline.components.runs import Partners

# After an entry: its comma, and a comment on the same line.
TAIL = re.compile(r"(?:\s*,)?(?:[ \t]*//[^\r\n]*|[ \t]*/\*.*?\*/(?=[ \t]*[\r\n]))?")
INDENTATION = re.compile(r"(?:\r\n|\r|\n)?[ \t]*\Z")

Shared = frozenset[Change]


@dataclass(frozen=True)
class Row:
    tag: Tag
    model: int  # The entry that it is, or is copied from.
    is_new: bool
    entry: str
    changes: list[Change]  # Outside the entry.

    @property
    def shared(self) -> Shared:
        return frozenset(each for each in self.changes if isinstance(each, Edit | Restyling))


@dataclass(frozen=True)
class Items:
    loop: Repeat
    partners: Partners
    rewritten: Callable[[int, Tag], list[Change]]  # What would make the item of this number the tag.
    generated_with: Callable[
        [Tag], Sequence[Tag]
    ]  # The items that the design has beside one which is just as generated.

    def changes(self, tags: Sequence[Tag], *, forced: bool) -> list[Change]:
        loop, rows = self.loop, self._rows(tags)
        adapted = self._adapted(rows)
        kept = [row.model for row in rows if not row.is_new]
        leaving = [index for index in range(len(loop.entries)) if index not in kept]
        if not forced and any(loop.extended[row.model] for row in rows if row.is_new):
            raise MisfitError(loop, "an item is to be added, and the entries have fields of your own")
        if not forced and any(
            loop.extended[index] or self._frame(index)[0].strip() or self._frame(index)[1].strip(" ,")
            for index in leaving
        ):
            raise MisfitError(loop, "an item is to go whose entry has a field or a comment of your own")
        changes: list[Change] = [Dropped(loop.children[index], is_entry=True) for index in leaving]
        for row in rows:
            is_apart = row.is_new or row in adapted
            changes += [each for each in row.changes if not is_apart or isinstance(each, Need | Whole | Adapted)]
        if not kept or all(row.is_new or row in adapted for row in rows):
            changes += next((row.shared for row in rows if row not in adapted), ())
        return [*changes, *(Adapted(row.tag) for row in adapted), *self._array(rows)]

    def takes(self, tags: Sequence[Tag]) -> bool:
        try:
            self._adapted(self._rows(tags))
        except MisfitError:
            return False
        return True

    def _rows(self, tags: Sequence[Tag]) -> list[Row]:
        numbers = {item.elements[0]: index for index, item in enumerate(self.loop.children)}
        own = [numbers.get(self.partners[tag]) if tag in self.partners else None for tag in tags]
        rows, model = [], next((index for index in own if index is not None), 0)
        for tag, index in zip(tags, own, strict=True):
            model = model if index is None else index
            rows.append(self._row(tag, model, is_new=index is None))
        return rows

    def _row(self, tag: Tag, model: int, *, is_new: bool) -> Row:
        entry = self.loop.entries[model]
        return Row(tag, model, is_new, *folded(entry.file, entry.span, self.rewritten(model, tag)))

    def _adapted(self, rows: Sequence[Row]) -> list[Row]:
        """Those that differ from the others only by lacking the user's edits to their component."""

        def is_ordinary(row: Row) -> bool:
            others = self.generated_with(row.tag)
            return len(others) > 1 and all(
                self._row(each, row.model, is_new=True).shared == row.shared for each in others
            )

        differing = [row for row in rows if row.is_new or row.shared] if len({row.shared for row in rows}) > 1 else []
        adapted = [*filter(is_ordinary, differing)]
        wanted = {row.shared for row in rows if row not in adapted}
        if len(wanted) != 1 or (any(wanted) and not all(row.is_new for row in adapted)):
            raise MisfitError(self.loop, "one item is to differ from the others, and they share code of your own")
        return adapted

    def _array(self, rows: Sequence[Row]) -> list[Edit]:
        array, entries = self.loop.array, self.loop.entries
        if [(row.model, row.is_new) for row in rows] == [(index, False) for index in range(len(entries))]:
            pairs = zip(entries, rows, strict=True)
            return [Edit(entry.file.path, entry.span, row.entry) for entry, row in pairs if row.entry != entry.source]
        frames = [*map(self._frame, range(len(entries)))]
        spaces = [match[0] for lead, _ in frames if (match := INDENTATION.search(lead))]
        texts = []
        for row in rows:
            lead, tail = (spaces[-1], "") if row.is_new else frames[row.model]
            if "\n" not in lead and not lead.strip():
                lead = spaces[0] if row is rows[0] else spaces[-1] or " "
            comma = "," * (row is not rows[-1] or frames[-1][1].lstrip().startswith(","))
            texts.append(lead + row.entry + comma + re.sub(r"^\s*,", "", tail))
        return [Edit(array.file.path, Span(array.span.start + 1, self._tail(len(entries) - 1).end), "".join(texts))]

    def _frame(self, index: int) -> tuple[str, str]:
        """What stands before an entry and after it, and moves with it."""
        text = self.loop.array.file.text
        start = self._tail(index - 1).end if index else self.loop.array.span.start + 1
        return text[start : self.loop.entries[index].span.start], self._tail(index).of(text)

    def _tail(self, index: int) -> Span:
        match = TAIL.match(self.loop.array.file.text, self.loop.entries[index].span.end)
        assert match
        return Span(*match.span())
