"""The font, weight and slant that a source's classes give each of its texts."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from tracewind.align.markup import Tag
from tracewind.core import steps

WEIGHTS = {f"font-{name}": weight for weight, name in steps.WEIGHTS.items()}
SLANTS = {"italic": True, "not-italic": False}
# What Tailwind's base styles leave as browsers have it.
TAG_CLASSES = {"b": "font-bold", "strong": "font-bold", "th": "font-bold"} | dict.fromkeys(
    ("address", "cite", "em", "i"), "italic"
)
UNSHOWN_TAGS = {"head", "script", "style", "title"}

Value = TypeVar("Value")


class Look(NamedTuple):
    font: str  # The name in its class, such as "sans".
    weight: int
    italic: bool


def texts_by_look(roots: Sequence[Tag], fonts: Collection[str]) -> dict[Look, str]:
    """A text has several looks if variants, such as `hover:`, give it more."""
    font_classes = {f"font-{name}": name for name in fonts}

    def visit(tag: Tag, families: set[str], weights: set[int], slants: set[bool]) -> Iterator[tuple[Look, str]]:
        classes = [TAG_CLASSES.get(tag.name, ""), *(name.strip("!") for name in tag.get("class").split())]
        inherited = (
            _set(font_classes, classes, families),
            _set(WEIGHTS, classes, weights),
            _set(SLANTS, classes, slants),
        )
        if words := "".join(text.words for text in tag.texts if not text.is_comment):
            yield from ((Look(*look), words) for look in product(*inherited))
        for child in tag.children:
            if child.name not in UNSHOWN_TAGS:
                yield from visit(child, *inherited)

    texts: dict[Look, str] = defaultdict(str)
    for root in roots:
        for look, words in visit(root, {"sans"}, {400}, {False}):
            texts[look] += words
    return texts


def _set(values: Mapping[str, Value], classes: Sequence[str], inherited: set[Value]) -> set[Value]:
    always = [values[name] for name in classes if name in values]
    variants = (name.rpartition(":")[2] for name in classes if ":" in name)
    return (set(always[-1:]) or inherited) | {values[name] for name in variants if name in values}
