"""Find a header's or a sidebar's navigation, and fold it away in a narrow window."""

from dataclasses import replace

from tracewind.core.geometry import NO_SIDES, Sides
from tracewind.schema.blocks import Block, bounds, group

TALLEST_HEADER = 160  # CSS pixels.
LEAST_LINKS = 3
LEAST_FOLDED = 4  # Links. Fewer simply wrap.
FOLDED_GAP = 12  # CSS pixels.
FOLDED_PADDING = 16


def is_top_bar(block: Block) -> bool:
    return (
        block.flow == "row" and block.box.bottom <= TALLEST_HEADER * 0.75 and len(block.texts) >= 3 and not block.wraps
    )


def name_menus(block: Block) -> None:
    if block.role in ("header", "sidebar") or (block.role == "group" and not block.section and is_top_bar(block)):
        _name_menu(block)
    elif block.role != "navigation":
        for child in block.children:
            name_menus(child)


def _links(block: Block) -> int:
    return sum(each.role == "link" for each in block.walk())


def _name_menu(landmark: Block) -> None:
    """The smallest group with nearly all of a header's or sidebar's links is its navigation."""
    least = max(_links(landmark) - 2, LEAST_LINKS)
    menus = [
        each for each in landmark.walk() if _links(each) >= least and each.role in ("group", "list", landmark.role)
    ]
    if not menus:
        return
    menu = menus[-1]
    if menu.flow == "grid" and menu.role == "group":
        menu.role = "navigation"
        return
    brand, *entries = menu.children
    if menu.role != "list" and len(entries) > 1 and _is_brand(brand, entries, landmark):
        menu.children = [brand, Block(bounds(entries), entries, menu.flow, role="navigation")]
    elif menu.role == "list":
        menu.wrap_children().role = "list"
        menu.role = "navigation"
    else:
        (menu if menu.role == "group" else menu.wrap_children()).role = "navigation"


def _is_brand(first: Block, entries: list[Block], landmark: Block) -> bool:
    """A logo, or a name that is set apart from the menu's entries."""
    if not _links(first):
        return True
    sizes = [text.lettering.size for entry in entries for text in entry.texts]
    at_top = first.box.top - landmark.box.top < TALLEST_HEADER / 3
    return (
        at_top and _links(first) == 1 and any(text.lettering.size > 1.1 * max(sizes, default=0) for text in first.texts)
    )


def gather_sidebar(root: Block) -> None:
    """All but its brand folds away, so it is one block."""
    for sidebar in (block for block in root.walk() if block.role == "sidebar"):
        if (
            len(sidebar.children) == 1
            and not (only := sidebar.children[0]).framed
            and only.role == "group"
            and only.flow == "stack"
        ):
            sidebar.children = only.children or [only]
        brand, *rest = sidebar.children
        if sidebar.flow == "stack" and _folds(sidebar):
            sidebar.children = [brand, group(rest)] if rest and _links(brand) <= 1 else [group(sidebar.children)]


def _folds(sidebar: Block) -> bool:
    return _links(sidebar) > LEAST_FOLDED and not sidebar.wraps


def fold_menus(root: Block) -> None:
    for block in root.walk():
        if block.role == "sidebar" and block.flow == "stack" and _folds(block):
            _fold(block, block.children[-1:])
            narrow = block.narrow or block.layout
            sides = max(narrow.padding.left, narrow.padding.right)
            block.narrow = replace(
                narrow, min_height=None, padding=Sides(*(min(narrow.padding.top, FOLDED_PADDING), sides) * 2)
            )
            brand = block.children[0]
            own = brand.narrow or brand.layout
            if not own.folds and (own.margin != NO_SIDES or own.place != "start"):
                brand.narrow = replace(own, margin=NO_SIDES, place="start")
        elif block.role == "navigation" and block.box.bottom <= TALLEST_HEADER and _links(block) >= LEAST_FOLDED:
            _fold_bar(root.path(block))


def _fold_bar(path: list[Block]) -> None:
    """Beside a logo, where the bar does not fit a phone in one line."""
    if any(each.role == "sidebar" or (each.narrow and each.narrow.folds) for each in path):
        return
    for bar, part in zip(path[-2::-1], path[::-1], strict=False):
        if bar.flow != "row" or bar.box.height > TALLEST_HEADER or part is bar.children[0]:
            continue
        if bar.narrow and (bar.narrow.wraps or bar.narrow.flow == "stack"):
            _fold(bar, bar.children[bar.children.index(part) :])
            for row in path[-1].walk():
                if row.flow == "row" and row.narrow and row.narrow.wraps:
                    row.narrow = replace(
                        row.narrow, flow="stack", wraps=False, align="start", justify="start", gap_x=0, gap_y=FOLDED_GAP
                    )
        return


def _fold(bar: Block, folded: list[Block]) -> None:
    bar.narrow = replace(
        bar.narrow or bar.layout,
        flow="row",
        wraps=True,
        align="center",
        justify="start",
        gap_x=FOLDED_GAP,
        gap_y=FOLDED_GAP,
    )
    for block in folded:
        narrow = block.narrow or block.layout
        block.narrow = replace(
            narrow, folds=True, width="fill", grows=False, share=None, place="start", margin=NO_SIDES
        )
