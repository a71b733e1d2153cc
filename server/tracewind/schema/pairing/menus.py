"""Put the links that the phone design leaves out of its header behind the menu button that it shows."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from tracewind.core.schema import Node
from tracewind.schema.identity import new_id
from tracewind.schema.menus import TALLEST_HEADER
from tracewind.schema.pairing.leaves import leaves_of
from tracewind.schema.pairing.unseen import links_in
from tracewind.schema.pairing.view import View

LEAST_LINKS = 2
LARGEST_BUTTON = 100  # CSS pixels.
HOLDERS = ("navigation", "list", "group")
MENU_WORDS = {"menu", "bars", "list", "justify", "dehaze"}  # In the names of icons, or on the button.


@dataclass(frozen=True)
class Menu:
    bar: Node | None  # Their parent, which takes the button too. None where the button stands elsewhere.
    folded: tuple[Node, ...]
    button: Node


def find_menu(desktop: View, shown: Container[str], extras: Sequence[Node], given_up: Container[str]) -> Menu | None:
    """`shown` are the desktop's leaves that the phone has. A button is `given_up` if it does not fit the bar."""

    def is_left_out(node: Node) -> bool:
        return not any(leaf.id in shown for leaf in leaves_of(node))

    buttons = [each for each in extras if _may_open_a_menu(each)]
    menus = [
        node
        for node in desktop.schema.root.walk()
        if node.box.top < TALLEST_HEADER and links_in(node) >= LEAST_LINKS and is_left_out(node)
        if node.role == "sidebar" or (node.role in HOLDERS and any(each.region for each in desktop.ancestors(node)))
    ]
    if not (buttons and menus):
        return None
    menu = max(menus, key=lambda node: (any(each.role == "navigation" for each in node.walk()), links_in(node)))
    bar, icon = desktop.parents[menu.id], max(buttons, key=lambda each: (_is_named_menu(each), each.box.left))
    button = Node(id=new_id(icon.id, 0), role="menu-button", box=icon.box, children=(icon,))
    if menu.box.height > TALLEST_HEADER or button.id in given_up:
        return Menu(None, (menu,), button)
    return Menu(bar, tuple(child for child in bar.children if links_in(child) and is_left_out(child)), button)


def _is_named_menu(node: Node) -> bool:
    names = [word for each in node.walk() if each.icon for word in each.icon.name.split("-")]
    return not MENU_WORDS.isdisjoint([*names, *node.text.lower().split()])


def _may_open_a_menu(node: Node) -> bool:
    is_small = max(node.box.width, node.box.height) <= LARGEST_BUTTON and node.box.bottom <= TALLEST_HEADER
    return is_small and (_is_named_menu(node) or (not node.text and node.box.width < 2 * node.box.height))
