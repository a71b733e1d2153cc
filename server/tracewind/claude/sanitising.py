"""Read a model's markup into elements that can run nothing and load nothing.

They are printed again from the tree, with all text escaped, so what a browser would parse differently is gone too.
"""

import html
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from tracewind.align.markup import SPACES, Tag, Text
from tracewind.align.tokens import Attribute
from tracewind.claude import allowed
from tracewind.claude.own import NOTHING_OWN, Own
from tracewind.claude.pictures import PLACEHOLDER
from tracewind.core.page import REGION_ATTRIBUTE, AssetLink, Element
from tracewind.writers.html import arranges_children, is_inline

SPACE_KEEPERS = ("pre", "textarea")
WEB_ADDRESS = re.compile(r"https?://[^\s\"'<>]*[^\s\"'<>.,)]")
Child = Element | str


@dataclass
class Sanitiser:
    files: Collection[str]  # The pictures that there are. Any other becomes the placeholder.
    instruction: str = ""  # A link may lead to an address that the user wrote there.
    own: Own = NOTHING_OWN
    removed: list[str] = field(default_factory=list)  # What would have run or loaded something.

    def elements(self, tags: list[Tag]) -> list[Element]:
        return [child for tag in tags for child in self._tag(tag) if isinstance(child, Element)]

    def _tag(self, tag: Tag) -> Iterator[Child]:
        if kept := self.own.element(tag):
            yield kept
        elif tag.name in allowed.ACTIVE_TAGS:
            self.removed.append(f"<{tag.name}>")
        elif tag.name in allowed.TAG_NAMES or self.own.has_tag(tag.name):
            unique = {each.name: each for each in reversed(tag.attributes)}.values()  # In a browser, the first counts.
            attributes = [each for attribute in reversed(unique) if (each := self._attribute(tag, attribute))]
            classes = () if self.own.attribute(tag.attribute("class")) else self.classes(tag)
            element = Element(allowed.TAG_NAMES.get(tag.name, tag.name), classes, tuple(attributes))
            yield replace(element, children=_without_idle_space(element, [*self._content(tag)]))
        else:
            yield from self._content(tag)

    def _content(self, tag: Tag) -> Iterator[Child]:
        for part in tag.content:
            if isinstance(part, Tag):
                yield from self._tag(part)
            elif kept := self.own.lines(part):
                yield from kept
            elif not part.is_comment:
                yield self._text(part, tag)

    def _text(self, text: Text, parent: Tag) -> str:
        words = html.unescape(self.own.expressions_in(text.source))
        return words if any(each.name in SPACE_KEEPERS for each in parent.lineage()) else SPACES.sub(" ", words)

    def classes(self, tag: Tag) -> tuple[str, ...]:
        names = dict.fromkeys(tag.get("class").split())
        unsafe = [name for name in names if not (allowed.is_harmless_class(name) or name in self.own.classes)]
        self.removed += ["a class that could load or reach other things"] * bool(unsafe)
        return tuple(name for name in names if name not in unsafe)

    def _attribute(self, tag: Tag, attribute: Attribute) -> tuple[str, str | AssetLink] | None:
        name, value = attribute.name, attribute.value
        if kept := self.own.attribute(attribute):
            return kept
        if (tag.name, name) == ("img", "src"):
            file = unquote(value).rpartition("/")[2]
            self.removed += ["a remote picture"] * ("//" in value)
            return name, AssetLink(file if file in self.files else PLACEHOLDER)
        if name == "href" and tag.name == "a":
            if allowed.is_harmless_attribute(name, value) or value in WEB_ADDRESS.findall(self.instruction):
                return name, value
            self.removed.append("a link to a script or to another site")
            return name, "#"
        if name not in ("href", REGION_ATTRIBUTE) and allowed.is_harmless_attribute(name, value):
            return allowed.ATTRIBUTE_NAMES.get(name, name), value
        if allowed.ACTIVE_ATTRIBUTES.fullmatch(name) or name in allowed.PAINTS:
            self.removed.append(f"the attribute {re.sub(r'[^a-z:@-]', '', name)[:24]}")
        return None


def as_section(element: Element, name: str) -> Element:
    others = (each for each in element.attributes if each[0] != REGION_ATTRIBUTE)
    return replace(element, attributes=((REGION_ATTRIBUTE, name), *others))


def _without_idle_space(parent: Element, children: list[Child]) -> tuple[Child, ...]:
    """White space shows only between two inline neighbours, and at the edges of an inline element."""
    if parent.tag in SPACE_KEEPERS:
        return tuple(children)
    flows = not arranges_children(parent) and parent.tag not in allowed.SVG_TAGS
    has_words = any(isinstance(child, str) and child.strip(" ") for child in children)
    kept: list[Child] = []
    for index, child in enumerate(children):
        if isinstance(child, str):
            sides = (children[max(index - 1, 0) : index], children[index + 1 : index + 2])
            before, after = (
                flows and (is_inline(side[0]) if side else _is_phrase(parent, has_words)) for side in sides
            )
            child = child if before else child.lstrip(" ")
            child = child if after else child.rstrip(" ")
        if child:
            kept.append(child)
    return tuple(kept)


def _is_phrase(element: Element, has_words: bool) -> bool:
    return has_words and element.tag in ("b", "em", "i", "span", "strong") and is_inline(element)
