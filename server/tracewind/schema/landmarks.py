"""Say which sections are the page's header, navigation, sidebar and footer, and what is its main content."""

from tracewind.schema.blocks import FLUSH, Block, bounds
from tracewind.schema.detected import REGION
from tracewind.schema.menus import TALLEST_HEADER
from tracewind.schema.roles import is_short

WIDEST_SIDEBAR = 420  # CSS pixels.
TALLEST_FOOTER = 700
TALLEST_UNSIGNED_FOOTER = 450
SIGNATURES = ("©", "copyright", "rights reserved")
AROUND_MAIN = ("header", "navigation", "sidebar", "footer")


def name_landmarks(root: Block) -> None:
    page = root.box
    sections = [block for block in root.walk() if block.section and block.role == "group" and block.children]
    for block in sections:
        box = block.box
        at_side = min(box.left - page.left, page.right - box.right) <= FLUSH
        narrow = box.width <= min(WIDEST_SIDEBAR, page.width / 3)
        is_bar = len(sections) > 1 and (
            (box.bottom <= page.top + TALLEST_HEADER and not block.wraps)
            or (block is sections[0] and block.seen["header"] >= REGION)
        )
        is_column = at_side and box.height > max(1.5 * box.width, 0.3 * page.height)
        if narrow and (is_column or block.seen["sidebar"] >= REGION):
            block.role = "sidebar"
        elif is_bar and all(other.role != "header" for other in sections):
            block.role = "header"
        else:
            block.role = "navigation" if is_bar and len(block.texts) >= 3 else "section"
    ends = [
        block for block in sections if block.role == "section" and block.box.bottom >= page.bottom - TALLEST_HEADER / 2
    ]
    if ends and len(sections) > 1 and (ends[-1].seen["footer"] >= REGION or _is_footer(ends[-1])):
        ends[-1].role = "footer"
    _wrap_main(root)


def _is_footer(block: Block) -> bool:
    words = " ".join(text.words for text in block.texts).lower()
    short = sum(map(is_short, block.texts)) >= 0.7 * len(block.texts)
    if (block.box.height > TALLEST_FOOTER and not short) or any(each.role == "table" for each in block.walk()):
        return False
    return any(mark in words for mark in SIGNATURES) or (short and block.box.height < TALLEST_UNSIGNED_FOOTER)


def _wrap_main(holder: Block) -> None:
    """The children between the header and the footer, or the one beside the sidebar."""
    inner = [child for child in holder.children if child.role not in AROUND_MAIN]
    if len(inner) == 1 and not inner[0].section and inner[0].children:
        if any(each.role in AROUND_MAIN for each in inner[0].walk()):
            _wrap_main(inner[0])
        else:
            inner[0].role = "main"
    elif len(inner) == 1 and inner[0].role == "section":
        inner[0].role = "main"
    elif inner and holder.flow == "stack":
        start, end = holder.children.index(inner[0]), holder.children.index(inner[-1]) + 1
        if end - start == len(inner):
            holder.children[start:end] = [Block(bounds(inner), inner, role="main")]
    elif inner:
        widest = max(inner, key=lambda child: child.box.width)
        if any(each.role in AROUND_MAIN for each in widest.walk()):
            _wrap_main(widest)
        elif widest.children:
            widest.role = "main"
