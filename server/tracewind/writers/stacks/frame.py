"""What a page's own file holds: everything around its sections."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tracewind.core.page import Element
from tracewind.writers.stacks.tree import Import, Tag

HEIGHT = re.compile(r"(min-h|h|aspect)-.*")
OWN_CONTEXT = {"flex", "grid"}


@dataclass(frozen=True)
class Frame:
    name: str
    title: str
    root: Tag
    stylesheets: Sequence[Path]
    fonts: Sequence[Import]  # Of Next.js.
    is_route: bool


def in_place_of_body(body: Element, prefix: str) -> Element:
    """A body's background covers the window and the margins at its ends. A div's needs classes for that."""
    classes = [name.removeprefix(prefix) for name in body.classes]
    has_margin = _has_margin(body, 0, "t", prefix) or _has_margin(body, -1, "b", prefix)
    added = {
        "flow-root": has_margin and OWN_CONTEXT.isdisjoint(classes),
        "min-h-screen": not any(map(HEIGHT.fullmatch, classes)),
    }
    return replace(body, tag="div", classes=(*(prefix + name for name in added if added[name]), *body.classes))


def _has_margin(element: Element, end: int, side: str, prefix: str) -> bool:
    """Whether one at that end may reach through it."""
    child = element.children[end] if element.children else None
    if not isinstance(child, Element):
        return False
    names = [name.rpartition(":")[2].removeprefix(prefix) for name in child.classes]
    if any(re.match(rf"m[y{side}]?-", name) for name in names):
        return True
    return not any(re.match(rf"p[y{side}]?-", name) for name in names) and _has_margin(child, end, side, prefix)
