"""Say what each block is for: landmark, heading, list, link, button or field."""

from statistics import median

from tracewind.core.colour import WHITE, Colour
from tracewind.core.scene import Text
from tracewind.schema.blocks import FLUSH, Block

CONTROL_HEIGHTS = (24, 76)  # CSS pixels.
NARROWEST_FIELD = 90
TALLEST_TEXT_AREA = 260
FIELD_INSET = 64  # From a field's side to its text, an icon included.
ICON_GAP = 20  # Within a button.
WIDEST_BUTTON = 400
LARGEST_BODY = 20
LEAST_PEERS = 3
LABEL_GAP = 20
MUTED = 56  # The lightness between a placeholder and its field is less than this.
COLOURFUL = 28  # Chroma.
HEADING_SIZE = 1.17  # Of the body text's.
LONGEST_HEADING = 20  # Words.
LONGEST_LINK = 4
TALLEST_HEADER = 160
ARROWS = ("→", "\u203a", "»", ">")


def body_size(root: Block) -> float:
    return min(median([text.lettering.size for text in root.texts for _ in text.words.split()] or [16]), LARGEST_BODY)


def assign_roles(root: Block, usual_size: float) -> None:
    _name_leaves(root, None, WHITE)
    _name_texts(root, usual_size, menu=False)
    _level_headings(root)
    for block in list(root.walk()):
        if (
            (block.section or block.role == "group")
            and block.children
            and all(child.repeated for child in block.children)
        ):
            (block if block.role == "group" else block.wrap_children()).role = "list"
    _name_menus(root)


def _name_menus(block: Block) -> None:
    if block.role in ("header", "sidebar") or (block.role == "group" and not block.section and _is_top_bar(block)):
        _name_menu(block)
    elif block.role != "navigation":
        for child in block.children:
            _name_menus(child)


def _is_top_bar(block: Block) -> bool:
    return (
        block.flow == "row" and block.box.bottom <= TALLEST_HEADER * 0.75 and len(block.texts) >= 3 and not block.wraps
    )


def _is_link_columns(block: Block) -> bool:
    """Columns of nothing but short lines, as in a footer."""
    columns = [
        child for child in block.children if child.flow == "stack" and len(child.texts) > 1 and not child.painted
    ]
    listed = [
        each for each in columns if all(map(is_short, each.texts)) and not any(part.picture for part in each.walk())
    ]
    return (
        block.flow != "stack"
        and len(listed) >= 3
        and all(each.texts[-1].lettering == each.texts[-2].lettering for each in listed)
    )


def _name_menu(landmark: Block) -> None:
    """The smallest group with nearly all of a header's or sidebar's links is its navigation."""

    def links(block: Block) -> int:
        return sum(each.role == "link" for each in block.walk())

    least = max(links(landmark) - 2, 3)
    menus = [each for each in landmark.walk() if links(each) >= least and each.role in ("group", "list", landmark.role)]
    if not menus:
        return
    menu = menus[-1]
    if menu.role == "list":
        menu.wrap_children().role = "list"
    elif menu.role != "group":
        menu = menu.wrap_children()
    menu.role = "navigation"


def _name_leaves(block: Block, above: Block | None, ground: Colour) -> None:
    if block.role == "group":
        if block.text:
            block.role = "text"
        elif block.is_picture:
            block.role = "picture"
        elif block.surface and _is_field(block, above, ground):
            _make_field(block, above)
            return
        elif block.is_shape:
            block.role = "rule" if block.is_rule and block.box.height <= 2 else "shape"
        elif block.surface and _is_button(block):
            block.role = "button"
    ground = block.surface.fill if block.surface else ground
    for index, child in enumerate(block.children):
        _name_leaves(child, block.children[index - 1] if index and block.flow == "stack" else None, ground)
    if is_compact(block) and len(block.children) == 1 and not block.children[0].surface:
        _take_text(block, block.children[0])
        block.role = "button" if block.role == "button" else "text"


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
    if not CONTROL_HEIGHTS[0] + 4 <= box.height <= TALLEST_TEXT_AREA or len(texts) > 1 or block.wraps:
        return False
    if not all(child.is_line or child.is_icon for child in block.children) or surface.fill.chroma > COLOURFUL:
        return False
    outlined, labelled = all(surface.border), _is_label(above, block)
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
    return looks_typed and (text.words.lower().startswith("search") or (muted and (outlined or labelled or lighter)))


