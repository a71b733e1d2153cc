"""Print a source again as HTML that can run nothing and load only what it is allowed to.

It is printed from the tree, with all text escaped, so nothing that a browser would parse differently gets through.
"""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import tinycss2
from tinycss2.ast import Node

from tracewind.align.markup import Tag, Text
from tracewind.align.tokens import Span
from tracewind.core.tags import VOID_TAGS

RANGE_ATTRIBUTE = "data-tracewind"
NAME = re.compile(r"[a-z][a-z0-9:_.-]*")
DROPPED_TAGS = {
    "animate", "applet", "base", "embed", "fencedframe", "frame", "frameset", "iframe", "meta", "noembed", "noframes",
    "noscript", "object", "plaintext", "portal", "script", "set", "template", "xmp",
}  # fmt: skip
DROPPED_ATTRIBUTES = {"action", "formaction", "imagesrcset", "manifest", "ping", "srcdoc", "target", RANGE_ATTRIBUTE}
URL_ATTRIBUTES = {"background", "href", "poster", "src", "xlink:href"}
CSS_URL_FUNCTIONS = {"url", "src", "image", "image-set", "-webkit-image-set"}
TAG_START = re.compile(r"<(?=[a-zA-Z/!?])")

Rebase = Callable[[str], str | None]  # From a URL to the one to use; None to leave it out.


@dataclass(frozen=True)
class InertPrinter:
    rebase: Rebase
    describe: Callable[[Span], str]
    omitted: Sequence[Tag] = ()

    def document(self, root: Tag) -> str:
        return "<!doctype html>" + "".join(self._content(root))

    def _content(self, tag: Tag) -> Iterator[str]:
        for part in tag.content:
            if isinstance(part, Tag):
                yield from self._element(part)
            elif not part.is_comment:
                yield self._text(part, tag)

    def _element(self, tag: Tag) -> Iterator[str]:
        is_other_link = tag.name == "link" and tag.get("rel").lower() != "stylesheet"
        if tag.name in DROPPED_TAGS or tag in self.omitted or is_other_link or not NAME.fullmatch(tag.name):
            return
        values = ((each.name, self._value(tag, each.name, each.value)) for each in tag.attributes)
        attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in values if value is not None)
        yield f'<{tag.name} {RANGE_ATTRIBUTE}="{self.describe(tag.span)}"{attributes}>'
        if tag.name not in VOID_TAGS:
            yield from self._content(tag)
            yield f"</{tag.name}>"

    def _text(self, text: Text, parent: Tag) -> str:
        if parent.name == "style":
            return TAG_START.sub(r"\\3c ", rebased_css(text.source, self.rebase))
        return text.source.replace("<", "&lt;").replace("\ufeff", "")

    def _value(self, tag: Tag, name: str, value: str) -> str | None:
        if name.startswith("on") or name in DROPPED_ATTRIBUTES or not NAME.fullmatch(name):
            return None
        if name in URL_ATTRIBUTES:
            return "#" if tag.name in ("a", "area") else self.rebase(value)
        if name == "srcset":
            candidates = (candidate.strip().partition(" ") for candidate in value.split(","))
            return ", ".join(f"{url} {size}" for each, _, size in candidates if (url := self.rebase(each)))
        return rebased_css(value, self.rebase) if name == "style" or ("url(" in value and name != "class") else value


def rebased_css(css: str, rebase: Rebase) -> str:
    tokens = tinycss2.parse_component_value_list(css)
    try:
        _rebase_all(tokens, rebase, strings_are_urls=False)
        return str(tinycss2.serialize(token for token in tokens if token.type != "error"))
    except RecursionError:  # Hundreds of brackets inside one another.
        return ""


def _rebase_all(tokens: list[Node], rebase: Rebase, *, strings_are_urls: bool) -> None:
    importing = False
    for token in tokens:
        if token.type == "url" or (token.type == "string" and (strings_are_urls or importing)):
            url = tinycss2.serializer.serialize_string_value(rebase(token.value) or "data:,")
            token.representation = f'url("{url}")' if token.type == "url" else f'"{url}"'
        elif token.type == "function":
            _rebase_all(token.arguments, rebase, strings_are_urls=token.lower_name in CSS_URL_FUNCTIONS)
        elif token.type.endswith("block"):
            _rebase_all(token.content, rebase, strings_are_urls=False)
        if token.type not in ("whitespace", "comment"):
            importing = token.type == "at-keyword" and token.lower_value == "import"
