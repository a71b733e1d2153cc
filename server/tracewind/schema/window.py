"""Fit the page to the window: a screen fills it, and a phone's design keeps a phone's width."""

from dataclasses import replace

from tracewind.core import steps
from tracewind.schema.blocks import FLUSH, Block

LEAST_SURROUND = 40  # CSS pixels above and below a card that is centred in the window.
TALLEST_SCREEN = 1100
NARROWEST_PAGE = 320  # A narrower design is a crop of one component.


def fit_window(root: Block) -> None:
    if root.box.width < steps.BREAKPOINTS["md"]:
        limit = min(width for width in steps.CONTAINERS.values() if width >= root.box.width)
        root.layout = replace(
            root.layout, max_width=limit, place="center" if root.box.width >= NARROWEST_PAGE else "start"
        )
    elif root.flow == "row" and any(child.role == "sidebar" for child in root.children):
        _fill_beside_sidebar(root)
    elif len(root.children) == 1 and _is_centred_card(root.children[0]):
        root.children[0].layout = replace(root.children[0].layout, fills_window=True, justify="center")


def _fill_beside_sidebar(root: Block) -> None:
    root.layout = replace(root.layout, fills_window=True)
    for column in root.children:
        if column.role == "sidebar" and column.painted and root.layout.align:  # It ended with the window.
            column.layout = replace(column.layout, fills_window=True, min_height=None, sticks=True)
        main = next((child for child in column.children if child.role == "main" and child.painted), None)
        if (
            main
            and column.flow == "stack"
            and column.box.holds(root.box._replace(left=column.box.left, right=column.box.right), FLUSH)
        ):
            column.layout = replace(column.layout, fills_window=True)
            main.layout = replace(main.layout, grows=True)


def _is_centred_card(section: Block) -> bool:
    if not section.children or section.flow != "stack" or section.box.height > TALLEST_SCREEN:
        return False
    above, below = section.content.top - section.box.top, section.box.bottom - section.content.bottom
    return min(above, below) >= LEAST_SURROUND and abs(above - below) <= 2 * FLUSH
