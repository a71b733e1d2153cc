"""Choose the padding at a frame's left and right."""

from tracewind.core import steps
from tracewind.core.geometry import Box
from tracewind.schema.blocks import FLUSH, Block
from tracewind.schema.rows import Snap
from tracewind.schema.seating import SLACK, Room, cell_gap, own_width

PAGE_GUTTER = 24  # CSS pixels at the sides of a band whose content is centred.
LARGEST_PADDING = 64  # Sideways. Content further in is centred or indented.
GRID_PADDINGS = (0, 12, 16, 24, 32)  # Tried in turn, since centred cells do not show their edges.


def side_paddings(block: Block, inner: Room, snap: Snap) -> tuple[int, int]:
    content = block.content
    before, after = content.left - inner.left, inner.right - content.right
    if not block.painted and before <= FLUSH and (after <= FLUSH or not _ends_flush(block)):
        return 0, 0
    if block.flow == "grid":
        for padding in GRID_PADDINGS:
            if cell_gap(block, Room(inner.left + padding, inner.width - 2 * padding)) is not None:
                return padding, padding
    centred = block.flow == "stack" and all(abs(child.box.centre_x - inner.centre) <= SLACK for child in block.children)
    spanned = any(child.box.width >= content.width - FLUSH and own_width(child) is None for child in block.children)
    contained = len(block.children) == 1 and block.children[0].boxed
    if centred and (min(before, after) > LARGEST_PADDING or contained or not spanned):
        padding = max(min(PAGE_GUTTER, steps.at_most(min(before, after) - 1)), 0)
        return padding, padding
    if block.flow == "stack" and any(_is_centred_text(child, inner, content) for child in block.children):
        before = after = min(before, after)  # Uneven padding would move it off centre.
    left = max(snap(before, "left"), 0)
    most = max(steps.at_most(inner.width - left - content.width + (0 if block.texts else 2)), 0)
    if abs(after - left) <= SLACK and left <= most + (0 if block.wraps else steps.UNIT):
        return left, left
    return left, most if _ends_flush(block) else min(left, most)


def _is_centred_text(block: Block, room: Room, content: Box) -> bool:
    inset = max(block.box.left - content.left, content.right - block.box.right)
    return block.text is not None and abs(block.box.centre_x - room.centre) <= FLUSH < inset


def _ends_flush(block: Block) -> bool:
    """Whether the content's right edge is a limit that something fills, rather than where some text happens to end."""
    right = block.content.right - FLUSH
    spans = (own_width(child) is None and not child.text and child.box.right >= right for child in block.children)
    return block.inner.right - block.content.right <= LARGEST_PADDING and (block.flow == "row" or any(spans))
