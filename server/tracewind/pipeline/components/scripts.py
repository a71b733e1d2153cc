"""The imports and declarations of a TypeScript module, with their exact places."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from tracewind.align.tokens import Span
from tracewind.pipeline.components.syntax import named_children, span_of

DEFAULT = "default"
NOT_ASCII = re.compile(r"[^\x00-\x7f]")
LONE_AMPERSAND = re.compile(r"&(?!#?\w+;)")  # The grammar fails on one in JSX text, and parses a bar alike elsewhere.
NAMES = ("identifier", "type_identifier", "shorthand_property_identifier")


@dataclass(frozen=True)
class Imported:
    source: str
    exported: str
    node: Node  # Its name in the statement, with any alias.
    statement: Node


@dataclass(frozen=True)
class Declared:
    value: Node  # A function, a type, or what a constant is set to.
    statement: Node


@dataclass(frozen=True, eq=False)
class Script:
    text: str  # Of the whole file.
    root: Node

    def source(self, node: Node) -> str:
        return span_of(node).of(self.text)

    @cached_property
    def import_statements(self) -> list[Node]:
        return [each for each in self.root.named_children if each.type == "import_statement"]

    def module_of(self, statement: Node) -> str:
        source = statement.child_by_field_name("source")
        return self.source(source)[1:-1] if source else ""

    @cached_property
    def imports(self) -> dict[str, Imported]:
        """By their names in this file."""
        found = {}
        for statement in self.import_statements:
            for node in descendants(statement):
                if node.type == "import_specifier":
                    names = [self.source(each) for each in named_children(node)]
                    found[names[-1]] = Imported(self.module_of(statement), names[0], node, statement)
                elif node.type == "identifier" and node.parent and node.parent.type == "import_clause":
                    found[self.source(node)] = Imported(self.module_of(statement), DEFAULT, node, statement)
        return found

    @cached_property
    def declared(self) -> dict[str, Declared]:
        return self.declared_in(self.root.named_children)

    def declared_in(self, statements: Sequence[Node]) -> dict[str, Declared]:
        found = {}
        for statement in statements:
            inner = statement.child_by_field_name("declaration") or statement
            if name := inner.child_by_field_name("name"):
                found[self.source(name)] = Declared(inner, statement)
            for each in named_children(inner) if inner.children and inner.children[0].type == "const" else ():
                name, value = (each.child_by_field_name(field) for field in ("name", "value"))
                if name and value and name.type == "identifier":
                    found[self.source(name)] = Declared(value, statement)
            if any(child.type == DEFAULT for child in statement.children):
                found[DEFAULT] = Declared(statement.child_by_field_name("value") or inner, statement)
        return found


def parse_script(text: str, stretches: Sequence[Span], *, has_jsx: bool) -> Script:
    return Script(text, _parsed(_masked(text, stretches), has_jsx))


def parse_expression(text: str, span: Span) -> Node:
    """For one that stands in a template, so that a character precedes it."""
    root = _parsed(f"{'(':>{span.start}}{NOT_ASCII.sub('_', span.of(text))})", False)
    found = root.named_descendant_for_byte_range(span.start - 1, span.end + 1) or root
    return named_children(found)[0] if found.type == "parenthesized_expression" and named_children(found) else found


def descendants(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (each := waiting.pop())
        waiting += reversed(each.named_children)


def _masked(text: str, stretches: Sequence[Span]) -> str:
    """One byte for each character, so that the parser's offsets are ours."""
    code = ""
    for span in stretches:
        code = code.ljust(span.start) + span.of(text) + "\n"
    return NOT_ASCII.sub("_", LONE_AMPERSAND.sub("|", code.replace("\ufeff", " ")))


def _parsed(code: str, has_jsx: bool) -> Node:
    return Parser(_grammar(has_jsx)).parse(code.encode()).root_node


@cache
def _grammar(has_jsx: bool) -> Language:
    return Language(tree_sitter_typescript.language_tsx() if has_jsx else tree_sitter_typescript.language_typescript())
