"""Read our own HTML back as elements, so that whoever wrote a page's markup, one printer serves."""

import html
import re

from tracewind.align.markup import Tag, Text, parse
from tracewind.core.page import Element

LINE_BREAK = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")
TAG_NAME = re.compile(r"<([a-zA-Z][a-zA-Z0-9]*)[\s/>]")
PLAIN_ATTRIBUTE = re.compile(r"(?!v-|on)[a-zA-Z][a-zA-Z0-9-]*")


def elements_of(source: str) -> list[Element]:
    return [_element(tag, source) for tag in parse(source).children]


def _element(tag: Tag, source: str) -> Element:
    """Names keep their case, which matters in SVG."""
    name = found[1] if (found := TAG_NAME.match(source, tag.opening.start)) else "div"
    spelled = ((each.span.of(source)[: len(each.name)], each.value) for each in tag.attributes if each.name != "class")
    attributes = tuple(each for each in spelled if PLAIN_ATTRIBUTE.fullmatch(each[0]))
    children = (_words(part) if isinstance(part, Text) else _element(part, source) for part in tag.content)
    return Element(name, tuple(tag.get("class").split()), attributes, tuple(filter(None, children)))


def _words(text: Text) -> str:
    """Our printer breaks a line only where the space does not show."""
    if text.is_comment or LINE_BREAK.fullmatch(text.source):
        return ""
    return html.unescape(LINE_BREAK.sub(" ", text.source))
