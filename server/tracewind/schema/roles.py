"""Say what each block is for: heading, list, menu or link."""

from collections.abc import Hashable
from itertools import pairwise
from statistics import median

from tracewind.core.colour import COLOURFUL, WHITE
from tracewind.core.scene import Text
from tracewind.core.sequences import commonest
from tracewind.schema.blocks import Block
from tracewind.schema.controls import name_leaves
from tracewind.schema.cuts import gaps_across
from tracewind.schema.detected import follow_detections
from tracewind.schema.forms import name_forms, name_side_labels, name_toggles
from tracewind.schema.icon_links import name_icon_links
from tracewind.schema.labels import LABEL_GAP
from tracewind.schema.menus import TALLEST_HEADER, gather_sidebar, is_top_bar, name_menus
from tracewind.schema.wording import is_link_row

LARGEST_BODY = 20  # CSS pixels.
LEAST_PEERS = 3  # Headings that are set alike.
HEADING_SIZE = 1.17  # Of the body text's.
LONGEST_HEADING = 20  # Words.
WIDEST_PAGE_LINK = 64  # CSS pixels.
LONGEST_LINK = 4
ARROWS = ("→", "\u203a", "»", ">")


def body_size(root: Block) -> float:
    return min(median([text.lettering.size for text in root.texts for _ in text.words.split()] or [16]), LARGEST_BODY)


def assign_roles(root: Block, usual_size: float) -> None:
    name_leaves(root, None, WHITE)
    _name_texts(root, usual_size, menu=False)
    follow_detections(root, usual_size)
    _name_as_peers(root)
    for block in list(root.walk()):
        if (
            (block.section or block.role == "group")
            and block.children
            and all(child.repeated for child in block.children)
        ):
            (block if block.role == "group" and not block.picture else block.wrap_children()).role = "list"
    name_menus(root)
    name_side_labels(root)
    name_toggles(root)
    name_forms(root)
    _widen_links(root)
    name_icon_links(root)
    _level_headings(root)
    gather_sidebar(root)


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


def _is_pagination(block: Block) -> bool:
    numbers = [int(text.words) for text in block.texts if text.words.isdecimal()] if block.flow == "row" else []
    is_run = len(numbers) >= LEAST_PEERS and all(after == before + 1 for before, after in pairwise(numbers))
    return is_run and block.box.height <= TALLEST_HEADER / 2 and block.box.width <= len(block.texts) * WIDEST_PAGE_LINK


def _name_as_peers(block: Block) -> None:
    """Like parts of like siblings have one role: that of most of them."""
    for child in block.children:
        _name_as_peers(child)
    kinds: dict[Hashable, list[list[Block]]] = {}
    for child in block.children if block.flow != "table" else ():
        parts = [each for each in child.walk() if each.text and not each.surface]
        if child.repeated or block.flow == "grid":
            kinds.setdefault(tuple(each.signature for each in parts), []).append(parts)
    for items in kinds.values():
        for peers in zip(*items, strict=True):
            roles = [each.role for each in peers]
            usual = commonest(roles)
            if {*roles} <= {"text", "link", "heading"} and 2 * roles.count(usual) > len(roles):
                for each in peers:
                    each.role = usual


def _widen_links(block: Block) -> None:
    """An icon beside a link is a part of it."""
    words = [child for child in block.children if not child.is_icon]
    if (
        block.role == "group"
        and block.flow == "row"
        and not block.section
        and [each.role for each in words] == ["link"]
        and words[0].text
        and len(block.children) <= 3
    ):
        gaps = gaps_across([[child] for child in block.children])
        if gaps and gaps[0] <= LABEL_GAP:
            block.role, words[0].role = "link", "text"
            return
    for child in block.children:
        _widen_links(child)


def is_short(text: Text) -> bool:
    return len(text.baselines) == 1 and len(text.words.split()) <= LONGEST_LINK and any(map(str.isalpha, text.words))


def _name_texts(block: Block, body_size: float, *, menu: bool, below: Block | None = None) -> None:
    if block.role in ("button", "link", "table"):
        return
    menu = (
        menu
        or is_top_bar(block)
        or _is_link_columns(block)
        or block.role in ("header", "navigation", "sidebar", "footer")
    )
    if block.role == "text" and block.text and not block.surface and not is_link_row(block.text.words):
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
    if _is_pagination(block):
        for child in (each for each in block.children if each.text and each.role == "text"):
            child.role = "link"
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
