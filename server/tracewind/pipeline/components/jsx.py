"""Read a React component's markup."""

import html
import re
from collections.abc import Iterator

from tree_sitter import Node

from tracewind.align.tokens import Span
from tracewind.pipeline.components.scripts import descendants
from tracewind.pipeline.components.syntax import (
    Child,
    Component,
    Expression,
    Loop,
    Markup,
    Prop,
    Remark,
    Words,
    named_children,
    span_of,
    unwrapped,
)

ELEMENTS = ("jsx_element", "jsx_self_closing_element")
FUNCTIONS = ("function_declaration", "function_expression", "arrow_function")
LINE_BREAK = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")


def component_of(node: Node, text: str) -> Component | None:
    """A function whose last statement returns markup, perhaps inside `memo` or its like."""
    node = unwrapped(node)
    if node.type == "call_expression" and (arguments := _arguments(node)):
        return component_of(arguments[0], text)
    body = node.child_by_field_name("body") if node.type in FUNCTIONS else None
    if not body:
        return None
    *statements, last = [*named_children(body)] or [body] if body.type == "statement_block" else [body]
    returned = named_children(last) if last.type == "return_statement" else [last] * (last is body)
    if not returned or not (inner := tuple(_markup_in(returned[0], text))):
        return None
    result = unwrapped(returned[0])
    root = inner[0] if result.type in ELEMENTS else Expression(span_of(result), result, inner)
    return Component(span_of(node), (root,), _parameter(node), tuple(statements))


def _markup(node: Node, text: str) -> Markup:
    opening, closing = node.child_by_field_name("open_tag") or node, node.child_by_field_name("close_tag")
    name, end = opening.child_by_field_name("name"), Span(node.end_byte, node.end_byte)
    props = tuple(_prop(each, text) for each in opening.children_by_field_name("attribute"))
    children = tuple(_children(node, Span(opening.end_byte, closing.start_byte), text)) if closing else ()
    written = span_of(name).of(text) if name else ""
    is_commented = any(each.type == "comment" for each in descendants(opening))
    is_fragment = written in ("Fragment", "React.Fragment")
    return Markup(
        "" if is_fragment else written,
        span_of(opening),
        span_of(closing) if closing else end,
        props,
        children,
        is_commented,
    )


def _prop(node: Node, text: str) -> Prop:
    first, *values = named_children(node) or [node]
    if node.type != "jsx_attribute":
        return Prop("", span_of(node), code=(named_children(first) or [first])[0])
    name, value = span_of(first).of(text), values[0] if values else None
    if not value:
        return Prop(name, span_of(node))
    if value.type == "string":
        return Prop(name, span_of(node), Span(value.start_byte + 1, value.end_byte - 1))
    return Prop(
        name, span_of(node), code=(named_children(value) or [value])[0] if value.type == "jsx_expression" else value
    )


def _children(node: Node, content: Span, text: str) -> Iterator[Child]:
    reached = content.start
    for child in node.named_children:
        if child.type in (*ELEMENTS, "jsx_expression"):
            yield from _words(Span(reached, child.start_byte), text)
            yield _markup(child, text) if child.type in ELEMENTS else _braced(child, text)
            reached = child.end_byte
    yield from _words(Span(reached, content.end), text)


def _words(span: Span, text: str) -> Iterator[Words]:
    """White space around a line break shows only between two words."""
    if words := " ".join(filter(None, LINE_BREAK.split(span.of(text)))):
        yield Words(span, html.unescape(words))


def _braced(node: Node, text: str) -> Child:
    if not named_children(node):
        return Remark(span_of(node))
    code = named_children(node)[0]
    expression = Expression(span_of(node), code, tuple(_markup_in(code, text)))
    callee = code.child_by_field_name("function") if code.type == "call_expression" else None
    array, method = (callee.child_by_field_name(name) if callee else None for name in ("object", "property"))
    if array and method and span_of(method).of(text) == "map" and (arguments := _arguments(code)):
        each = component_of(arguments[0], text)
        if each and each.parameter and not each.statements and isinstance(each.roots[0], Markup):
            return Loop(expression.span, array, each.parameter, each.roots[0], expression)
    return expression


def _markup_in(node: Node, text: str) -> Iterator[Markup]:
    if node.type in ELEMENTS:
        yield _markup(node, text)
    else:
        for child in node.named_children:
            yield from _markup_in(child, text)


def _arguments(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    return named_children(arguments) if arguments else []


def _parameter(function: Node) -> Node | None:
    listed = function.child_by_field_name("parameters")
    first = next(iter(named_children(listed)), None) if listed else None
    return first.child_by_field_name("pattern") if first else function.child_by_field_name("parameter")
