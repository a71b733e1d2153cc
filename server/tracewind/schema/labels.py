"""Tie an icon to its label and a portrait to its card, so that no cut can part them."""

from tracewind.schema.blocks import Block, group

LABEL_GAP = 28  # CSS pixels.
ICON_HEIGHT = 1.9  # Em: a taller picture stands beside several lines.
STRADDLES = 0.2  # Of the picture.
LEVEL = 0.3  # Em between their middles.


def with_labels_tied(blocks: list[Block]) -> list[Block]:
    lines = [block for block in blocks if block.is_line]
    if len(lines) < 2:
        return blocks
    pairs: dict[Block, Block] = {}
    for icon in (block for block in blocks if block.is_icon):
        level = [line for line in lines if _is_level(icon, line) and icon.box.overlap_x(line.box) > -LABEL_GAP]
        nearest = max(level, key=lambda line: icon.box.overlap_x(line.box), default=None)
        if nearest and nearest not in pairs and nearest.box.left >= icon.box.right - 1:
            tied = group([icon, nearest], "row")
            if not any(other.box.share_in(tied.box.grown(-2)) for other in blocks if other not in tied.children):
                pairs[nearest] = tied
    icons = {tied.children[0] for tied in pairs.values()}
    return [pairs.get(block, block) for block in blocks if block not in icons]


def _is_level(icon: Block, line: Block) -> bool:
    size = line.texts[0].lettering.size
    return icon.box.height <= ICON_HEIGHT * size and abs(icon.box.centre_y - line.box.centre_y) <= LEVEL * size + 1


def with_portraits_tied(blocks: list[Block]) -> list[Block]:
    """A picture that straddles a card's upper edge belongs to that card."""
    pairs = {
        card: picture
        for picture in blocks if picture.is_picture
        for card in blocks if card.surface and card.children and picture.box.share_in(card.box) > STRADDLES
        and card.box.left < picture.box.left < picture.box.right < card.box.right and picture.box.top < card.box.top
    }  # fmt: skip
    return [group([pairs[each], each]) if each in pairs else each for each in blocks if each not in pairs.values()]
