"""Decide which blobs, shapes and words make one picture, and which words stay live on top of one."""

from statistics import median

from tracewind.core.corrections import Corrections
from tracewind.core.geometry import Box, hull
from tracewind.core.progress import Progress
from tracewind.core.scene import Surface
from tracewind.scene.shapes.artefacts import drop_artefacts, trim_ripples
from tracewind.scene.shapes.charts import take_bars, take_charts
from tracewind.scene.shapes.chips import recover_chips
from tracewind.scene.shapes.detected import join_detected, part_detected, recover_detected
from tracewind.scene.shapes.markers import take_markers
from tracewind.scene.shapes.neighbours import Neighbours
from tracewind.scene.shapes.outlines import outline_cards
from tracewind.scene.shapes.parts import LARGEST_ICON, WIDE, Parts
from tracewind.scene.shapes.patterns import join_patterns
from tracewind.scene.shapes.seams import meet_at_corners, side_by_side
from tracewind.scene.shapes.surfaces import colour_behind, host_of
from tracewind.scene.shapes.unread import take_unread
from tracewind.scene.text.faces import letters
from tracewind.scene.text.lines import Line
from tracewind.scene.text.logos import find_logos

LARGEST_BADGE = 150  # CSS pixels. A wordless shape up to this size with something drawn on it is one picture.
FILLS_SURFACE = 0.12  # A picture this large, on a surface with no words, brings its own background.
NEAR = 0.12  # Of the smaller one's size: loose parts of one drawing lie this close.
FURTHEST = 26  # CSS pixels, however large they are.
MINIATURE = 0.72  # Of the page's usual text size: smaller text belongs to a screenshot.
CLEAR = 0.8  # Likeness of a line that could be live text.
IN_PAGE_FONT = 0.88
LIVE_LETTERS = 10
FAINT_GROWTH = 3  # In area: the most that a drawing gains from its pale parts.


def sort_parts(parts: Parts, corrections: Corrections, progress: Progress, *, whole_page: bool) -> None:
    spared = [parts.take_out(box) for box in corrections.boxes("read")]
    for box in corrections.boxes("ignore"):
        for each in (parts, *spared):
            each.take_out(box)
    kept = [_drawn_in(box, [parts, *spared]) for box in corrections.boxes("picture")]
    _take_logos(parts, find_logos(parts.lines, parts.page.top, whole_page=whole_page))
    for step in (
        *(
            join_patterns,
            take_markers,
            recover_chips,
            outline_cards,
            drop_artefacts,
            join_detected,
            take_unread,
            _take_screenshots,
            take_bars,
            _merge,
        ),
        *(_take_pale_parts, _take_wordless_surfaces, _merge),
        *(take_charts, _take_textures, _settle_words, _merge, _drop_covered, part_detected, trim_ripples),
        *(recover_detected, _part_backdrops),
    ):
        progress.check()
        step(parts)
    parts.boxes = meet_at_corners(parts.boxes)
    for each in spared:
        _merge(each)
        parts.put_back(each)
    parts.boxes += [box.rounded().clipped(parts.page) for box in kept]


def _drawn_in(area: Box, layers: list[Parts]) -> Box:
    """Removes what lies in the area, and returns its box: a loosely drawn area's margin would crowd the layout."""
    taken = [each.take_out(area) for each in layers]
    drawn = [box for each in taken for box in (*each.boxes, *(shape.box for shape in (*each.surfaces, *each.rules)))]
    is_cut = any(box.share_in(area) for each in layers for box in each.boxes)  # From a larger picture.
    return hull(drawn).clipped(area) if drawn and not is_cut else area


def _take_logos(parts: Parts, logos: list[Line]) -> None:
    for line in logos:
        near = -line.lettering.size / 2
        marks = [box for box in parts.boxes if box.overlap_y(line.ink) > 0 and box.overlap_x(line.ink) > near]
        parts.join(marks, [line])


