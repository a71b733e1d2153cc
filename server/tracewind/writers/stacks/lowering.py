"""From HTML's elements to a framework's tags: pictures and icons become imports, and flags and numbers get types."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from tracewind.core.icons import Icon
from tracewind.core.page import AssetLink, Element
from tracewind.writers.html import FLAGS
from tracewind.writers.stacks.catalogue import STROKE, drawn_icon
from tracewind.writers.stacks.kit import Kit
from tracewind.writers.stacks.names import Names, camel, pascal
from tracewind.writers.stacks.tree import Import, Tag, Value

NUMBERS = {"colspan", "cols", "maxlength", "rows", "rowspan", "span", "start", "tabindex"}
SIZES = {"width", "height"}
NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]+)?")
DECORATIVE = ("aria-hidden", "true")


@dataclass
class Lowering:
    """For one file."""

    kit: Kit
    icon: Callable[[Icon], Import] | None  # Without it, icons stay inline.
    names: Names = field(default_factory=Names)
    _pictures: dict[Path, Import] = field(default_factory=dict)

    def tag(self, element: Element) -> Tag:
        if self.icon and element.tag == "svg" and (icon := drawn_icon(element)):
            given = (each for each in element.attributes if each not in (*icon.element.attributes, DECORATIVE))
            props = ((name, _number(value) if name == STROKE else self._text(value)) for name, value in given)
            return Tag(self.icon(icon), tuple(props), element.classes)
        attributes = ((name, self._value(element, name, value)) for name, value in element.attributes)
        children = (child if isinstance(child, str) else self.tag(child) for child in element.children)
        return Tag(element.tag, tuple(attributes), element.classes, tuple(children))

    def _value(self, element: Element, name: str, value: str | AssetLink) -> Value:
        if element.tag == "img" and name == "src":
            return self._picture(self._text(value))
        if element.tag == "img" and name in SIZES and not isinstance(size := _number(value), str):
            return max(round(size), 1)
        return True if name in FLAGS else _number(value) if name in NUMBERS else self._text(value)

    def _text(self, value: str | AssetLink) -> str:
        if isinstance(value, AssetLink):
            return quote(Path(os.path.relpath(self.kit.assets / value.file, self.kit.page.parent)).as_posix())
        return value

    def _picture(self, url: str) -> str | Import:
        if not url or url.startswith("/") or urlsplit(url).scheme:
            return url
        path = Path(os.path.normpath(self.kit.page.parent / unquote(url)))
        if self.kit.public and path.is_relative_to(self.kit.public):
            return quote(f"/{path.relative_to(self.kit.public).as_posix()}", safe="/@")
        if path not in self._pictures:
            stem = re.sub(r"-(icon|photo|graphic)\b", "", path.stem)
            name = camel(stem, "image") if pascal(stem)[:1].isalpha() else camel("image", stem)
            self._pictures[path] = Import(self.names.claim(name), path)
        return self._pictures[path]


def _number(value: str | AssetLink) -> int | float | str:
    text = value if isinstance(value, str) else value.file
    return (float(text) if "." in text else int(text)) if NUMBER.fullmatch(text) else text
