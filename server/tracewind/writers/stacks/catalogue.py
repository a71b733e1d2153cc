"""Find an icon in the catalogue by its drawing, or by the letters of its name."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tracewind.core.icons import Icon, catalogue, catalogue_line, icon_at
from tracewind.core.page import Element

STROKE = "stroke-width"


@lru_cache(maxsize=1024)
def drawn_icon(svg: Element) -> Icon | None:
    """The icon that this element is, whatever its classes and the width of its lines."""
    shapes = [(each.tag, each.attributes) for each in svg.children if isinstance(each, Element)]
    if not shapes or not all(isinstance(value, str) for _, attributes in shapes for _, value in attributes):
        return None
    for icon in _with_shapes(shapes):
        painted = {each for each in icon.element.attributes if each[0] != STROKE}
        if icon.element.children == svg.children and painted <= set(svg.attributes):
            return icon
    return None


def aliases(icon: Icon) -> Iterator[Icon]:
    """The same drawing under each of its names, in every set."""
    return (each for each in _with_shapes(icon.shapes) if each.element == icon.element)


def icons_spelled(icon_set: str, letters: str) -> Iterator[Icon]:
    """Wherever the name has its hyphens."""
    name = "-?".join(map(re.escape, letters))
    return (icon_at(found.start()) for found in re.finditer(rf'\["{icon_set}","{name}",'.encode(), catalogue()))


def _with_shapes(shapes: Sequence[object]) -> Iterator[Icon]:
    ending, at = b"," + catalogue_line(*shapes).removesuffix(b"\n") + b"]\n", 0
    while (at := catalogue().find(ending, at + 1)) >= 0:
        yield icon_at(catalogue().rfind(b"\n", 0, at) + 1)
