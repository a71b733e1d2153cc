"""Splices of a page's HTML, as changes to the files that the user has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher, unified_diff
from itertools import accumulate
from pathlib import Path

from tracewind.align.splices import LINE_END, Splice, spliced
from tracewind.align.tokens import Span
from tracewind.core.record import Record, Stack
from tracewind.deliver.destination import relative_path
from tracewind.pipeline.components.writing import Writer
from tracewind.pipeline.linking import Link, Source


@dataclass(frozen=True)
class FileEdit:
    text: str
    splices: Sequence[Splice]

    @property
    def result(self) -> str:
        return spliced(self.text, self.splices)


@dataclass(frozen=True)
class Patch:
    source: Source
    html: str  # The page's, afterwards.
    edits: Mapping[Path, FileEdit]
    created: Mapping[Path, str] = field(default_factory=dict)
    stack: Stack | None = None  # For the record.

    @classmethod
    def of(cls, link: Link, record: Record, source: Source, splices: Sequence[Splice], *, forced: bool) -> "Patch":
        """`record` is the one that the splices lead to. See `Writer.written` for `forced`."""
        if not (view := source.view):
            edit = FileEdit(source.text, splices)
            return cls(source, edit.result, {source.path: edit} if splices else {})
        writer = Writer(view, link.destination, link.record, record)
        written = writer.written(splices, forced=forced)
        olds = {path: view.files.open(path) for path in written.texts}
        edits = {path: _between(old.text, written.texts[path]) for path, old in olds.items() if old}
        created = {path: text for path, text in written.texts.items() if path not in edits}
        return cls(source, written.view.text, edits, created, writer.stack(written))

    @property
    def texts(self) -> dict[Path, str]:
        """Of the files that change, or are new."""
        return {path: edit.result for path, edit in self.edits.items()} | dict(self.created)

    def diff(self, earlier: "Patch | None" = None, context: int = 3) -> str:
        """From the user's files, or from what another patch makes of them."""
        start = earlier or Patch(self.source, self.source.text, {})
        theirs = {path: edit.text for path, edit in {**self.edits, **start.edits}.items()}
        olds, news = theirs | start.texts, theirs | self.texts
        names = {path: relative_path(path, self.source.path.parent) for path in olds | news}
        diffs = (diff_of(name, olds.get(path, ""), news.get(path, ""), context) for path, name in names.items())
        return "\n".join(filter(None, diffs))


def diff_of(name: str, old: str, new: str, context: int) -> str:
    return "\n".join(unified_diff(LINE_END.split(old), LINE_END.split(new), name, name, n=context, lineterm=""))


def _between(old: str, new: str) -> FileEdit:
    """Only the lines that differ, so that an editor keeps its cursors and marks."""
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    starts, splices = [0, *accumulate(map(len, before))], []
    for kind, first, last, new_first, new_last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind != "equal":
            text = "".join(after[new_first:new_last])
            splices.append(Splice(Span(starts[first], starts[last]), text))
    return FileEdit(old, splices)
