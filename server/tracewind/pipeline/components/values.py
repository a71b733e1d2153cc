"""Follow a name to the literal that it stands for, without running anything."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tree_sitter import Node

from tracewind.align.tokens import Span
from tracewind.pipeline.components.files import CODE_SUFFIXES, File, Files
from tracewind.pipeline.components.scripts import Imported, descendants
from tracewind.pipeline.components.syntax import named_children, span_of, unwrapped

MOST_STEPS = 40  # From a name to its value, which also ends a cycle.
CLASS_JOINERS = ("cn", "clsx", "cx", "classNames", "twMerge", "twJoin")
ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(\r\n|.))", re.DOTALL)
ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\n": "", "\r\n": ""}
IDENTIFIERS = ("identifier", "shorthand_property_identifier")

Form = Literal["words", "quoted", "string", "template", "number", "flag", "import", "code"]


@dataclass(frozen=True)
class Piece:
    """A stretch of a text or of an attribute's value, and where it is written."""

    text: str
    file: File
    span: Span
    form: Form
    path: Path | None = None  # Of an imported picture.


@dataclass(frozen=True, eq=False)
class Scope:
    """The names of one rendering of a component, or of one turn of a loop."""

    file: File
    names: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Term:
    scope: Scope
    node: Node

    @property
    def file(self) -> File:
        return self.scope.file

    @property
    def span(self) -> Span:
        return span_of(self.node)

    @property
    def source(self) -> str:
        return self.span.of(self.file.text)

    @property
    def imported(self) -> Imported | None:
        is_free = self.node.type in IDENTIFIERS and self.source not in self.scope.names
        return self.file.script.imports.get(self.source) if is_free else None

    def at(self, node: Node) -> Term:
        return Term(self.scope, node)


Value = Term | Piece | Mapping[str, "Value"] | None  # None is what only running the code would tell.


@dataclass(frozen=True)
class Evaluator:
    files: Files
    seen: set[tuple[Path, int]] = field(default_factory=set)  # The start of each value that the page shows.

    def resolved(self, value: Value, steps: int = MOST_STEPS) -> Value:
        if not isinstance(value, Term) or not steps:
            return value if steps else None
        self.seen.add((value.file.path, value.span.start))
        term = value.at(unwrapped(value.node))
        if term.node.type == "member_expression":
            holder, member = (term.at(each) for each in (named_children(term.node)[0], named_children(term.node)[-1]))
            whole = self.resolved(holder, steps - 1)
            is_picture = member.source == "src" and isinstance(whole, Term) and whole.imported
            return whole if is_picture else self.resolved(self.fields(whole).get(member.source), steps - 1)
        if term.node.type not in IDENTIFIERS:
            return term
        if term.source in term.scope.names:
            return self.resolved(term.scope.names[term.source], steps - 1)
        file, name = term.file, term.source
        if imported := term.imported:
            module = self.files.module(file, imported.source)
            if not module or module.component(imported.exported):
                return term
            file, name = module, imported.exported
        if file.component(name):
            return term
        declared = file.script.declared.get(name)
        return self.resolved(Term(Scope(file), declared.value), steps - 1) if declared else None

    def fields(self, value: Value) -> Mapping[str, Value]:
        if not isinstance(value, Term) or value.node.type != "object":
            return value if isinstance(value, Mapping) else {}
        found: dict[str, Value] = {}
        for each in named_children(value.node):
            key, inner = (each.child_by_field_name(name) for name in ("key", "value"))
            if key and inner:
                found[value.at(key).source.strip("'\"")] = value.at(inner)
            elif each.type in IDENTIFIERS:
                found[value.at(each).source] = value.at(each)
            elif each.type == "spread_element":
                found = dict.fromkeys(found)
        return found

    def entries(self, term: Term) -> tuple[Term, list[Term]] | None:
        """An array's literal, and what it lists."""
        array = self.resolved(term)
        if not isinstance(array, Term) or array.node.type != "array":
            return None
        listed = [array.at(each) for each in named_children(array.node)]
        return (array, listed) if listed and all(each.node.type != "spread_element" for each in listed) else None

    def bound(self, pattern: Term, value: Value) -> dict[str, Value]:
        """The names that a parameter gives to a value or to its fields."""
        if pattern.node.type == "identifier":
            return {pattern.source: value}
        names = dict.fromkeys(names_in(pattern))
        fields = self.fields(self.resolved(value))
        for each in map(pattern.at, named_children(pattern.node)):
            first, *others = map(pattern.at, named_children(each.node) or [each.node])
            if each.node.type.startswith("pair"):
                names |= self.bound(others[0], fields.get(first.source))
            elif each.node.type != "rest_pattern":
                names[first.source] = fields.get(first.source, others[0] if others else None)
        return names

    def pieces(self, written: Term, *, are_classes: bool = False) -> Iterator[Piece]:
        term = self.resolved(written)
        if isinstance(term, Piece):
            yield term
        elif not isinstance(term, Term):
            yield _code(written)
        elif literal := self._literal(term):
            yield literal
        elif term.node.type == "template_string":
            yield from self._template(term, are_classes)
        elif are_classes and (listed := _class_list(term)):
            yield from (piece for each in listed for piece in self.pieces(term.at(each), are_classes=True))
        else:
            yield _code(written)

    def _literal(self, term: Term) -> Piece | None:
        kind, source = term.node.type, term.source
        if kind == "string":
            return Piece(_decoded(source[1:-1]), term.file, term.span, "string")
        if kind in ("number", "true"):
            return Piece(
                *((source, term.file, term.span, "number") if kind == "number" else ("", term.file, term.span, "flag"))
            )
        path = self.files.target(term.file, term.imported.source) if term.imported else None
        is_picture = path and path.suffix not in ("", *CODE_SUFFIXES)
        return Piece("", term.file, term.span, "import", path) if is_picture else None

    def _template(self, term: Term, are_classes: bool) -> Iterator[Piece]:
        reached = term.span.start + 1
        for each in (*(each for each in term.node.named_children if each.type == "template_substitution"), None):
            span = Span(reached, each.start_byte if each else term.span.end - 1)
            yield Piece(_decoded(span.of(term.file.text)), term.file, span, "template")
            if each:
                yield from self.pieces(term.at((named_children(each) or [each])[0]), are_classes=are_classes)
                reached = each.end_byte


def quoted(file: File, span: Span) -> Piece:
    return Piece(html.unescape(span.of(file.text)), file, span, "quoted")


def names_in(pattern: Term) -> list[str]:
    kinds = (*IDENTIFIERS, "shorthand_property_identifier_pattern")
    return [pattern.at(each).source for each in descendants(pattern.node) if each.type in kinds]


def _code(term: Term) -> Piece:
    return Piece(term.source, term.file, term.span, "code")


def _class_list(term: Term) -> list[Node]:
    if term.node.type == "array":
        return named_children(term.node)
    callee, arguments = (term.node.child_by_field_name(name) for name in ("function", "arguments"))
    return named_children(arguments) if callee and arguments and term.at(callee).source in CLASS_JOINERS else []


def _decoded(source: str) -> str:
    def character(match: re.Match[str]) -> str:
        digits = match[1] or match[2] or match[3]
        return chr(int(digits, 16)) if digits else ESCAPED.get(match[4], match[4])

    return str(json.loads(json.dumps(ESCAPE.sub(character, source))))  # This joins the halves of a surrogate pair.