def _take_screenshots(parts: Parts) -> None:
    """A panel whose text is all far smaller than the page's is a picture of an interface."""
    usual = parts.usual_size
    for surface in parts.surfaces:
        sizes = [line.lettering.size for line in parts.words_in(surface.box) for _ in line.words]
        small = sizes and median(sizes) < min(MINIATURE * usual, 10.5) and max(sizes) < 1.3 * usual
        if small and surface.box.width < WIDE * parts.page.width and surface.box.height > LARGEST_ICON:
            parts.bake(parts.words_in(surface.box))
            parts.boxes.append(surface.box.grown(min(surface.shadow, 6)).clipped(parts.page))


def _merge(parts: Parts) -> None:
    """Until no two pictures overlap, or lie as close as the parts of one drawing do."""

    def together(first: Box, second: Box) -> bool:
        gap = -min(first.overlap_x(second), first.overlap_y(second))
        small, large = sorted((first, second), key=lambda box: box.area)
        if gap < -2 or small.share_in(large) > 0.5:
            return (gap < -8 or small.share_in(large) > 0.2) and not parts.lies_above(small, large)
        sizes = [max(box.width, box.height) for box in (small, large)]
        if gap > NEAR * sizes[0] + 0.04 * sizes[1] + 2 or parts.is_photo(first) or parts.is_photo(second):
            return False
        alike = abs(first.width - second.width) <= 2 and abs(first.height - second.height) <= 2 and sizes[0] > 20
        own_words = {*parts.words_in(first, 0), *parts.words_in(second, 0)}
        same_host = host_of(first, parts.surfaces) is host_of(second, parts.surfaces)
        return not alike and same_host and len(parts.words_in(hull([first, second]), 0)) <= len(own_words)

    merged = Neighbours(FURTHEST)
    for box in sorted(parts.boxes, key=lambda box: -box.area):
        while other := next((each for each in merged.near(box) if together(each, box)), None):
            merged.remove(other)
            box = hull([box, other])
        merged.add(box)
    parts.boxes = merged.boxes


def _take_pale_parts(parts: Parts) -> None:
    for index, box in enumerate(parts.boxes):
        if min(box.width, box.height) > LARGEST_ICON and not parts.is_photo(box):
            whole = hull([box, *(pale for pale in parts.residue.pale if pale.share_in(box) > 1 / FAINT_GROWTH / 2)])
            if whole.area <= FAINT_GROWTH * box.area and len(parts.words_in(whole, 0)) == len(parts.words_in(box, 0)):
                parts.boxes[index] = whole


def _take_wordless_surfaces(parts: Parts) -> None:
    bars = [each for each in parts.surfaces if each.box.height <= LARGEST_ICON / 3]
    for surface in reversed(parts.surfaces):
        box = surface.box
        if parts.words_in(box):
            continue
        touching = [each for each in parts.boxes if min(each.overlap_x(box), each.overlap_y(box)) >= -1]
        inside = [each for each in touching if each.share_in(box) > 0.3 or box.share_in(each) > 0.3]
        small = max(box.width, box.height) <= LARGEST_BADGE
        filled = sum(each.clipped(box).area for each in inside) > FILLS_SURFACE * box.area
        glyph = max(box.width, box.height) <= LARGEST_ICON / 2 and host_of(box, parts.surfaces) not in bars
        if (
            glyph
            or (small and (inside or touching))
            or (filled and (len(inside) <= 2 or box.width < WIDE * parts.page.width))
        ):
            parts.boxes = [each for each in parts.boxes if each not in inside] + [hull([box, *inside])]


def _take_textures(parts: Parts) -> None:
    """Blobs that run under the text and panels of a band are its texture, and make it a backdrop."""
    usual = parts.usual_size
    for surface in [*parts.surfaces[::-1], Surface(parts.page, parts.residue.ground)]:
        if surface.box.width < WIDE * parts.page.width or surface.box.height > surface.box.width:
            continue
        others = [each for each in parts.surfaces if each.box.area < surface.box.area]
        copy = [line.ink for line in parts.words_in(surface.box) if line.lettering.size >= 0.9 * usual]
        on_top = copy + [each.box for each in others if any(map(each.box.holds, copy))]
        under = [
            box
            for box in parts.boxes
            if surface.box.holds(box, 2) and not host_of(box, others) and not parts.is_photo(box)
            and box.area > LARGEST_ICON**2 and any(box.share_in(each) + each.share_in(box) > 0.1 for each in on_top)
        ]  # fmt: skip
        if len(under) >= 3:
            parts.boxes.append(surface.box)


