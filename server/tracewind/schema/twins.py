"""Cards with the same parts are arranged alike, though the length of their words may suggest other cuts."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from tracewind.schema.blocks import FLUSH, Block, bounds, group, spread


def arrange_twins_alike(blocks: list[Block]) -> None:
    sizes: dict[tuple[int, int], list[Block]] = {}
    for card in blocks:
        if card.painted and len(card.children) > 1 and not card.told and card.flow != "table":
            own = round(card.box.width), round(card.box.height)
            size = next((each for each in sizes if max(map(spread, zip(each, own, strict=True))) <= FLUSH), own)
            sizes.setdefault(size, []).append(card)
    for cards in sizes.values():
        counts = Counter(card.signature for card in cards)
        model = max(cards, key=lambda card: counts[card.signature])
        for card in cards:
            if card.signature != model.signature and (twins := _twins(model, card)):
                children = [_copied(child, twins) for child in model.children]
                if _is_sound(Block(bounds(children), children, model.flow)):
                    card.children, card.flow = children, model.flow


def _parts(block: Block) -> Iterator[Block]:
    for child in block.children:
        yield from _parts(child) if child.children and not (child.framed or child.told) else [child]


def _twins(model: Block, card: Block) -> dict[Block, Block] | None:
    """For each part of the model, the one of the same kind at the same height, from left to right."""
    ours, waiting = (sorted(_parts(each), key=lambda part: part.box.left) for each in (model, card))
    twins = {}
    for part in ours:
        level = part.box.centre_y - model.box.top + card.box.top
        alike = (each for each in waiting if bool(each.text) == bool(part.text))
        if not (twin := next((each for each in alike if abs(each.box.centre_y - level) <= FLUSH), None)):
            return None
        waiting.remove(twin)
        twins[part] = twin
    return None if waiting else twins


def _copied(block: Block, twins: dict[Block, Block]) -> Block:
    return twins.get(block) or group([_copied(child, twins) for child in block.children], block.flow)


def _is_sound(block: Block) -> bool:
    """No two of its parts overlap along its flow."""
    start, end = (1, 3) if block.flow == "stack" else (0, 2)
    in_order = all(before.box[end] <= after.box[start] + 1 for before, after in pairwise(block.children))
    return in_order and all(child.framed or _is_sound(child) for child in block.children)
