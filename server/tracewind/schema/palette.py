"""Name the page's few colours for their use."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

from tracewind.core.bundled import stock_colours
from tracewind.core.colour import COLOURFUL, WHITE, Colour
from tracewind.core.schema import TOGGLES
from tracewind.schema.blocks import Block
from tracewind.schema.naming import graded_name

Use = Literal["fill", "text", "border", "icon"]

# Colour distances that do not show. Large areas show the least, and thin lines the most.
INVISIBLE: dict[Use, float] = {"fill": 0.9, "text": 2.6, "border": 2.0, "icon": 4.0}
NEAR_WHITE = 5  # Distance. Compression tints white text on a colour, and nobody sets it in off-white.
INK_CONTRAST = 62  # Lightness, from the page's ground.
GRADES = (("dark", "deep", "darkest"), ("light", "soft", "pale"))
HUES = ((15, "danger"), (70, "warning"), (170, "success"), (205, "info"), (335, "accent"), (360, "danger"))


class Palette:
    """`known` colours keep their names and values; others are added only where none of them will do."""

    def __init__(self, root: Block, known: Mapping[str, str]) -> None:
        self.colours = {name: Colour.from_hex(value) for name, value in known.items()}
        self._names: dict[tuple[Colour, Use], str] = {}
        self._stock = {name: Colour(*channels) for name, channels in stock_colours().items()}
        self._ground = root.surface.fill if root.surface else WHITE
        weights: Counter[tuple[Colour, Use]] = Counter()
        for colour, use, weight in _uses(root):
            weights[colour, use] += round(weight)
        self._lettered = [colour for colour, use in weights if use == "text"]
        # Fills come first because they are measured exactly; text then borrows their colours.
        for colour, use in sorted(weights, key=lambda key: (key[1] != "fill", key[1] == "icon", -weights[key])):
            self._names[colour, use] = self._name(colour, use)

    def name(self, colour: Colour, use: Use) -> str:
        return self._names[colour, use]

    def _name(self, colour: Colour, use: Use) -> str:
        wanted = WHITE if use in ("text", "icon") and colour.distance(WHITE) < NEAR_WHITE else colour
        for known in (self.colours, self._stock):
            distance, name = min(((each.distance(wanted), name) for name, each in known.items()), default=(100, ""))
            if distance <= INVISIBLE[use]:
                self.colours.setdefault(name, known[name])
                return name
        taken = {name: each.lightness for name, each in self.colours.items()}
        name = graded_name(self._stem(colour, use), colour.lightness, taken, GRADES)
        self.colours[name] = colour
        return name

    def _stem(self, colour: Colour, use: Use) -> str:
        contrast = abs(colour.lightness - self._ground.lightness)
        lettered = any(colour.distance(each) <= INVISIBLE["text"] for each in self._lettered)
        if lettered and contrast > INK_CONTRAST and (colour.chroma < COLOURFUL or contrast > 75):
            return "ink"
        if colour.chroma >= COLOURFUL:
            brand = self.colours.get("brand")
            if brand is None or abs(brand.hue - colour.hue) < 12:
                return "brand"
            return next(name for limit, name in HUES if colour.hue <= limit)
        if use == "border":
            return "line"
        if use in ("text", "icon"):
            return "muted" if contrast > 40 else "subtle" if contrast > 18 else "inverse"
        return "canvas" if colour == self._ground else "surface" if contrast < 30 else "panel"


def _uses(root: Block) -> Iterator[tuple[Colour, Use, float]]:
    for block in root.walk():
        if block.picture and block.picture.toggle and block.role in TOGGLES:
            if block.picture.toggle.checked or block.role == "switch":
                yield block.picture.toggle.colour, "fill", 1
        elif surface := block.surface or (block.picture and block.picture.badge):
            yield surface.fill, "border" if block.role == "rule" else "fill", surface.box.area
            if surface.gradient:
                yield from ((stop, "fill", 1) for stop in (surface.gradient.end, surface.gradient.via) if stop)
            if surface.border_colour:
                yield surface.border_colour, "border", 1
        if block.picture and block.picture.symbol and block.role not in TOGGLES:
            yield block.picture.symbol.colour, "icon", 1
        if rule := block.divider or block.bar:
            yield rule.fill, "border", 1
        for span in block.text.spans if block.text else ():
            yield span.colour, "text", len(span.text)