def _settle_words(parts: Parts) -> None:
    """Words on a picture either belong to it, or are live text that makes it a backdrop."""
    usual = parts.usual_size
    for index, box in enumerate(parts.boxes):
        on_it = parts.words_in(box, 0.3)
        if not on_it:
            continue
        if not _are_live(on_it, box, parts, usual):
            parts.bake(on_it)
            parts.boxes[index] = hull([box, *(line.ink.grown(1) for line in on_it)]).rounded().clipped(parts.page)
            continue
        parts.bake([line for line in on_it if line.likeness < CLEAR - 0.1 and letters(line.text) < LIVE_LETTERS])
        box = hull([box, *(line.ink.grown(line.lettering.size / 2) for line in on_it if not box.holds(line.ink))])
        # A plain part of a photo, such as its sky, was taken for a surface.
        for surface in parts.surfaces:
            if surface.box.share_in(box) > 0.45 and parts.residue.density(surface.box) > 0.2:
                box = hull([box, surface.box])
        parts.boxes[index] = box.rounded().clipped(parts.page)


def _are_live(lines: list[Line], box: Box, parts: Parts, usual: float) -> bool:
    clear = [line for line in lines if line.likeness > CLEAR and line.lettering.size >= MINIATURE * usual]
    if box.width > WIDE * parts.page.width:
        return sum(letters(line.text) for line in clear) >= LIVE_LETTERS / 2
    ground = colour_behind(box, parts.surfaces, parts.residue.ground)

    def is_beside(line: Line) -> bool:
        """It merely lies within the picture's box."""
        return not line.words[0].on_picture and max(abs(line.words[0].ground - ground)) <= 3

    def is_copy(line: Line) -> bool:
        copy = line.lettering.size >= 1.1 * usual or len(line.words) >= 5
        copy = copy or (parts.lies_above(line.ink, box) and line.lettering.size >= 0.85 * usual)
        return copy and line.likeness > IN_PAGE_FONT

    # As in a tab's outline, or in the ring of a gauge.
    is_framed = all(is_beside(line) and line.likeness > IN_PAGE_FONT and len(line.text) > 1 for line in lines)
    if is_framed and clear == lines and max(box.width, box.height) > LARGEST_ICON:
        return True
    spelt = sum(character.isalpha() for line in clear if is_beside(line) or is_copy(line) for character in line.text)
    return spelt >= (LIVE_LETTERS if min(box.width, box.height) <= LARGEST_BADGE else LIVE_LETTERS * 0.7)


def _part_backdrops(parts: Parts) -> None:
    def parted(box: Box) -> list[Box]:
        words = [line.ink for line in parts.words_in(box)]
        is_bare = not any(each.box.share_in(box) > 0.5 and each.box.height > box.height / 2 for each in parts.surfaces)
        return side_by_side(parts.residue.pixels, box, words) if words and is_bare else [box]

    parts.boxes = [part for box in parts.boxes for part in parted(box)]


def _drop_covered(parts: Parts) -> None:
    """Shapes within a picture are part of it, unless they carry live words or lie on something that does."""

    pictures = [(box, box.grown(2)) for box in parts.boxes]

    def is_worded(shape: Surface) -> bool:
        return bool(parts.words_in(shape.box)) and shape.crisp and parts.residue.density(shape.box) <= 0.2

    def covered(shape: Surface, share: float) -> bool:
        return any(
            shape.box.share_in(around) > share
            and (box.share_in(shape.box) > 0.9 or not (is_worded(shape) or parts.lies_above(shape.box, box)))
            for box, around in pictures
        )

    parts.rules = [rule for rule in parts.rules if not covered(rule, 0.6)]
    parts.surfaces = [surface for surface in parts.surfaces if not covered(surface, 0.7)]
