"""What rewriting a part asks for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tracewind.align.alignment import ConflictError
from tracewind.align.markup import Tag
from tracewind.align.splices import Splice, spliced
from tracewind.align.tokens import Span
from tracewind.pipeline.components.files import File
from tracewind.pipeline.components.parts import Element, Part, Repeat


class MisfitError(ConflictError):
    """A change to the HTML that the files cannot take without losing code of the user's."""

    def __init__(self, part: Part, problem: str, *, is_final: bool = False) -> None:
        """It is final if writing the part anew would not help."""
        super().__init__(f"{part.file.path.name}, line {part.file.line(part.span.start)}: {problem}.")
        self.part, self.problem, self.is_final = part, problem, is_final

    @property
    def starts(self) -> list[int]:
        """In the HTML, of the tags that could be left as they are to avoid it: the innermost first, but no one item."""
        lineage = list(self.part.lineage())
        loops = [index + 1 for index, part in enumerate(lineage) if isinstance(part, Repeat)]
        return [
            part.shown.start
            for part in lineage[max(loops, default=0) :]
            if part.elements[:1] and part.elements[0].shown == part.shown
        ]


@dataclass(frozen=True)
class Edit:
    path: Path
    span: Span
    text: str


@dataclass(frozen=True)
class Need:
    """An import."""

    path: Path
    name: str
    source: str
    exported: str


@dataclass(frozen=True)
class Whole:
    """A file that is new, or printed again."""

    path: Path
    text: str


@dataclass(frozen=True)
class Restyling:
    """An edit to a component that several elements share, which holds only if all of them ask for it."""

    edit: Edit
    element: Element = field(compare=False)


@dataclass(frozen=True)
class Dropped:
    part: Part
    is_entry: bool = False  # Its component stays, and so does any code in that.


@dataclass(frozen=True)
class Moved:
    part: Part


@dataclass(frozen=True)
class Plain:
    """Markup went into this part without the components and arrays that the printer would make of it."""

    part: Part


@dataclass(frozen=True)
class Adapted:
    """It differs from the HTML on purpose: an item takes on the edits to its component, or code is given up."""

    tag: Tag


Change = Edit | Need | Whole | Restyling | Dropped | Moved | Plain | Adapted


def folded(file: File, span: Span, changes: Iterable[Change]) -> tuple[str, list[Change]]:
    """A stretch of a file with the edits that fall into it, and the other changes."""
    inside, others = [], []
    for change in changes:
        if isinstance(change, Edit) and lies_in(change, file, span):
            inside.append(Splice(Span(*(edge - span.start for edge in change.span)), change.text))
        else:
            others.append(change)
    return spliced(span.of(file.text), dict.fromkeys(inside)), others


def lies_in(edit: Edit, file: File, span: Span) -> bool:
    return edit.path == file.path and span.holds(edit.span)


def gone(changes: Sequence[Change]) -> dict[Part, Dropped]:
    """Each part that leaves the page, with the cause."""
    moved = {change.part for change in changes if isinstance(change, Moved)}

    def leaving(part: Part) -> list[Part]:
        return [] if part in moved else [part, *(each for child in part.children for each in leaving(child))]

    return {part: change for change in changes if isinstance(change, Dropped) for part in leaving(change.part)}
