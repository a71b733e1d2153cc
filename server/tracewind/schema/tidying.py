"""Say once what was measured many times: an indent that siblings share, and the spacing of a list's items."""

from dataclasses import replace

from tracewind.core import steps
from tracewind.core.geometry import Sides
from tracewind.core.schema import Layout, Trim
from tracewind.core.sequences import commonest
from tracewind.schema.blocks import Block

ALIKE = 4  # CSS pixels that a length may change for the sake of its peers.
LEAST_SHARING = 3
MOSTLY = 0.6


def tidy(block: Block) -> None:
    for child in block.children:
        tidy(child)
    if block.flow == "stack":
        _share_indent(block)
    items = [child for child in block.children if child.repeated or block.flow == "grid"]
    if block.role == "list" and len(items) > 2 and all(item.divider for item in items[:-1]):
        _divide_alike(items)
    shapes: dict[tuple[tuple[str, int], ...], list[Block]] = {}
    for item in items:
        shapes.setdefault(tuple((each.role, len(each.children)) for each in item.walk()), []).append(item)
    for alike in shapes.values():
        for peers in zip(*(item.walk() for item in alike), strict=True):
            _space_alike(peers, across=block.flow != "stack")


def _share_indent(block: Block) -> None:
    """It becomes the parent's padding, out of which the few others reach."""
    indents = [child.layout.margin.left for child in block.children]
    usual = commonest(indents or [0])
    if (
        usual <= 0
        or indents.count(usual) < max(LEAST_SHARING, MOSTLY * len(indents))
        or block.marker
        or block.role == "page"
    ):
        return
    if any(child.layout.place != "start" or child.layout.width == "fill" or child.section for child in block.children):
        return
    padding = block.layout.padding
    block.layout = replace(block.layout, padding=padding._replace(left=padding.left + usual))
    for child, indent in zip(block.children, indents, strict=True):
        child.layout = replace(child.layout, margin=child.layout.margin._replace(left=steps.nearest(indent - usual)))


def _divide_alike(items: list[Block]) -> None:
    first, usual, last = items[0].layout.padding, items[1].layout.padding, items[-1].layout.padding
    if (first.top and abs(first.top - usual.top) > ALIKE) or (last.bottom and abs(last.bottom - usual.bottom) > ALIKE):
        return
    wanted: dict[Trim, bool] = {
        "first-padding": usual.top > 0 == first.top,
        "last-border": not items[-1].divider,
        "last-padding": usual.bottom > 0 == last.bottom,
    }
    items[0].layout = replace(items[0].layout, padding=first._replace(top=usual.top))
    items[-1].layout = replace(items[-1].layout, padding=last._replace(bottom=usual.bottom))
    for item in items:
        item.divider = items[0].divider
        item.layout = replace(item.layout, trims=tuple(trim for trim, needed in wanted.items() if needed))


def _space_alike(peers: tuple[Block, ...], *, across: bool) -> None:
    """`across` says that they stand side by side, so that changes of height do not add up."""
    usual = commonest(each.layout for each in peers)
    for each in peers:
        if _differs_little(each, usual, across=across):
            each.layout = usual


def _differs_little(block: Block, usual: Layout, *, across: bool) -> bool:
    own = block.layout

    def near(ours: Sides, theirs: Sides) -> bool:
        top, right, bottom, left = (first - second for first, second in zip(ours, theirs, strict=True))
        return max(map(abs, (top, right, bottom, left))) <= ALIKE and (across or top + bottom == 0)

    spaced = replace(own, margin=usual.margin, padding=usual.padding, gap_x=usual.gap_x)
    if block.text and not block.surface and _wraps_alike(block, usual):
        spaced = replace(
            spaced,
            max_width=usual.max_width,
            place=usual.place,
            line_height=own.line_height if block.wraps else usual.line_height,
        )
    narrower = sum(usual.padding[1::2]) + sum(usual.margin[1::2]) > sum(own.padding[1::2]) + sum(own.margin[1::2])
    if narrower and block.wraps:
        return False  # Its lines could break elsewhere.
    same_height = abs((own.line_height or 0) - (usual.line_height or 0)) <= ALIKE * across
    gaps = own.gap_x == usual.gap_x or usual.justify == "between" or 0 < own.gap_x - usual.gap_x <= ALIKE
    return (
        spaced == usual and same_height and gaps and near(own.margin, usual.margin) and near(own.padding, usual.padding)
    )


def _wraps_alike(block: Block, usual: Layout) -> bool:
    text = block.texts[0]
    return usual.max_width == block.layout.max_width or (
        usual.max_width is not None and text.lines_at(usual.max_width) == len(text.baselines)
    )
