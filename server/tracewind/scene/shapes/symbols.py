"""Put an open set's icon in the place of each picture that clearly shows one."""

from collections.abc import Sequence
from dataclasses import replace

from tracewind.core import steps
from tracewind.core.colour import Colour
from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture, Surface, Symbol
from tracewind.core.schema import IconName
from tracewind.scene.icons.match import Match, match_icons
from tracewind.scene.shapes.badges import SIZES, find_badge
from tracewind.scene.shapes.plate import Plate

RIM = 2  # CSS pixels of ground that the matcher sees around an icon.
LARGEST = SIZES[1]
WIDEST_MARGINS = 14  # CSS pixels. A small drawing in a large view box would crowd its neighbours.
OBLONG = 0.85  # A view box narrower than this share of its height keeps its own width.
SAME_SIZE = 0.1  # The share by which icons of one set may measure apart and still be given one size.


def with_symbols(pictures: Sequence[Picture], grounds: Sequence[Colour], design: Design, plate: Plate) -> list[Picture]:
    """`grounds` holds the colour behind each picture."""
    views: list[tuple[Picture, Box, Colour, Surface | None]] = []
    for picture, ground in zip(pictures, grounds, strict=True):
        box = picture.box
        if picture.kind == "backdrop" or picture.caption or picture.toggle or max(box.width, box.height) > LARGEST:
            continue
        if found := find_badge(plate, box, ground):
            views.append((picture, found[1].grown(RIM - 1), found[0].fill, found[0]))
        elif picture.kind != "photo":
            views.append((picture, box.grown(RIM).clipped(plate.box), ground, None))
    matches = match_icons(
        [
            (design.pixels[box.scaled(design.scale).window], None if badge and badge.gradient else ground)
            for _, box, ground, badge in views
        ]
    )
    recognised = {
        picture: _recognised(picture, match, box, badge, design.scale)
        for (picture, box, _, badge), match in zip(views, matches, strict=True)
        if match and match.box.width / design.scale <= max(box.width, box.height) + WIDEST_MARGINS
    }
    return [recognised.get(each, each) for each in pictures]


def _recognised(picture: Picture, match: Match, seen: Box, badge: Surface | None, scale: float) -> Picture:
    square, icon = match.box.scaled(1 / scale).moved(seen.left, seen.top), match.icon
    unit = square.width / max(icon.width, icon.height)
    size = icon.width * unit, icon.height * unit
    symbol = Symbol(IconName(set=icon.set, name=icon.name, stroke=icon.stroke), size, match.colour, badge)
    if badge:
        return replace(picture, box=badge.box, kind="icon", radius=0, symbol=symbol)
    side = steps.nearest(square.width)
    width, height = (
        side if each >= OBLONG * square.width else steps.at_least(each * side / square.width) for each in size
    )
    return replace(picture, box=Box.around(square.centre_x, square.centre_y, width, height), kind="icon", symbol=symbol)


def resized(picture: Picture, box: Box) -> Picture:
    """In the box of its set, unless that would make the icon visibly larger."""
    assert picture.symbol
    width, height = picture.symbol.size
    box = Box.around(box.centre_x, box.centre_y, steps.nearest(box.width), steps.nearest(box.height))
    growth = min(box.width / width, box.height / height)
    return replace(picture, box=box) if abs(growth - 1) <= SAME_SIZE else picture
