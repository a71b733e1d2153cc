"""Put an open set's icon in the place of each picture that clearly shows one."""

from collections.abc import Sequence
from dataclasses import replace

from tracewind.core import steps
from tracewind.core.colour import Colour
from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture, Symbol
from tracewind.core.schema import IconName
from tracewind.scene.icons.match import Match, match_icons
from tracewind.scene.shapes.badges import SIZES, find_badge
from tracewind.scene.shapes.detected import AGREED, ICON
from tracewind.scene.shapes.parts import Parts
from tracewind.scene.shapes.plate import Plate
from tracewind.scene.shapes.surfaces import colour_at, colour_behind

RIM = 2  # CSS pixels of ground that the matcher sees around an icon.
LARGEST = SIZES[1]
WIDEST_MARGINS = 14  # CSS pixels. A small drawing in a large view box would crowd its neighbours.
LARGEST_BLANK = 40  # Above and below it. A progress bar looks like a minus sign.
OBLONG = 0.85  # A view box narrower than this share of its height keeps its own width.
SAME_SIZE = 0.1  # The share by which icons of one set may measure apart and still be given one size.


def with_symbols(pictures: Sequence[Picture], parts: Parts, design: Design, plate: Plate) -> list[Picture]:
    """An icon is parted from its badge if it is recognised or detected. A logo on a tile is neither."""
    views: list[tuple[Picture, Picture, Colour]] = []
    for picture in pictures:
        box, ground = picture.box, colour_behind(picture.box, parts.surfaces, parts.residue.ground)
        if picture.kind == "backdrop" or picture.caption or picture.toggle or max(box.width, box.height) > LARGEST:
            continue
        if found := find_badge(plate, box, ground):
            badge, own = found
            icon = Picture(own, design.pixels[own.scaled(design.scale).window], "icon", badge=badge)
            views.append((picture, icon, colour_at(badge, own.centre_x, own.centre_y)))
        elif picture.kind != "photo":
            views.append((picture, picture, ground))
    frames = [icon.box.grown(RIM - bool(icon.badge)).clipped(plate.box) for _, icon, _ in views]
    crops = (design.pixels[frame.scaled(design.scale).window] for frame in frames)
    matches = match_icons([(crop, ground) for crop, (*_, ground) in zip(crops, views, strict=True)])
    detected = parts.detected.boxes("icon", least=ICON)
    changed = {}
    for (picture, icon, _), frame, match in zip(views, frames, matches, strict=True):
        side = match.box.width / design.scale if match else 0
        is_bar = min(frame.width, frame.height) + LARGEST_BLANK < side
        if match and side <= max(frame.width, frame.height) + WIDEST_MARGINS and not is_bar:
            changed[picture] = recognised(icon, match, frame, design.scale)
        elif any(box.iou(icon.box) > AGREED for box in detected):
            changed[picture] = icon
    return [changed.get(each, each) for each in pictures]


def recognised(picture: Picture, match: Match, frame: Box, scale: float) -> Picture:
    """`frame` is where the matcher looked."""
    square, icon = match.box.scaled(1 / scale).moved(frame.left, frame.top), match.icon
    unit = square.width / max(icon.width, icon.height)
    size = icon.width * unit, icon.height * unit
    symbol = Symbol(IconName(set=icon.set, name=icon.name, stroke=icon.stroke), size, match.colour)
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
