"""What the components show, as one tree. Each part knows where it is written."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tracewind.align.tokens import Span
from tracewind.pipeline.components.files import File
from tracewind.pipeline.components.syntax import Markup, Prop
from tracewind.pipeline.components.values import Piece, Scope, Term

# In the HTML, code stands as a template language's would, which the merge leaves alone. Words never have a raw brace.
BLOCK_EDGE = re.compile(r"\{% \w+ \d+ %\}")
MARKER = re.compile(rf"\{{\{{ .*? \}}\}}|{BLOCK_EDGE.pattern}")
LONGEST_CODE = 200  # Characters of it that are shown.


@dataclass(eq=False)
class Part:
    scope: Scope
    span: Span  # In its file.
    children: list[Part] = field(default_factory=list, kw_only=True)
    hides_code: bool = field(default=False, kw_only=True)  # It holds work of the user's that the HTML does not show.
    parent: Part | None = field(default=None, init=False, repr=False)
    shown: Span = field(default=Span(0, 0), init=False)  # In the HTML.

    @property
    def file(self) -> File:
        return self.scope.file

    def walk(self) -> Iterator[Part]:
        yield self
        for child in self.children:
            yield from child.walk()

    def lineage(self) -> Iterator[Part]:
        yield self
        yield from self.parent.lineage() if self.parent else ()

    @property
    def elements(self) -> list[Element]:
        """The outermost ones."""
        return [self] if isinstance(self, Element) else [each for child in self.children for each in child.elements]


@dataclass(frozen=True)
class Attribute:
    props: tuple[Prop, ...]  # None, if the element's component sets it.
    pieces: tuple[Piece, ...]
    value: str  # As the HTML has it.


@dataclass(eq=False)
class Element(Part):
    markup: Markup
    name: str
    attributes: dict[str, Attribute]
    look: Element | None = None  # For a component that only passes its props on to one element: that element.
    drawing: str | None = None  # An icon's shapes, which its component holds.
    choice: Term | None = None  # Where an item's entry names this icon.


@dataclass(eq=False)
class Text(Part):
    pieces: list[Piece]


@dataclass(eq=False)
class Code(Part):
    """An expression, a comment, or an edge of a condition."""

    marker: str


@dataclass(eq=False)
class Group(Part):
    """It has no tag of its own: a condition, a fragment, or the use of a component."""

    markup: Markup | None = None  # Of a fragment.
    definition: tuple[File, Span] | None = None  # Of a component.


@dataclass(eq=False)
class Repeat(Part):
    """A child for each entry."""

    array: Term
    entries: list[Term]
    extended: list[bool]  # Whether each entry has more than the page shows: a comment, or a field for some code.


def escaped(text: str) -> str:
    return html.escape(text).replace("{", "&#123;").replace("\n", "&#10;").replace("\r", "&#13;")


def marker(code: str) -> str:
    return "{{ " + escaped(" ".join(code.split())[:LONGEST_CODE]).replace("}", "&#125;") + " }}"
