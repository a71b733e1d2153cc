"""Markup as it stands in a component's file, alike for JSX and for Vue's templates."""

from __future__ import annotations

from dataclasses import dataclass

from tree_sitter import Node

from tracewind.align.tokens import Span


@dataclass(frozen=True, eq=False)
class Prop:
    name: str  # As it is written, without Vue's colon. Empty for a spread.
    span: Span
    quoted: Span | None = None  # A literal value, without its quotes.
    code: Node | None = None
    is_directive: bool = False


@dataclass(frozen=True, eq=False)
class Markup:
    name: str  # Empty for a fragment.
    opening: Span
    closing: Span  # Empty if it closes itself.
    props: tuple[Prop, ...]
    children: tuple[Child, ...]
    is_commented: bool = False  # Among its props.

    @property
    def span(self) -> Span:
        return Span(self.opening.start, self.closing.end)

    def prop(self, name: str) -> Prop | None:
        return next((each for each in self.props if each.name == name), None)


@dataclass(frozen=True, eq=False)
class Words:
    span: Span
    text: str  # As it is shown.


@dataclass(frozen=True, eq=False)
class Remark:
    span: Span


@dataclass(frozen=True, eq=False)
class Expression:
    span: Span
    code: Node
    inner: tuple[Markup, ...] = ()  # The markup in it, such as the branches of a condition.


@dataclass(frozen=True, eq=False)
class Loop:
    span: Span
    array: Node
    item: Node  # The name or the pattern that an entry is bound to.
    body: Markup
    otherwise: Markup | Expression  # How it is read if its entries are not known.


Child = Markup | Words | Remark | Expression | Loop


@dataclass(frozen=True, eq=False)
class Component:
    span: Span
    roots: tuple[Child, ...]
    parameter: Node | None = None  # In Vue there is none, and every prop is a name.
    statements: tuple[Node, ...] = ()  # Those that run before its markup.
    template: Markup | None = None  # What holds its roots, in Vue.


def span_of(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)


def named_children(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def unwrapped(node: Node) -> Node:
    """Without parentheses and type assertions."""
    wrappers = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")
    while node.type in wrappers and named_children(node):
        node = named_children(node)[0]
    return node
