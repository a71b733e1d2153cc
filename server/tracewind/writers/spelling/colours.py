"""Choose among a project's colours: by how they look, and then by what their names say they are for."""

import re
from dataclasses import dataclass
from typing import Literal

from tracewind.core.bundled import stock_colours
from tracewind.core.colour import Colour
from tracewind.core.project_theme import ProjectTheme
from tracewind.core.schema import FIELDS, Node

Use = Literal["fill", "text", "border"]

# Colour distances. They allow for the measurement, and for its having been snapped to a stock colour.
SAME: dict[Use, float] = {"fill": 1.5, "border": 2.5, "text": 4.0}
HEX = re.compile(r"#[0-9a-f]{6}")
WORDS: dict[Use, set[str]] = {
    "text": {"foreground", "fg", "text", "ink", "content", "on"},
    "border": {"border", "line", "stroke", "divider", "outline", "input", "ring"},
    "fill": {"background", "bg", "surface", "canvas", "card", "popover", "panel", "paper"},
}
SPECIAL = {"sidebar": "sidebar", "popover": "dialog", "chart": None, "ring": None}  # With the role that they are for.
GROUNDS = ("background", "bg", "canvas")
# How well a name suits a place, the best first.
MEANT, USUAL, NEUTRAL, STOCK, UNMEANT = range(5)


@dataclass(frozen=True)
class Place:
    """Where a colour is used."""

    node: Node
    roles: frozenset[str]  # Of the node and all above it.
    ground: str = ""  # The project's name for the colour behind its text.


class Palette:
    def __init__(self, theme: ProjectTheme) -> None:
        self._own = {*theme.declared("color")} - {*stock_colours()} | {*theme.variables}
        named = {name: value for name, value in theme.scale("color").items() if name}
        earlier = [(name.removeprefix("--color-"), value) for name, value in theme.earlier.items()]
        pairs = [*named.items(), *(each for each in earlier if each[0] in named), *theme.variables.items()]
        self._colours = [(name, Colour.from_hex(str(value))) for name, value in pairs if HEX.fullmatch(str(value))]
        self._near: dict[tuple[Colour, Use], dict[str, float]] = {}

    def name(self, colour: Colour, usual: str, use: Use, place: Place) -> str | None:
        """A token's name or a variable's expression. `usual` is the page's own name for the colour."""
        near = self._alike(colour, use)

        def rank(name: str) -> tuple[float, ...]:
            return _suitability(name, use, place) if name in self._own else STOCK, name != usual, near[name], len(name)

        # Another of Tailwind's shades is no better than an exact value, so it must not show at all.
        names = [name for name in near if name in self._own or name == usual or near[name] <= SAME[use] / 2]
        return min(names, key=rank, default=None)

    def suitability(self, fill: Colour, node: Node) -> float:
        """Of the project's best name for the node's fill. Less is better."""
        place, names = Place(node, frozenset()), self._own & self._alike(fill, "fill").keys()
        return min([STOCK, *(_suitability(name, "fill", place) for name in names)])

    def _alike(self, colour: Colour, use: Use) -> dict[str, float]:
        if (colour, use) not in self._near:
            distances = sorted(((colour.distance(each), name) for name, each in self._colours), reverse=True)
            self._near[colour, use] = {name: distance for distance, name in distances if distance <= SAME[use]}
        return dict(reversed(self._near[colour, use].items()))


def bare(name: str) -> str:
    """Of a variable's expression too."""
    return name.rpartition("--")[2].rstrip(")").removeprefix("color-")


def _suitability(name: str, use: Use, place: Place) -> float:
    name = bare(name)
    words = name.split("-")
    meant_for = next((each for each, telling in WORDS.items() if telling & {*words}), None)
    if words[0] in SPECIAL and SPECIAL[words[0]] not in place.roles:
        return UNMEANT + 1
    if meant_for not in (None, use):
        return UNMEANT
    if use == "text" and meant_for:
        return _as_text(words, bare(place.ground))
    if words[0] in SPECIAL:
        return MEANT
    if use == "border" and meant_for:
        return MEANT if (name == "input") == (place.node.role in FIELDS) else USUAL
    return _as_fill(name, place.node) if use == "fill" else NEUTRAL - (name == "primary") / 2


def _as_text(words: list[str], ground: str) -> float:
    """`primary-foreground` is for text on `primary`, and in another scheme it would not show elsewhere."""
    on = "-".join(word for word in words if word not in WORDS["text"])
    if on == ground or (not on and ground in GROUNDS):
        return MEANT if on != "muted" else USUAL + 0.5
    is_paired = words[-1] in ("foreground", "fg", "content") or words[0] == "on"
    return UNMEANT if on and on != "muted" and is_paired else USUAL


def _as_fill(name: str, node: Node) -> float:
    is_control = node.role in ("button", "link", "checkbox", "radio", "switch")
    is_card = bool(node.children and (node.paint.radius or node.paint.shadow or all(node.paint.border)))
    wanted = ("primary", "secondary") if is_control else ("card",) if is_card else ("muted",)
    if name in wanted:
        return MEANT
    return USUAL if name in (*GROUNDS, "primary") else NEUTRAL + (name == "card") / 2
