"""The button that opens a folded menu. It is a disclosure, so it needs no script and works by keyboard."""

from collections.abc import Iterable, Sequence

from tracewind.core.page import Element
from tracewind.core.schema import Node, Schema, TextDefaults
from tracewind.writers.box_classes import Classes

OPEN_IN_PAGE = "max-{}:group-has-[.peer[open]]/page"
BARS = Element(
    "svg",
    ("size-6",),
    (("viewBox", "0 0 24 24"), ("stroke", "currentColor"), ("stroke-width", "2"), ("aria-hidden", "true")),
    (Element("path", attributes=(("d", "M3 6h18M3 12h18M3 18h18"),)),),
)


def has_menu_button(nodes: Iterable[Node]) -> bool:
    """One that a phone design shows."""
    return any(node.role == "menu-button" for node in nodes)


def with_menu_classes(classes: Classes, node: Node, parent: Node | None, schema: Schema) -> Classes:
    """A menu that is not its button's sibling, such as a sidebar, learns through the page that it is open."""

    def is_afar(menu: Node, holder: Node) -> bool:
        folds = bool(menu.narrow and menu.narrow.folds)
        return folds and not has_menu_button(holder.children) and has_menu_button(schema.root.walk())

    if node.role == "menu-button":
        return classes | {"position": "peer"}
    if parent and is_afar(node, parent):
        return classes | {"unfolded": classes["unfolded"].replace("peer-open", OPEN_IN_PAGE.format(schema.breakpoint))}
    if node.role == "page" and any(is_afar(child, each) for each in node.walk() for child in each.children):
        return classes | {"position": "group/page"}
    return classes


def menu_summary(shown: Sequence[Element]) -> Element:
    return Element("summary", ("block", "cursor-pointer"), (("aria-label", "Menu"),), tuple(shown))


def menu_button(menu: Node, inherited: TextDefaults, schema: Schema) -> Element:
    links = (part for link in menu.walk() if link.role == "link" for part in link.walk() if part.runs)
    colour = next((part.main_run.colour for part in links), inherited.colour)
    summary = Element("summary", ("block", "cursor-pointer", "p-2"), (("aria-label", "Menu"),), (BARS,))
    classes = ("peer", "ml-auto", *[f"text-{colour}"] * (colour != inherited.colour), f"{schema.breakpoint}:hidden")
    return Element("details", classes, children=(summary,))
