"""Respell the classes of an element tree for the project that its schema names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracewind.core.bundled import stock_colours
from tracewind.core.colour import Colour
from tracewind.core.page import Element
from tracewind.core.project_theme import ProjectTheme
from tracewind.core.schema import BROWSER_DEFAULTS, Node, Schema
from tracewind.writers.spelling.colours import Palette, Place, Use
from tracewind.writers.spelling.lengths import Lengths
from tracewind.writers.spelling.lettering import Lack, Lettering
from tracewind.writers.spelling.utilities import split
from tracewind.writers.spelling.version_3 import in_version_3, resets
from tracewind.writers.type_classes import own_families

COLOURED = re.compile(r"(bg|from|via|to|accent|text|decoration|fill|stroke|border(?:-[trblxy](?=-))?|divide)-(.+)")
USES: dict[str, Use] = {"text": "text", "decoration": "text", "fill": "text", "stroke": "text", "divide": "border"}
# The text was fitted with fractional glyph advances, which browsers on Linux use only when asked to.
PRECISE_TEXT = "[text-rendering:geometricPrecision]"
ONE_OPTICAL_SIZE = "[font-optical-sizing:none]"
DARK = "dark"


def respelt(element: Element, schema: Schema, path: Sequence[Node]) -> Element:
    """`path` leads from the root to the element's node."""
    return Speller(schema, schema.project).tree(element, path) if schema.project else element


class Speller:
    def __init__(self, schema: Schema, theme: ProjectTheme) -> None:
        self.lacking: set[Lack] = set()  # The page's tokens that were written as values.
        self._schema, self._theme = schema, theme
        self._palette, self._lengths = Palette(theme), Lengths(theme)
        self._lettering = Lettering(theme, schema.type, self._lengths, self.lacking)
        self._nodes = {node.id: node for node in schema.root.walk()}
        self._spelt: dict[str, str] = {}

    def tree(self, element: Element, path: Sequence[Node]) -> Element:
        place = Place(path[0], frozenset())
        for node in path[:-1]:
            place = self._entered(place, node)
        return self._element(element, place)

    def _entered(self, outer: Place, node: Node) -> Place:
        place = Place(node, outer.roles | {node.role}, outer.ground if node.inherits else "")
        if node.paint.backdrop or node.paint.gradient:
            return replace(place, ground="")
        if node.paint.fill and (colour := self._colour(node.paint.fill)):
            return replace(place, ground=self._palette.name(colour, node.paint.fill, "fill", place) or "")
        return place

    def _element(self, element: Element, place: Place) -> Element:
        node = self._nodes.get(element.node_id or "")
        place = self._entered(place, node) if node else place
        is_outermost = bool(node and (node is self._schema.root or not node.inherits))
        classes = self._stated(element.classes, place.node) if is_outermost else element.classes
        classes = (*classes, *resets(element.tag, classes)) if self._theme.version == 3 else classes
        names = [DARK] * (is_outermost and self._theme.dark)
        names += [each for name in classes for each in self._class(name, place)]
        children = (each if isinstance(each, str) else self._element(each, place) for each in element.children)
        return replace(element, classes=tuple(dict.fromkeys(names)), children=tuple(children))

    def _stated(self, classes: Sequence[str], node: Node) -> tuple[str, ...]:
        """The project's own styles reach this far, so nothing may be left to the browser's defaults."""
        look, usual, tokens = node.defaults, BROWSER_DEFAULTS, self._schema.type
        unsaid = {
            "bg-white": not node.paint.fill,
            f"font-{usual.font}": look.font in (None, usual.font) and usual.font in tokens.fonts,
            "text-base": look.size in (None, usual.size),
            f"text-{usual.colour}": look.colour in (None, usual.colour),
        }
        said = [name for name, is_unsaid in unsaid.items() if is_unsaid and node.inherits]
        exact = [PRECISE_TEXT, *[ONE_OPTICAL_SIZE] * any(each.optical for each in own_families(tokens))]
        at = next((at for at, name in enumerate(classes) if name.startswith("text-")), len(classes))
        return (*classes[:at], *said, *classes[at:], *exact)

    def _class(self, name: str, place: Place) -> Iterator[str]:
        variants, utility = split(name)
        start, prefix = "".join(f"{self._lengths.variant(each)}:" for each in variants), self._theme.prefix
        utility = self._coloured(utility, place) or self._measured(utility)
        if self._theme.version == 4:
            yield f"{prefix}{start}{utility}"
            return
        for each in in_version_3(utility):
            sign = "-" * each.startswith("-")
            yield f"{start}{each}" if each.startswith("[") else f"{start}{sign}{prefix}{each.removeprefix(sign)}"

    def _measured(self, utility: str) -> str:
        if utility not in self._spelt:
            self._spelt[utility] = self._lettering.spelt(utility) or self._lengths.spelt(utility) or utility
        return self._spelt[utility]

    def _coloured(self, utility: str, place: Place) -> str | None:
        match = COLOURED.fullmatch(utility)
        if not match or not (colour := self._colour(match[2])):
            return None
        stem, usual = match.groups()
        name = self._palette.name(colour, usual, "border" if "border" in stem else USES.get(stem, "fill"), place)
        if name is None:
            self.lacking.add(("color", usual))
        elif "(" not in name:
            return f"{stem}-{name}"
        elif name.startswith("var") and self._theme.version == 4:
            return f"{stem}-{name.removeprefix('var')}"
        return f"{stem}-[{name or colour.hex}]"

    def _colour(self, name: str | None) -> Colour | None:
        if name in self._schema.colours:
            return Colour.from_hex(self._schema.colours[name])
        return Colour(*stock_colours()[name]) if name and name in stock_colours() else None
