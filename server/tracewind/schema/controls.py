"""Tell buttons and fields from other surfaces, and give every leaf its plain role."""

from tracewind.core.colour import COLOURFUL, Colour
from tracewind.core.schema import Role
from tracewind.schema.blocks import FLUSH, Block
from tracewind.schema.detected import BUTTON, FIELD
from tracewind.schema.underlined import asks_for_input

CONTROL_HEIGHTS = (24, 76)  # CSS pixels.
LOWEST_FIELD = 19  # As browsers draw one.
NARROWEST_FIELD, WIDEST_FIELD = 90, 800
TALLEST_TEXT_AREA = 260
FIELD_INSET = 64  # From a field's side to its text, an icon included.
LARGEST_ARROW = 16
ICON_GAP = 20  # Within a button.
WIDEST_BUTTON = 400
LABEL_GAP = 20
MUTED = 56  # The lightness between a placeholder and its field is less than this.


def name_leaves(block: Block, above: Block | None, ground: Colour) -> None:
    if block.role == "group":
        if block.text:
            block.role = "text"
        elif block.is_picture:
            block.role = "picture"
        elif _is_select(block):
            _make_field(block, above, "select")
            return
        elif block.surface and _is_field(block, above, ground):
            _make_field(block, above, "text-area" if block.box.height > CONTROL_HEIGHTS[1] else "field")
            return
        elif prompt := _prompt_beside_button(block):
            prompt.role = "field"
        elif block.is_shape:
            block.role = "rule" if block.is_rule and block.box.height <= 2 else "shape"
        elif block.surface and _is_button(block):
            block.role = "button"
    ground = block.surface.fill if block.surface else ground
    for index, child in enumerate(block.children):
        name_leaves(child, block.children[index - 1] if index and block.flow == "stack" else None, ground)
    if is_compact(block) and len(block.children) == 1 and not block.children[0].surface:
        _take_text(block, block.children[0])
        block.role = block.role if block.role in ("button", "link") else "text"


def is_compact(block: Block) -> bool:
    """A surface that hugs one centred line, with perhaps an icon: a button, a badge or a tab."""
    if not block.surface or block.box.height > CONTROL_HEIGHTS[1] or block.role in ("page", "row"):
        return False
    if block.text:
        return block.role in ("button", "text", "link")
    content = block.content if block.children else None
    return (
        content is not None
        and len(block.texts) == 1
        and all(child.is_line or child.is_icon for child in block.children)
        and (block.flow == "row" or len(block.children) == 1)
        and content.width - sum(child.box.width for child in block.children) <= ICON_GAP * (len(block.children) - 1)
        and abs(content.centre_x - block.box.centre_x) <= 2 * FLUSH
        and abs(content.centre_y - block.box.centre_y) <= 2 * FLUSH
    )


def _take_text(block: Block, child: Block) -> None:
    block.text, block.line_height, block.children, block.flow = child.text, child.line_height, [], "stack"


def _is_button(block: Block) -> bool:
    if len(block.texts) != 1 or block.wraps or len(block.texts[0].words.split()) > 6 or block.surface is None:
        return False
    plain = all(child.is_line or child.is_icon for child in block.children)
    stands_out = block.surface.fill.chroma > COLOURFUL and block.flow == "row" and block.box.width <= WIDEST_BUTTON
    if plain and block.seen["button"] >= BUTTON:
        return True
    return CONTROL_HEIGHTS[0] <= block.box.height <= CONTROL_HEIGHTS[1] and (
        is_compact(block) or (plain and stands_out)
    )


def _is_label(block: Block | None, field: Block) -> bool:
    return (
        block is not None
        and block.is_line
        and not block.surface
        and abs(block.box.left - field.box.left) <= 2 * FLUSH
        and field.box.top - block.box.bottom <= LABEL_GAP
    )


def _is_field(block: Block, above: Block | None, ground: Colour) -> bool:
    surface, box, texts = block.surface, block.box, block.texts
    if surface is None or box.width < max(NARROWEST_FIELD, 1.5 * box.height) or surface.gradient:
        return False
    if (
        not (LOWEST_FIELD if all(surface.border) else CONTROL_HEIGHTS[0] + 4) <= box.height <= TALLEST_TEXT_AREA
        or len(texts) > 1
        or block.wraps
    ):
        return False
    if not all(child.is_line or child.is_icon for child in block.children) or surface.fill.chroma > COLOURFUL:
        return False
    outlined, labelled = all(surface.border), _is_label(above, block)
    prompts = bool(texts) and asks_for_input(texts[0].words)
    if block.seen["field"] >= FIELD and len(block.children) <= 3 and (prompts or not is_compact(block)):
        return bool(texts) or not block.children
    if not texts:
        return (outlined and (labelled or box.height <= CONTROL_HEIGHTS[1])) or (labelled and not block.children)
    text = texts[0]
    leads = text.left - box.left <= FIELD_INSET and box.right - text.right > text.left - box.left + 4 * FLUSH
    at_top = text.baselines[0] - box.top < CONTROL_HEIGHTS[1] * 0.6
    muted = abs(text.colour.lightness - surface.fill.lightness) < MUTED and text.colour.chroma < COLOURFUL
    lighter = surface.fill.lightness > ground.lightness + 2 and surface.fill.lightness > 85
    looks_typed = (
        (text.lettering.face.weight < 600 or (muted and lighter and not block.children[0].is_icon))
        and leads
        and at_top
        and (block.flow == "row" or len(block.children) == 1 or box.height > CONTROL_HEIGHTS[1])
    )
    return looks_typed and (
        text.words.lower().startswith("search")
        or (prompts and any(surface.border))
        or (muted and (outlined or labelled or lighter or prompts))
    )


def _prompt_beside_button(block: Block) -> Block | None:
    """A search box or a newsletter's, whose button lies in its frame."""
    if not block.surface or block.flow != "row" or block.box.height > CONTROL_HEIGHTS[1] or len(block.children) < 2:
        return None
    *before, button = block.children
    lines = [each for part in before for each in part.walk() if each.text]
    is_plain = not any(each.painted for part in before for each in part.walk())
    is_button = (button.painted or button.is_icon) and block.box.right - button.box.right <= ICON_GAP
    if is_plain and is_button and len(lines) == 1 and block.box.width <= WIDEST_FIELD:
        return lines[0] if asks_for_input(lines[0].texts[0].words) else None
    return None


def _is_select(block: Block) -> bool:
    """An outlined box with words at its left, and a small arrow far from them at its right."""
    if not block.surface or not all(block.border) or block.flow != "row" or len(block.children) != 2:
        return False
    words, arrow = block.children
    return (
        words.is_line
        and arrow.is_icon
        and CONTROL_HEIGHTS[0] <= block.box.height <= CONTROL_HEIGHTS[1]
        and arrow.box.width <= LARGEST_ARROW
        and (
            arrow.box.width > 1.25 * arrow.box.height or arrow.box.width < 0.8 * arrow.box.height < 0.8 * LARGEST_ARROW
        )
        and arrow.box.left - words.box.right > ICON_GAP >= block.box.right - arrow.box.right - FLUSH
    )


def _make_field(block: Block, above: Block | None, role: Role) -> None:
    if above and _is_label(above, block):
        above.role = "label"
    line = next((child for child in block.children if child.text), None)
    if line and len(block.children) > 1 and role == "field":  # An icon shares the frame with the input.
        for child in block.children:
            child.role = "field" if child is line else "picture"
        return
    block.role = role
    if line:
        _take_text(block, line)
    block.children, block.flow = [], "stack"
