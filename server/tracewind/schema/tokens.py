"""Name the page's few colours, fonts and text styles for their use."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import count
from typing import Literal

from tracewind.core.bundled import families, stock_colours
from tracewind.core.colour import Colour
from tracewind.core.scene import Lettering
from tracewind.core.schema import TextStyle
from tracewind.schema.blocks import Block

Use = Literal["fill", "text", "border"]

# Colour distances that do not show. Large areas show the least, and thin lines the most.
INVISIBLE: dict[Use, float] = {"fill": 0.9, "text": 2.6, "border": 2.0}
NEAR_WHITE = 4.5  # Distance. Compression tints white text on a colour, and nobody sets it in off-white.
COLOURFUL = 24  # Chroma.
HUES = ((15, "danger"), (70, "warning"), (170, "success"), (205, "info"), (335, "accent"), (360, "danger"))


def unused_name(stem: str, taken: Container[str]) -> str:
    return next(
        name for name in (f"{stem}-{number}" if number > 1 else stem for number in count(1)) if name not in taken
    )


class Palette:
    def __init__(self, root: Block) -> None:
        self.colours: dict[str, Colour] = {}
        self._names: dict[tuple[Colour, Use], str] = {}
        self._stock = {name: Colour(*channels) for name, channels in stock_colours().items()}
        self._ground = root.surface.fill if root.surface else Colour(255, 255, 255)
        weights: Counter[tuple[Colour, Use]] = Counter()
        for colour, use, weight in _uses(root):
            weights[colour, use] += round(weight)
        # Fills come first because they are measured exactly; text then borrows their colours.
        for colour, use in sorted(weights, key=lambda key: (key[1] != "fill", -weights[key])):
            self._names[colour, use] = self._name(colour, use)

    def name(self, colour: Colour, use: Use) -> str:
        return self._names[colour, use]

    def _name(self, colour: Colour, use: Use) -> str:
        white = self._stock["white"]
        for known in (self.colours, self._stock):
            wanted = white if use == "text" and colour.distance(white) < NEAR_WHITE else colour
            name = min(known, key=lambda name: known[name].distance(wanted), default=None)
            if name and known[name].distance(wanted) <= INVISIBLE[use]:
                self.colours[name] = known[name]
                return name
        name = unused_name(self._stem(colour, use), self.colours)
        self.colours[name] = colour
        return name

    def _stem(self, colour: Colour, use: Use) -> str:
        contrast = abs(colour.lightness - self._ground.lightness)
        if colour.chroma >= COLOURFUL and not (use == "text" and contrast > 70):
            brand = self.colours.get("brand")
            if brand is None:
                return "brand"
            if abs(brand.hue - colour.hue) < 12:
                return "brand-light" if colour.lightness > brand.lightness else "brand-dark"
            return next(name for limit, name in HUES if colour.hue <= limit)
        if use == "border":
            return "line"
        if use == "text":
            return "ink" if contrast > 62 else "muted" if contrast > 40 else "subtle" if contrast > 18 else "inverse"
        return "canvas" if colour == self._ground else "surface" if contrast < 30 else "panel"


def _uses(root: Block) -> Iterator[tuple[Colour, Use, float]]:
    for block in root.walk():
        if surface := block.surface:
            yield surface.fill, "border" if block.role == "rule" else "fill", surface.box.area
            if surface.gradient:
                yield surface.gradient[1], "fill", 1
            if surface.border_colour:
                yield surface.border_colour, "border", 1
        if block.divider:
            yield block.divider.fill, "border", 1
        for span in block.text.spans if block.text else ():
            yield span.colour, "text", len(span.text)


class Typography:
    """The commonest font and style come first."""

    def __init__(self, root: Block) -> None:
        counts: Counter[Lettering] = Counter()
        users: dict[Lettering, Block] = {}
        for block in root.walk():
            for span in block.text.spans if block.text else ():
                counts[span.lettering] += len(span.text)
                users.setdefault(span.lettering, block)
        self.fonts: dict[str, str] = {}
        self.styles: dict[str, TextStyle] = {}
        self._names: dict[Lettering, str] = {}
        ranked = [lettering for lettering, _ in counts.most_common()]
        for lettering in ranked:
            name = self._names[lettering] = unused_name(
                _style_stem(lettering, users[lettering], ranked[0]), self.styles
            )
            face = lettering.face
            self.styles[name] = TextStyle(
                font=self._font(face.family),
                size=lettering.size,
                weight=face.weight,
                italic=face.italic,
                tracking=lettering.tracking,
            )

    def name(self, lettering: Lettering) -> str:
        return self._names[lettering]

    def _font(self, family: str) -> str:
        if family not in self.fonts.values():
            generic = {"sans-serif": "sans", "serif": "serif", "monospace": "mono"}[families()[family].generic]
            self.fonts[generic if generic not in self.fonts else unused_name("display", self.fonts)] = family
        return next(name for name, used in self.fonts.items() if used == family)


def _style_stem(lettering: Lettering, user: Block, body: Lettering) -> str:
    if lettering == body:
        return "body"
    if user.role == "heading":
        return "title" if user.level == 1 else "heading" if user.level == 2 else "subheading"
    if user.role in ("button", "label", "link"):
        return user.role
    return "caption" if lettering.size < body.size else "lead" if lettering.size > body.size else "copy"
