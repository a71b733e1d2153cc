"""Follow the editor's undo and redo, so that a page's record is the one that fits its text."""

from collections import deque
from dataclasses import dataclass, field

from tracewind.align.alignment import align
from tracewind.core.record import Record
from tracewind.pipeline.adopting import rescaled_schema
from tracewind.pipeline.stamping import generated_tokens
from tracewind.pipeline.syncing.unmerged import Generated

LONGEST = 30  # Records.


@dataclass
class History:
    _records: deque[Record] = field(default_factory=lambda: deque(maxlen=LONGEST))
    _current: int = 0
    _texts: deque[tuple[str, str]] = field(default_factory=lambda: deque(maxlen=LONGEST - 1))  # Around each step.

    def add(self, before: Record, after: Record, texts: tuple[str, str] = ("", "")) -> None:
        """For a change that is one step of the editor's undo. `texts` are the page's, before it and after."""
        if not self._is_at(before):
            self._records.clear()
            self._texts.clear()
            self._records.append(before)
            self._current = 0
        while len(self._records) > self._current + 1:
            self._records.pop()
            self._texts.pop()
        self._records.append(after)
        self._texts.append(texts)
        self._current = len(self._records) - 1

    def amend(self, before: Record, after: Record) -> None:
        """For a change that left the text alone."""
        if self._is_at(before):
            self._records[self._current] = after

    def follow(self, record: Record, text: str) -> Record | None:
        """The record to write in place of this one, if the text has gone back or forth."""
        if not self._is_at(record):
            return None
        start = self._current

        def distance(index: int) -> tuple[int, int]:
            return align(text, Generated.agreed(self._records[index]).sections).distance

        # Only as far as each step fits better, or to an exact fit, which several quick undos may have skipped to.
        steps = range(len(self._records))
        for step in (-1, 1):
            while self._current + step in steps and distance(self._current + step) < distance(self._current):
                self._current += step
        if any(distance(self._current)):
            nearest = sorted(steps, key=lambda index: abs(index - self._current))
            self._current = next((index for index in nearest if not any(distance(index))), self._current)
        # Moving a section, or changing a class beside one of the user's, fits no better or worse.
        fits = [index + side for index, texts in enumerate(self._texts) for side in (0, 1) if text == texts[side] != ""]
        self._current = min(fits, key=lambda index: abs(index - start), default=self._current)
        if self._current == start:
            return None
        self._records[self._current] = _with_files_of(self._records[self._current], record)
        return self._records[self._current]

    @property
    def texts(self) -> set[str]:
        return {text for step in self._texts for text in step}

    def _is_at(self, record: Record) -> bool:
        return bool(self._records) and self._records[self._current] == record


def _with_files_of(record: Record, latest: Record) -> Record:
    """Tokens and files that were added stay, so their names stay taken. Colours get their values back."""
    grown = rescaled_schema(latest.tree, 0, record.designs[0].box.width / latest.designs[0].box.width)
    tables = {"colours": grown.colours | record.tree.colours, "assets": grown.assets | record.tree.assets}
    colours = {name: value for name, value in generated_tokens(record).items() if name.startswith("--color-")}
    notes = {section.id: {"theme": section.theme} for section in latest.written}
    page = tuple(part if isinstance(part, str) else part.model_copy(update=notes.get(part.id)) for part in record.page)
    tree = record.tree.model_copy(update={**tables, "type": grown.type})
    tokens = generated_tokens(latest) | colours
    return record.model_copy(update={"files": latest.files, "tokens": tokens, "page": page, "tree": tree})
