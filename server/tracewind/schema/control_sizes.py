"""Pad and size buttons, badges and fields. Each function returns the height that the block will have."""

from dataclasses import replace

from tracewind.core import steps
from tracewind.core.geometry import Sides
from tracewind.schema.blocks import Block
from tracewind.schema.seating import SLACK, Room, own_width, side_padding

FILLED_PADDING = 16  # CSS pixels at the sides of a button whose width does not come from its text.
EMPTY_PADDING = Sides(8, 12, 8, 12)  # Of a field with no text to measure by.


def size_compact(block: Block, room: Room, content: float) -> float:
    """`content` is the height of what it holds."""
    padding = side_padding(block)
    borders = block.box.height - block.inner.height
    upper = max(steps.nearest((block.inner.height - content) / 2), 0)
    height, least = content + 2 * upper + borders, None
    if abs(height - block.box.height) > 2 and steps.nearest(block.box.height) >= content + borders:
        height = least = steps.nearest(block.box.height)
        upper = max(steps.at_most((height - borders - content) / 2), 0)
    natural = own_width(block)
    hugs = natural is not None and natural <= room.width <= block.box.width + SLACK
    padding = padding if hugs else min(padding, FILLED_PADDING, max(steps.at_most(padding - 3), 0))
    block.layout = replace(
        block.layout, padding=Sides(upper, padding, upper, padding), min_height=least, text_align="center"
    )
    if block.children or least:
        block.layout = replace(block.layout, flow="row", align="center", justify="center", text_align="start")
    return height


def size_field(block: Block) -> float:
    if not block.surface:  # It shares its frame with an icon.
        block.layout = replace(block.layout, width=block.layout.width or (None if block.layout.grows else "fill"))
        return block.line_height
    height = steps.nearest(block.box.height)
    side = max(steps.nearest(block.text.left - block.inner.left), 0) if block.text else EMPTY_PADDING.left
    upper = EMPTY_PADDING.top if block.role == "text-area" else 0
    if block.text and block.role == "text-area":
        upper = max(steps.nearest(block.text.box(block.line_height).top - block.inner.top), 0)
    width = block.layout.width or (None if block.layout.grows or block.layout.share else "fill")
    block.layout = replace(block.layout, height=height, padding=Sides(upper, side, upper, side), width=width)
    return height