def _make_field(block: Block, above: Block | None) -> None:
    if above and _is_label(above, block):
        above.role = "label"
    tall = block.box.height > CONTROL_HEIGHTS[1]
    line = next((child for child in block.children if child.text), None)
    if line and len(block.children) > 1 and not tall:  # An icon shares the frame with the input.
        for child in block.children:
            child.role = "field" if child is line else "picture"
        return
    block.role = "text-area" if tall else "field"
    if line:
        _take_text(block, line)
    block.children, block.flow = [], "stack"


def is_short(text: Text) -> bool:
    return len(text.baselines) == 1 and len(text.words.split()) <= LONGEST_LINK and any(map(str.isalpha, text.words))


def _name_texts(block: Block, body_size: float, *, menu: bool, below: Block | None = None) -> None:
    if block.role in ("button", "table"):
        return
    menu = (
        menu
        or _is_top_bar(block)
        or _is_link_columns(block)
        or block.role in ("header", "navigation", "sidebar", "footer")
    )
    if block.role == "text" and block.text and not block.surface:
        text = block.text
        underlined = all(span.underline for span in text.spans)
        is_large = text.lettering.size >= HEADING_SIZE * body_size and block.box.top > TALLEST_HEADER / 2
        if menu and is_short(text) and not (is_large or _heads(text, below) or "©" in text.words):
            block.role = "link"
        elif _is_heading(text, below, body_size):
            block.role = "heading"
        elif (
            underlined
            or text.words.endswith(ARROWS)
            or (
                text.colour.chroma > COLOURFUL
                and len(text.baselines) == 1
                and len(text.words.split()) <= 6
                and text.words[0].isalpha()
                and not text.words.isupper()
            )
        ):
            block.role = "link"
    for index, child in enumerate(block.children):
        following = block.children[index + 1] if block.flow == "stack" and index + 1 < len(block.children) else below
        _name_texts(child, body_size, menu=menu, below=following if block.flow == "stack" or not index else None)


def _heads(text: Text, below: Block | None) -> bool:
    """Whether it stands out from the text under it."""
    following = below.texts[0] if below and below.texts else None
    if following is None:
        return False
    ours, theirs = text.lettering, following.lettering
    bolder = ours.face.weight >= max(theirs.face.weight + 200, 600) and ours.size >= 0.85 * theirs.size
    return bolder or ours.size >= 1.12 * theirs.size or (text.words.isupper() and not following.words.isupper())


def _is_heading(text: Text, below: Block | None, body_size: float) -> bool:
    count = len(text.words.split())
    if count > LONGEST_HEADING or sum(map(str.isalpha, text.words)) < 0.4 * len(text.words):
        return False
    bold, ratio = text.lettering.face.weight >= 600, text.lettering.size / body_size
    if ratio < 0.85:
        return False
    if ratio >= 1.5 or (ratio >= HEADING_SIZE and bold):
        return bold or ratio >= 2 or count <= 8
    return (bold or ratio >= HEADING_SIZE) and count <= 10 and _heads(text, below)


def _level_headings(root: Block) -> None:
    """The largest is the page's title. Each other lies one level under the last larger one in its section."""
    headings = [block for block in root.walk() if block.role == "heading"]
    title = max(headings, key=lambda heading: heading.texts[0].lettering.size, default=None)
    if title and sum(each.signature == title.signature for each in headings) >= LEAST_PEERS:
        title = None  # One card's title is not the page's.
    for section in [block for block in root.walk() if block.section] or [root]:
        above: list[float] = []
        for heading in (block for block in section.walk() if block.role == "heading"):
            size = heading.texts[0].lettering.size
            above = [] if heading is title else [*(larger for larger in above if larger > size + 0.5), size]
            heading.level = min(len(above) + 1, 6)
