"""The user's source as a tree, however broken it is.

The tags are nested here, since tree-sitter flattens everything around an error.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from tracewind.align.tokens import Attribute, Span, Token, tokens
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.record import ASSETS_SUFFIX
from tracewind.core.tags import VOID_TAGS

DEEPEST = 120  # Deeper tags get no children, so that no file can exhaust the stack.
TEXT_ONLY_TAGS = {"textarea", "title"}
BLOCK_TAGS = {
    "address", "article", "aside", "blockquote", "details", "div", "dl", "fieldset", "figure", "footer", "form", "h1",
    "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "nav", "ol", "p", "pre", "section", "table", "ul",
}  # fmt: skip
ROW_GROUPS = {"thead", "tbody", "tfoot"}
# Elements that need no end tag, and the start tags that end them. Minifiers rely on this.
ENDED_BY: dict[str, set[str]] = {
    "p": BLOCK_TAGS | ROW_GROUPS | {"td", "th", "tr", "dt", "dd"},
    "li": {"li"},
    "option": {"option", "optgroup"},
    "tr": ROW_GROUPS | {"tr"},
    "head": BLOCK_TAGS | {"body"},
    "body": set(),
    "html": set(),
    **dict.fromkeys(("dt", "dd"), {"dt", "dd"}),  # noqa: RUF024 - never changed
    **dict.fromkeys(("td", "th"), ROW_GROUPS | {"tr", "td", "th"}),
    **dict.fromkeys(ROW_GROUPS, ROW_GROUPS),
}
SPACE = " \t\r\n\f"
COMPONENTS_ASSET = re.compile(r"(?:\.\./)*(assets/[^/]+/[^/]+)")  # Of a page in React or Vue, from any route.
SPACES = re.compile(f"[{SPACE}]+")


@dataclass(frozen=True)
class Text:
    span: Span
    source: str
    is_comment: bool = False

    @property
    def words(self) -> str:
        return SPACES.sub(" ", html.unescape(self.source)).strip(SPACE)


@dataclass(eq=False)
class Tag:
    name: str
    opening: Span
    closing: Span  # Empty where there is no end tag.
    attributes: tuple[Attribute, ...] = ()
    parent: Tag | None = field(default=None, repr=False)
    content: list[Tag | Text] = field(default_factory=list, repr=False)
    is_closed: bool = True  # False if its end is only our guess.
    has_stray_end: bool = False

    @property
    def span(self) -> Span:
        return Span(self.opening.start, self.closing.end)

    @cached_property
    def children(self) -> list[Tag]:
        return [part for part in self.content if isinstance(part, Tag)]

    @cached_property
    def texts(self) -> list[Text]:
        """Its own text and comments, without mere white space."""
        return [part for part in self.content if isinstance(part, Text) and part.source.strip(SPACE)]

    @property
    def words(self) -> str:
        parts = (part.words for part in self.content if isinstance(part, Tag) or not part.is_comment)
        return " ".join(filter(None, parts))

    @cached_property
    def settings(self) -> tuple[tuple[str, str], ...]:
        """Its attributes, apart from what a formatter, a new name for the section or a moved file changes."""
        return tuple(sorted((each.name, _normal(each)) for each in self.attributes if each.name != REGION_ATTRIBUTE))

    @cached_property
    def signature(self) -> int:
        """The same for subtrees that differ only in their formatting."""
        content = (part.signature if isinstance(part, Tag) else part.words for part in self.content)
        return hash((self.name, self.settings, *filter(None, content)))

    def attribute(self, name: str) -> Attribute | None:
        return next((each for each in self.attributes if each.name == name), None)

    def get(self, name: str) -> str:
        attribute = self.attribute(name)
        return attribute.value if attribute else ""

    def walk(self) -> Iterator[Tag]:
        waiting = [self]
        while waiting:
            tag = waiting.pop()
            yield tag
            waiting += reversed(tag.children)

    def lineage(self) -> Iterator[Tag]:
        """This tag, then its ancestors."""
        tag: Tag | None = self
        while tag:
            yield tag
            tag = tag.parent

    def find(self, name: str) -> Tag | None:
        return next((tag for tag in self.walk() if tag.name == name), None)

    def innermost(self, span: Span) -> Tag:
        """The deepest tag that holds the span. Between two tags, a cursor belongs to the later."""
        child = next((child for child in reversed(self.children) if child.span.holds(span)), None)
        return child.innermost(span) if child else self


@lru_cache(maxsize=8)
def parse(text: str) -> Tag:
    """The root has no name, and spans the text. Trees are shared, so never change one."""
    root = Tag("", Span(0, 0), Span(len(text), len(text)))
    stack, reached = [root], 0
    for token in tokens(text):
        if stack[-1].name in TEXT_ONLY_TAGS and (token.kind, token.name) != ("end", stack[-1].name):
            continue
        _add_text(stack[-1], text, Span(reached, token.span.start))
        reached = token.span.end
        if token.kind == "start":
            _open(stack, token, text)
        elif token.kind == "end":
            _close(stack, token, text)
        else:
            stack[-1].content.append(Text(token.span, token.span.of(text), token.kind == "comment"))
    _add_text(stack[-1], text, Span(reached, len(text)))
    while len(stack) > 1:
        _end_unclosed(stack.pop())
    return root


def _add_text(tag: Tag, text: str, span: Span) -> None:
    if span.end > span.start:
        tag.content.append(Text(span, span.of(text)))


def _open(stack: list[Tag], token: Token, text: str) -> None:
    while token.name in ENDED_BY.get(stack[-1].name, ()):
        _end_unclosed(stack.pop())
    end = token.span.end
    tag = Tag(token.name, token.span, Span(end, end), token.attributes, stack[-1])
    stack[-1].content.append(tag)
    is_foreign = any(each.name in ("svg", "math") for each in tag.lineage())
    if tag.name in VOID_TAGS or (is_foreign and text.endswith("/>", 0, end)):
        tag.is_closed = text[end - 1] == ">"
    elif len(stack) > DEEPEST:
        tag.is_closed = False
    else:
        stack.append(tag)


def _close(stack: list[Tag], token: Token, text: str) -> None:
    if all(tag.name != token.name for tag in stack):
        stack[-1].has_stray_end = True
        stack[-1].content.append(Text(token.span, token.span.of(text), is_comment=True))
        return
    while stack[-1].name != token.name:
        _end_unclosed(stack.pop())
    stack.pop().closing = token.span


def _end_unclosed(tag: Tag) -> None:
    """It ends with its last content. The white space after that is its parent's."""
    end = tag.opening.end
    for part in tag.content:
        if isinstance(part, Tag):
            end = part.span.end
        elif shown := part.source.rstrip(SPACE):
            end = part.span.start + len(shown)
    tag.closing, tag.is_closed = Span(end, end), tag.name in ENDED_BY


def _normal(attribute: Attribute) -> str:
    if attribute.name == "class":
        return " ".join(sorted(attribute.value.split()))
    if attribute.name == "src" and f"{ASSETS_SUFFIX}/" in attribute.value:
        return f"{ASSETS_SUFFIX}/{attribute.value.rpartition(f'{ASSETS_SUFFIX}/')[2]}"
    if attribute.name == "src" and (components_asset := COMPONENTS_ASSET.fullmatch(attribute.value)):
        return components_asset[1]
    return attribute.value
