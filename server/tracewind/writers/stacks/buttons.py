"""Tell a button's look, which its component holds, from the classes that place it."""

import re
from collections.abc import Collection

from tracewind.core.bundled import stock_colours
from tracewind.core.colour import Colour
from tracewind.writers.stacks.names import pascal
from tracewind.writers.stacks.tree import Tag

MOST_PARTS = 4  # Elements. A link with more is a card.
SKIN = re.compile(r"(rounded|border|bg|from|via|to|shadow|p[xytrbl]?)(-.*)?")
# Only what is surely a colour: a theme's text sizes are spelt alike, and vary with what a button inherits.
TEXT_COLOUR = re.compile(r"text-(white|black|[a-z]+-\d{2,3}|\[#.*|.*foreground|(brand|ink|inverse|muted|primary).*)")
STATE = re.compile(r"(hover|focus|focus-visible|active):.*")
# A link that is only padded, or only ruled off, is a menu's item.
SURFACE = re.compile(r"bg-.*|border(-\d)?")
PADDING = re.compile(r"px?-([\d.]+)")
FILL = re.compile(r"bg-(?:\[(#[0-9a-f]{6})\]|(?:\(--|\[var\(--)?(?:color-)?([a-z]+)).*")


def look_of(tag: Tag) -> str | None:
    """The tag's name and the classes of its look, if it is a button."""
    classes = [name for name in tag.classes if isinstance(name, str)]
    parts = list(tag.walk())
    has_words = any(not isinstance(child, Tag) for part in parts for child in part.children)
    if tag.name not in ("a", "button") or classes != list(tag.classes) or len(parts) > MOST_PARTS or not has_words:
        return None
    if not any(map(SURFACE.fullmatch, classes)) or not _padding(classes) or "hover:underline" in classes:
        return None
    return " ".join([str(tag.name), *(name for name in classes if _is_of_look(name))])


def button_names(look: str, others: Collection[str]) -> list[str]:
    """Wishes, the best first. A second size of one colour is told from the first."""
    tag, *classes = look.split()
    name = pascal(_colour(classes), "button")
    sizes = [_padding(each.split()) for each in others if _colour(each.split()) == _colour(classes)]
    wishes = [name]
    if sizes and _padding(classes) != sizes[0]:
        wishes.append(("Large" if _padding(classes) > sizes[0] else "Small") + name)
    return [*wishes, pascal(_colour(classes), "form" if tag == "button" else "link", "button")]


def _is_of_look(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in (SKIN, TEXT_COLOUR, STATE))


def _colour(classes: list[str]) -> str:
    fill = next((found[2] or _hue(found[1]) for found in map(FILL.fullmatch, classes) if found), None)
    if fill in (None, "white") and any(name.startswith("border") for name in classes):
        return "outline"
    return "gradient" if fill in ("linear", "gradient") else fill or "solid"


def _hue(value: str) -> str:
    """Of the nearest stock colour."""
    colour, stock = Colour.from_hex(value), stock_colours()
    return min(stock, key=lambda name: colour.distance(Colour(*stock[name]))).partition("-")[0]


def _padding(classes: list[str]) -> float:
    return next((float(found[1]) for found in map(PADDING.fullmatch, classes) if found), 0)
