"""Recognise the code of template languages, which stands as text between the tags."""

import re

from tracewind.align.markup import SPACE, Tag, Text
from tracewind.align.tokens import Span

# Jinja, Django, Liquid and Twig; Handlebars and Go; ERB and EJS; PHP; Blade; Svelte.
CODE = re.compile(
    r"\{%.*?%\}|\{\{.*?\}\}\}?|\{#.*?#\}|<%.*?%>|<\?.*?\?>|\{[#/:]\w[^{}]*\}"
    r"|@(?:end)?(?:foreach|forelse|for|if|unless|section)\b(?: ?\([^\n]*\))?",
    re.DOTALL,
)
CLOSER = re.compile(r"(?:\{%|\{\{|<%|<\?php)[-~]?\s*(?:end|/|\})|\{/|@end")
OPENER = re.compile(
    r"(?:\{%|\{\{|<%|<\?php|@)[-~]?\s*(?:for\w*|if|unless|while|range|with)\b|\{\{[#^]|\{#\w|<%.*(?:\bdo\b|\{)"
)
LOOP = re.compile(r"\b(?:for|foreach|forelse|each|forEach|while|range|map)\b")
LOOP_ATTRIBUTES = {"v-for", "x-for", "*ngfor", "th:each"}


def literal_parts(text: Text) -> list[Text]:
    """The stretches between its code, without the white space around each."""
    edges = [0, *(edge for match in CODE.finditer(text.source) for edge in match.span()), len(text.source)]
    parts = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if words := text.source[start:end].strip(SPACE):
            first = text.span.start + text.source.index(words, start)
            parts.append(Text(Span(first, first + len(words)), words))
    return parts


def blocks_around(tag: Tag) -> list[str]:
    """The opening code of each condition and loop that holds the tag within its parent."""
    return [code for code, _ in _open_blocks(tag)]


def is_looped(tag: Tag) -> bool:
    return repeats(tag) or any(map(_has_loop_attribute, tag.children))


def repeats(tag: Tag) -> bool:
    return _has_loop_attribute(tag) or any(map(LOOP.search, blocks_around(tag)))


def with_its_blocks(tag: Tag) -> Span:
    """Widened over the conditions and loops that hold this tag and no other."""
    assert tag.parent
    siblings, span = tag.parent.children, tag.span
    index = siblings.index(tag)
    earliest = siblings[index - 1].span.end if index else 0
    latest = siblings[index + 1].span.start if index + 1 < len(siblings) else tag.parent.span.end
    closers = (place for code, place in _code_in(tag.parent) if CLOSER.match(code) and place.start >= tag.span.end)
    for (_, opener), closer in zip(reversed(_open_blocks(tag)), closers, strict=False):
        if earliest <= opener.start and closer.end <= latest:
            span = Span(opener.start, closer.end)
    return span


def _has_loop_attribute(tag: Tag) -> bool:
    return any(each.name in LOOP_ATTRIBUTES for each in tag.attributes)


def _open_blocks(tag: Tag) -> list[tuple[str, Span]]:
    blocks: list[tuple[str, Span]] = []
    for code, place in _code_in(tag.parent) if tag.parent else ():
        if place.end <= tag.span.start:
            if CLOSER.match(code):
                del blocks[-1:]
            elif OPENER.match(code):
                blocks.append((code, place))
    return blocks


def _code_in(tag: Tag) -> list[tuple[str, Span]]:
    return [
        (match[0], Span(*(text.span.start + edge for edge in match.span())))
        for text in tag.texts
        if not text.is_comment
        for match in CODE.finditer(text.source)
    ]
