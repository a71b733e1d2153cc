"""Divide the page into sections, and give unpainted content the boxes that a developer would draw around it."""

from itertools import groupby, pairwise

from tracewind.core import steps
from tracewind.core.geometry import Box
from tracewind.core.sequences import flatten, split
from tracewind.schema.blocks import FLUSH, Block, bounds, boxed, group

SECTION_GAP = 56  # CSS pixels of blank that end a section.
SHORTEST_SECTION = 130  # Less than this before a gap is a heading for what follows.
TALLEST_BAR = 130  # A header or footer.
TALL = 0.6  # Of the page, for a block that holds sections instead of being one.
TALLEST_SECTION = 1100
CONTAINER_INSET = 40  # Content further than this from a band's sides lies in a centred container.
NARROWEST_BAND = 700


def divide(root: Block) -> None:
    _pad_around_bleeds(root)
    _mark_sections(root, root.box)
    _add_containers([block for block in root.walk() if _wants_container(block, root.box)])


def frame_section(root: Block, *, is_band: bool) -> None:
    """Makes the root of a scene that shows one section into that section."""
    root.section, root.boxed = True, True
    _pad_around_bleeds(root)
    if (
        len(root.children) == 1
        and (only := root.children[0]).framed
        and only.children
        and only.box.holds(root.box, FLUSH)
    ):
        root.surface = only.surface or root.surface
        root.picture, root.divider = only.picture, only.divider
        root.children, root.flow, root.columns = only.children, only.flow, only.columns
    _add_containers([root] if is_band and _wants_container(root, root.box) else [])


def _add_containers(bands: list[Block]) -> None:
    """Bands whose content is inset alike get the very same container, and so do those whose content is centred."""
    insets = [_inset(band) for band in bands]
    common = max(sorted(insets), key=lambda inset: sum(abs(other - inset) <= 2 * FLUSH for other in insets), default=0)
    for band, inset in zip(bands, insets, strict=True):
        if inset > common and _is_centred(band):
            inset = common
        inset = min(other for other in insets if abs(other - inset) <= 2 * FLUSH)
        _contain(band, (band.box.width - steps.at_least(band.box.width - 2 * inset - 2.5)) / 2)


def _is_centred(block: Block) -> bool:
    return block.flow == "stack" and all(
        abs(each.box.centre_x - block.box.centre_x) <= FLUSH for each in block.children
    )


def _bleeds(child: Block, parent: Block) -> bool:
    own, room = child.box, parent.inner
    if parent.flow == "stack":
        return own.left <= room.left + FLUSH and own.right >= room.right - FLUSH
    touches = own.left <= room.left + FLUSH or own.right >= room.right - FLUSH
    solid = child.framed or child.is_picture
    return solid and touches and own.top <= room.top + FLUSH and own.height >= min(0.95 * room.height, 600)


def _pad_around_bleeds(block: Block) -> None:
    """When a photo or a band reaches its parent's edges, its siblings need a padded box of their own."""
    if block.role == "page" and block.flow == "grid":
        block.wrap_children()
    if block.framed and block.flow in ("stack", "row") and block.role not in ("row", "cell", "header-cell"):
        bleeding = [_bleeds(child, block) for child in block.children]
        if block.role == "page" and block.flow == "row" and not any(bleeding):
            block.wrap_children()
            bleeding = [False]
        if block.children and (block.role == "page" or (any(bleeding) and not all(bleeding))):
            block.children = _boxed_between(block, bleeding)
    for child in block.children:
        tiled = any(each.painted or (each.is_picture and not each.is_icon) for each in child.children)
        if block.framed and block.flow == "stack" and child.flow == "row" and tiled and _bleeds(child, block):
            child.boxed = True
        _pad_around_bleeds(child)


def _boxed_between(block: Block, bleeding: list[bool]) -> list[Block]:
    runs = [
        (bleeds, [child for child, _ in run])
        for bleeds, run in groupby(zip(block.children, bleeding, strict=True), lambda pair: pair[1])
    ]
    start, end = (1, 3) if block.flow == "stack" else (0, 2)
    result: list[Block] = []
    for index, (bleeds, run) in enumerate(runs):
        if bleeds:
            last = result[-1] if result else None
            if last and last.boxed and not last.divider and run[0].is_rule and last.box.bottom <= run[0].box.top + 1:
                last.box, last.divider = last.box._replace(bottom=run[0].box.bottom), run[0].surface
                run = run[1:]
            result += run
            continue
        edges = list(block.inner)
        if index:
            edges[start] = min(bounds(runs[index - 1][1])[end], bounds(run)[start])
        if index + 1 < len(runs):
            edges[end] = max(bounds(runs[index + 1][1])[start], bounds(run)[end])
        result.append(boxed(run if block.flow == "stack" else [group(run, "row")], Box(*edges)))
    return result


