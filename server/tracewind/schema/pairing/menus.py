"""Put the links that the phone design leaves out of its header behind the menu button that it shows."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from tracewind.core.geometry import Sides
from tracewind.core.schema import Layout, Node
from tracewind.schema.identity import new_id
from tracewind.schema.menus import FOLDED_GAP, FOLDED_PADDING, TALLEST_HEADER
from tracewind.schema.pairing.leaves import leaves_of
from tracewind.schema.pairing.view import View

LEAST_LINKS = 2
LARGEST_BUTTON = 100  # CSS pixels.
MENU_WORDS = {"menu", "bars", "list", "justify", "dehaze"}  # In the names of icons, or on the button.


@dataclass(frozen=True)
class Menu:
    bar: Node
    folded: tuple[Node, ...]  # Of its children.
    button: Node


def find_menu(desktop: View, shown: Container[str], extras: Sequence[Node]) -> Menu | None:
    """`shown` are the desktop's leaves that the phone has."""

    def is_left_out(node: Node) -> bool:
        return not any(leaf.id in shown for leaf in leaves_of(node))

    buttons = [each for each in extras if _may_open_a_menu(each)]
    menus = [
        node
        for node in desktop.schema.root.walk()
        if node.box.top < TALLEST_HEADER and _links(node) >= LEAST_LINKS and is_left_out(node) and not node.region
        if node.role in ("navigation", "list", "group") and any(each.region for each in desktop.ancestors(node))
    ]
    if not (buttons and menus):
        return None
    menu = max(menus, key=lambda node: (any(each.role == "navigation" for each in node.walk()), _links(node)))
    bar, button = desktop.parents[menu.id], max(buttons, key=lambda each: (_is_named_menu(each), each.box.left))
    folded = tuple(child for child in bar.children if _links(child) and is_left_out(child))
    return Menu(bar, folded, Node(id=new_id(button.id, 0), role="menu-button", box=button.box, children=(button,)))


def fold(node: Node, order: int) -> Node:
    """Opened, it takes a line of its own, below the rest of its bar."""
    opened = _as_column(node)
    seat = {"width": "fill", "share": None, "max_width": None, "grows": False, "place": "start", "order": order}
    narrow = replace(opened.narrow or node.layout, folds=True, margin=Sides(top=FOLDED_PADDING), **seat)  # type: ignore[arg-type]
    return opened.model_copy(update={"narrow": narrow})


def _as_column(node: Node) -> Node:
    if node.role in ("link", "button") or not _links(node):
        narrow = replace(node.layout, margin=Sides(), place="start")
        return node.model_copy(update={"narrow": None if narrow == node.layout else narrow})
    column = Layout(align="start", gap_y=FOLDED_GAP, padding=node.layout.padding, trims=node.layout.trims)
    return node.model_copy(update={"narrow": column, "children": tuple(map(_as_column, node.children))})


def _links(node: Node) -> int:
    return sum(each.role in ("link", "button") for each in node.walk())


def _is_named_menu(node: Node) -> bool:
    names = [word for each in node.walk() if each.icon for word in each.icon.name.split("-")]
    return not MENU_WORDS.isdisjoint([*names, *node.text.lower().split()])


def _may_open_a_menu(node: Node) -> bool:
    is_small = max(node.box.width, node.box.height) <= LARGEST_BUTTON and node.box.bottom <= TALLEST_HEADER
    return is_small and (_is_named_menu(node) or (not node.text and node.box.width < 2 * node.box.height))
