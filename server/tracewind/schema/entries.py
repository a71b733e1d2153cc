"""Give a menu's entries the box of its highlighted one, which alone shows how they are all padded."""

from dataclasses import replace
from itertools import pairwise

from tracewind.core.geometry import Box
from tracewind.schema.blocks import FLUSH, Block, bounds, spread
from tracewind.schema.controls import CONTROL_HEIGHTS

LEAST_ENTRIES = 3
LONGEST_ENTRY = 5  # Words.


def find_entries(block: Block) -> None:
    for child in block.children:
        find_entries(child)
    if block.flow not in ("stack", "row") or block.told or block.scrolls or block.role in ("row", "cell"):
        return
    for chosen in [child for child in block.children if _is_highlighted(child)]:
        at = block.children.index(chosen)
        before = _boxes(chosen, block.children[:at][::-1], down=block.flow == "stack")
        after = _boxes(chosen, block.children[at + 1 :], down=block.flow == "stack")
        boxes = [*before[::-1], chosen.box, *after]
        if len(boxes) < LEAST_ENTRIES or spread(_gap(*pair) for pair in pairwise(boxes)) > FLUSH:
            continue
        run = slice(at - len(before), at + len(after) + 1)
        entries = [_entry(each, box, chosen) for each, box in zip(block.children[run], boxes, strict=True)]
        is_all = len(entries) == len(block.children)
        block.children[run] = entries if is_all else [Block(bounds(entries), entries, block.flow)]
        if not block.framed:
            block.box = block.content


def _is_highlighted(block: Block) -> bool:
    return (
        block.surface is not None
        and not (block.picture or any(block.border))
        and CONTROL_HEIGHTS[0] <= block.box.height <= CONTROL_HEIGHTS[1]
        and _is_label(block)
    )


def _is_label(block: Block) -> bool:
    """A few words, with perhaps an icon before them or an arrow after."""
    parts = block.children or [block]
    return (
        (len(parts) == 1 or block.flow == "row")
        and len(block.texts) == 1
        and len(block.texts[0].words.split()) <= LONGEST_ENTRY
        and all(part.is_line or part.is_icon for part in parts)
    )


def _boxes(chosen: Block, neighbours: list[Block], *, down: bool) -> list[Box]:
    """For as many of the neighbours, from the nearest on, as are spaced and set like it."""
    boxes, own = [chosen.box], chosen.texts[0]
    for each in neighbours:
        if each.framed or not _is_label(each) or abs(each.texts[0].lettering.size - own.lettering.size) > 1:
            break
        text = each.texts[0]
        if down:
            box, miss = chosen.box.moved(0, round(text.baselines[0] - own.baselines[0])), text.left - own.left
        else:
            padding = (chosen.box.width - chosen.content.width) / 2
            box = chosen.box._replace(left=each.box.left - padding, right=each.box.right + padding)
            miss = text.baselines[0] - own.baselines[0]
        gaps = [_gap(*pair) for pair in pairwise([*boxes, box])]
        if abs(miss) > FLUSH or not box.holds(each.box) or not -1 <= gaps[-1] < box.height or spread(gaps) > FLUSH:
            break
        boxes.append(box)
    return boxes[1:]


def _gap(first: Box, second: Box) -> float:
    return -min(first.overlap_x(second), first.overlap_y(second))


def _entry(block: Block, box: Box, chosen: Block) -> Block:
    assert chosen.surface
    if block is not chosen:
        surface = replace(chosen.surface, box=box)
        block = Block(box, block.children or [block], block.flow, surface=surface, unlit=True)
    block.role, block.repeated, block.current = "link", True, block is chosen
    return block
