"""Find the tags and comments of any HTML source, with their exact places."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

import tree_sitter_html
from tree_sitter import Language, Node, Parser, Query, QueryCursor

TOKENS = "[(start_tag) (self_closing_tag) (end_tag) (erroneous_end_tag) (comment) (doctype) (raw_text)] @token"
START_TAG = re.compile(r"<([a-zA-Z][^\s/>]*)")
END_TAG = re.compile(r"</([a-zA-Z][^\s/<>]*)\s*>")


class Span(NamedTuple):
    """Offsets in code points."""

    start: int
    end: int

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Attribute(NamedTuple):
    name: str
    value: str  # With its entities decoded.
    span: Span
    value_span: Span  # Without the quotes.


@dataclass(frozen=True)
class Token:
    kind: Literal["start", "end", "comment", "raw"]
    span: Span
    name: str = ""
    attributes: tuple[Attribute, ...] = ()


def tokens(text: str) -> Iterator[Token]:
    """In order. What lies between them is text."""
    language, query = _grammar()
    # One byte for each character, so that the parser's offsets are ours.
    tree = Parser(language).parse(text.encode("ascii", "replace"))
    nodes = QueryCursor(query).captures(tree.root_node).get("token", [])
    reached = 0
    for node in sorted(nodes, key=lambda each: each.start_byte):
        if node.start_byte >= reached and (token := _token(node, text)):
            yield from _skipped_end_tags(text, reached, token.span.start)
            yield token
            reached = token.span.end
    yield from _skipped_end_tags(text, reached, len(text))


@cache
def _grammar() -> tuple[Language, Query]:
    language = Language(tree_sitter_html.language())
    return language, Query(language, TOKENS)


def _token(node: Node, text: str) -> Token | None:
    span = Span(node.start_byte, node.end_byte)
    if node.type in ("comment", "doctype"):
        return Token("comment", span)
    if node.type == "raw_text":
        return Token("raw", span)
    if end := END_TAG.fullmatch(text, *span):
        return Token("end", span, end[1].lower())
    if start := START_TAG.match(text, *span):
        attributes = tuple(_attribute(child, text) for child in node.named_children if child.type == "attribute")
        return Token("start", span, start[1].lower(), attributes)
    return None  # Such as "< b >", which browsers show as text.


def _attribute(node: Node, text: str) -> Attribute:
    name, *values = node.named_children
    start, end = (values[-1].start_byte, values[-1].end_byte) if values else (node.end_byte, node.end_byte)
    if values and values[-1].type == "quoted_attribute_value":
        start, end = start + 1, max(end - 1, start + 1)
    span = Span(node.start_byte, node.end_byte)
    return Attribute(
        text[name.start_byte : name.end_byte].lower(), html.unescape(text[start:end]), span, Span(start, end)
    )


def _skipped_end_tags(text: str, start: int, end: int) -> Iterator[Token]:
    """After an error, the parser no longer knows what is open, and passes over end tags."""
    for match in END_TAG.finditer(text, start, end):
        yield Token("end", Span(*match.span()), match[1].lower())
