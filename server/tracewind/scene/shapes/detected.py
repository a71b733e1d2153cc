"""Let the detectors say which of the measured pieces make one picture. Its edges stay the measured ones."""

from collections import Counter
from itertools import combinations

from tracewind.core.geometry import Box, hull
from tracewind.scene.shapes.parts import LARGEST_ICON, Parts
from tracewind.scene.text.faces import letters

# The least scores that are believed.
ICON, LOGO, PHOTO, CHART, CHECKBOX = 0.35, 0.4, 0.45, 0.5, 0.4
LOST_ICON = 0.5
SMALLEST_ICON = 8  # CSS pixels.
TOUCHED, INKED = 0.1, 0.2  # Of its box.
STRONG = 80  # Of 255, from its ground.
INSIDE = 0.7  # Of a piece, within the detected box.
AGREED = 0.6  # The IoU of the pieces' hull with that box.
IN_PAGE_FONT = 0.95  # Likeness. A name in a font that the page uses anyway is text, even beside a mark.
LONGEST_LABEL = 12  # Characters, of a chart's own.
TILED = 0.97  # The share of a blob's pixels that the pictures detected in it must hold for it to be parted.


def join_detected(parts: Parts) -> None:
    _join_icons(parts)
    _join_logos(parts)
    _join_photos(parts)
    _join_charts(parts)


def _pieces(parts: Parts, seen: Box) -> list[Box]:
    """Blobs, and shapes with no words on them."""
    shapes = [each.box for each in (*parts.surfaces, *parts.rules) if each.box.share_in(seen) > INSIDE]
    return [box for box in parts.boxes if box.share_in(seen) > INSIDE] + [
        box for box in shapes if not parts.words_in(box)
    ]


def _join_icons(parts: Parts) -> None:
    """An icon may fall into parts, or look like a letter or two."""
    for seen in parts.detected.boxes("icon", "logo", least=ICON):
        if max(seen.width, seen.height) > LARGEST_ICON:
            continue
        lines = parts.words_in(seen.grown(2), INSIDE)
        if any(letters(line.text) > 2 or any(map(str.isdigit, line.text)) or line.text.isupper() for line in lines):
            continue
        pieces = _pieces(parts, seen.grown(2))
        if lines or (len(pieces) > 1 and hull(pieces).iou(seen) > AGREED):
            parts.join(pieces, lines)


def _join_logos(parts: Parts) -> None:
    families = Counter(line.lettering.face.family for line in parts.lines)
    for seen in parts.detected.boxes("logo", least=LOGO):
        lines, pieces = parts.words_in(seen.grown(3), INSIDE), _pieces(parts, seen.grown(3))
        if any(line.likeness > IN_PAGE_FONT and families[line.lettering.face.family] > len(lines) for line in lines):
            continue
        if (lines or pieces) and hull([*pieces, *(line.ink for line in lines)]).iou(seen) > AGREED:
            parts.join(pieces, lines)


def _join_photos(parts: Parts) -> None:
    """A photo's plain parts were taken for shapes, and a drawing's loose parts for drawings of their own."""
    for seen in parts.detected.boxes("photo", least=PHOTO):
        pieces = _pieces(parts, seen.grown(3))
        if len(pieces) > 1 and any(box in parts.boxes for box in pieces):
            whole = hull(pieces)
            spills = any(not any(line.ink.share_in(box) > 0.5 for box in pieces) for line in parts.words_in(whole))
            if whole.iou(seen) > AGREED and not spills:
                parts.join(pieces)


def _join_charts(parts: Parts) -> None:
    for seen in parts.detected.boxes("chart", least=CHART):
        lines, pieces = parts.words_in(seen, INSIDE), _pieces(parts, seen.grown(3))
        largest = parts.usual_size + 1
        are_labels = all(len(line.text) <= LONGEST_LABEL and line.lettering.size <= largest for line in lines)
        if pieces and are_labels and hull([*pieces, *(line.ink for line in lines)]).iou(seen) > AGREED:
            parts.join(pieces, lines)


def recover_detected(parts: Parts) -> None:
    """An icon that compression had tied to a streak or a glow was dropped with it."""
    taken = [*parts.boxes, *(line.ink for line in parts.lines), *(each.box for each in parts.rules)]
    for seen in parts.detected.boxes("icon", least=LOST_ICON):
        box = seen.rounded().clipped(parts.page)
        if min(box.width, box.height) < SMALLEST_ICON or any(box.share_in(each) > TOUCHED for each in taken):
            continue
        is_shape = any(each.box.share_in(box) > INSIDE for each in parts.surfaces)
        if not is_shape and parts.residue.density(box) > INKED and parts.residue.away[box.window].max() > STRONG:
            parts.boxes.append(box)
            taken.append(box)


def part_detected(parts: Parts) -> None:
    """Pictures that lie close, such as a rating's stars or a gallery's tiles, were joined into one."""
    icons, photos = parts.detected.boxes("icon", least=ICON), parts.detected.boxes("photo", least=PHOTO)
    result = []
    for box in parts.boxes:
        is_row = box.height <= LARGEST_ICON
        seen = [
            each.clipped(box)
            for each in (icons if is_row else photos)
            if each.share_in(box) > 0.9 and each.iou(box) < AGREED
        ]
        apart = len(seen) > 1 and all(first.clipped(second).area == 0 for first, second in combinations(seen, 2))
        worded = any(line.ink.share_in(box) for line in (*parts.lines, *parts.baked))
        if apart and not worded and _is_all_in(parts, box, seen):
            result += seen
        else:
            result.append(box)
    parts.boxes = result


def _is_all_in(parts: Parts, box: Box, tiles: list[Box]) -> bool:
    drawn = sum(parts.residue.density(grown := tile.grown(1).clipped(box)) * grown.area for tile in tiles)
    return drawn >= TILED * parts.residue.density(box) * box.area