def _mark_sections(block: Block, page: Box) -> None:
    """The block holds the whole page, or most of it."""
    if block.flow == "stack":
        parts = [_parted(child, page) if child.boxed and child.flow == "stack" else [child] for child in block.children]
        block.children = flatten(parts)
        if block.role != "page" and not any(child.boxed or _bleeds(child, block) for child in block.children):
            parts = _at_wide_gaps(block.children, page)
            block.children = [group(part) for part in parts] if len(parts) > 1 else block.children
    content = block.content if block.children else block.box
    for child in block.children:
        tall = child.box.height > TALL * page.height and child.box.width > 0.45 * page.width
        beside = child.flow == "row" and any(each.box.height > TALL * page.height for each in child.children)
        layered = child.flow == "stack" and any(each.boxed or _bleeds(each, child) for each in child.children)
        large = child.box.height > TALLEST_SECTION
        if (
            tall
            and child.children
            and child.flow in ("stack", "row")
            and not child.children[0].repeated
            and ((large and (beside or child.flow == "stack")) or (layered and block.flow == "row"))
            and not any(each.text for each in child.children if len(_at_wide_gaps(child.children, page)) == 1)
        ):
            _mark_sections(child, page)
        elif not (child.is_rule or child.is_upright_rule):
            # Its box becomes a fact, so that it can be planned again alone.
            if child.children and not child.framed:
                child.boxed = True
                if block.flow == "stack":
                    child.box = child.box._replace(left=content.left, right=content.right)
            child.section = True


def _at_wide_gaps(blocks: list[Block], page: Box) -> list[list[Block]]:
    breaks = []
    top = blocks[0].box.top
    for above, below in pairwise(blocks):
        gap = below.box.top - above.box.bottom
        is_bar = above is blocks[0] and above.flow == "row" and above.box.bottom < page.top + TALLEST_BAR
        is_foot = below is blocks[-1] and below.box.top > page.bottom - TALLEST_BAR and gap > SECTION_GAP / 2
        headed = above.text is not None and not below.text and above.box.bottom - top < 2 * SHORTEST_SECTION
        ends = gap >= SECTION_GAP / (1 + below.opens) and above.box.bottom - top >= SHORTEST_SECTION and not headed
        breaks.append(gap >= 0 and (ends or is_bar or is_foot))
        top = below.box.top if breaks[-1] else top
    parts = split(blocks, breaks)
    tail = bounds(parts[-1])
    if len(parts) > 1 and tail.height < SHORTEST_SECTION and tail.top < page.bottom - TALLEST_BAR:
        parts[-2:] = [parts[-2] + parts[-1]]  # A last button or note belongs to what it follows.
    return parts


def _parted(block: Block, page: Box) -> list[Block]:
    parts = _at_wide_gaps(block.children, page)
    if len(parts) == 1:
        return [block]
    seams = [round((bounds(above).bottom + bounds(below).top) / 2) for above, below in pairwise(parts)]
    edges = zip([block.box.top, *seams], [*seams, block.box.bottom], strict=True)
    result = [
        boxed(part, block.box._replace(top=top, bottom=bottom))
        for part, (top, bottom) in zip(parts, edges, strict=True)
    ]
    result[-1].divider = block.divider
    return result


def _inset(band: Block) -> float:
    return min(band.content.left - band.box.left, band.box.right - band.content.right)


def _wants_container(block: Block, page: Box) -> bool:
    if not (block.framed and block.children and block.box.width >= max(page.width - FLUSH, NARROWEST_BAND)):
        return False
    self_sufficient = len(block.children) == 1 or all(each.text or not each.wraps for each in block.children)
    return _inset(block) > CONTAINER_INSET and not (_is_centred(block) and self_sufficient)


def _contain(band: Block, inset: float) -> None:
    container = band.wrap_children()
    container.box = container.box._replace(left=band.box.left + inset, right=band.box.right - inset)
    container.boxed = True
