"""Read the template of a Vue component."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tracewind.align.markup import SPACE, SPACES
from tracewind.align.tokens import Attribute, Span, Token, tokens
from tracewind.core.tags import VOID_TAGS
from tracewind.pipeline.components.scripts import parse_expression
from tracewind.pipeline.components.syntax import Child, Expression, Loop, Markup, Prop, Remark, Words

INTERPOLATION = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
SCRIPT = re.compile(r"""^\ufeff?<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>(.*?)</script>""", re.DOTALL | re.MULTILINE)
FOR_EACH = re.compile(r"\s*\(?\s*([\w$]+|\{.*?\})[\s\w,]*\)?\s+(?:in|of)\s+(.+)", re.DOTALL)
BINDING = re.compile(r"(?:v-bind)?:([\w-]+)|v-bind")
DIRECTIVES = ("v-", "@", "#", ":")


@dataclass
class Open:
    token: Token | None
    children: list[Child] = field(default_factory=list)


@dataclass(frozen=True)
class Template:
    block: Markup | None
    fault: int | None  # Where a tag is not closed, or closes nothing.


def scripts_in(text: str) -> list[Span]:
    return [Span(*match.span(1)) for match in SCRIPT.finditer(text)]


def template_of(text: str) -> Template:
    # The HTML parser would take a comparison in an expression for a tag.
    blanked = SCRIPT.sub(lambda script: " " * len(script[0]), text)
    blanked = INTERPOLATION.sub(lambda code: code[0] if "</" in code[0] else "_" * len(code[0]), blanked)
    stack, reached, fault = [Open(None)], 0, None
    for token in tokens(blanked):
        top = stack[-1]
        top.children += _between(Span(reached, token.span.start), text)
        reached = token.span.end
        if token.kind == "comment":
            top.children.append(Remark(token.span))
        elif token.kind == "start" and (text.endswith("/>", *token.span) or _name(token, text) in VOID_TAGS):
            top.children.append(_element(token, Span(reached, reached), [], text))
        elif token.kind == "start":
            stack.append(Open(token))
        elif token.kind == "end" and top.token and top.token.name == token.name:
            stack.pop()
            stack[-1].children.append(_element(top.token, token.span, top.children, text))
        elif token.kind == "end" and fault is None:
            fault = token.span.start
    if fault is None and (unclosed := stack[-1].token):
        fault = unclosed.span.start
    blocks = (each for each in stack[0].children if isinstance(each, Markup) and each.name == "template")
    return Template(next(blocks, None), fault)


def _name(token: Token, text: str) -> str:
    """In its own case, which tells a component from an element."""
    return text[token.span.start + 1 :][: len(token.name)]


def _element(token: Token, closing: Span, children: list[Child], text: str) -> Markup | Loop:
    shown = [each for each in children if not (each in (children[0], children[-1]) and _is_space(each))]
    props = tuple(_prop(each, text) for each in token.attributes)
    markup = Markup(_name(token, text), token.span, closing, props, tuple(shown))
    loop = next((each for each in token.attributes if each.name == "v-for"), None)
    if not loop or not (match := FOR_EACH.fullmatch(text, *loop.value_span)):
        return markup
    item, array = (parse_expression(text, Span(*match.span(group))) for group in (1, 2))
    body = Markup(markup.name, token.span, closing, tuple(each for each in props if each.name != "v-for"), tuple(shown))
    return Loop(markup.span, array, item, body, markup)


def _is_space(child: Child) -> bool:
    return isinstance(child, Words) and child.text == " "


def _prop(attribute: Attribute, text: str) -> Prop:
    name = attribute.span.of(text)[: len(attribute.name)]
    if attribute.value_span.end == attribute.span.end == attribute.value_span.start:
        return Prop(name, attribute.span, is_directive=name.startswith(DIRECTIVES))
    if bound := BINDING.fullmatch(name):
        return Prop(bound[1] or "", attribute.span, code=parse_expression(text, attribute.value_span))
    return Prop(name, attribute.span, attribute.value_span, is_directive=name.startswith(DIRECTIVES))


def _between(span: Span, text: str) -> Iterator[Words | Expression]:
    reached = span.start
    for match in INTERPOLATION.finditer(text, *span):
        yield from _words(Span(reached, match.start()), text)
        yield Expression(Span(*match.span()), parse_expression(text, Span(*match.span(1))))
        reached = match.end()
    # Vue drops the line breaks between elements.
    if span.of(text).strip(SPACE) or "\n" not in span.of(text):
        yield from _words(Span(reached, span.end), text)


def _words(span: Span, text: str) -> Iterator[Words]:
    if span.start < span.end:
        yield Words(span, html.unescape(SPACES.sub(" ", span.of(text))))
