"""Size a picture or a large button as the phone shows it. Each function returns the height that it will have."""

from dataclasses import replace
from fractions import Fraction

from tracewind.core import steps
from tracewind.core.geometry import Sides
from tracewind.core.schema import Layout
from tracewind.schema.blocks import FLUSH, LARGEST_MARK
from tracewind.schema.pairing.parts import Part
from tracewind.schema.seating import Room, side_of

OTHER_SHAPE = 0.04  # The share of its height from which a picture is cropped otherwise.
SIMPLEST_RATIO = 16  # The largest denominator of a ratio that someone would have chosen.


def fit_label(part: Part, room: Room) -> float:
    text, inner = part.texts[0], part.inner
    lines, border = part.line_height * len(text.baselines), part.box.height - inner.height
    upper = max(steps.nearest((inner.height - lines) / 2), 0)
    spare = room.width - (part.box.width - inner.width) - text.widths[0] - 1
    side = max(steps.at_most(min(spare / 2, text.left - inner.left + 1)), 0)
    align = side_of(text.box(0), Room(inner.left + side, inner.width - 2 * side)) or "start"
    part.layout = replace(
        part.layout,
        padding=Sides(upper, side, upper, side),
        line_height=part.line_height,
        text_align=text.align if part.wraps else align,
    )
    return lines + 2 * upper + border


def fit_picture(part: Part, room: Room) -> float:
    box, own, wide = part.box, part.node.box, part.wide
    is_as_large = abs(box.width - own.width) <= FLUSH and abs(box.height - own.height) <= FLUSH
    if part.role == "menu-button":
        return box.height
    if not part.node.asset:
        sized = wide if is_as_large else Layout(width=steps.nearest(box.width), height=steps.nearest(box.height))
        part.layout = replace(part.layout, width=sized.width, height=sized.height)
        return part.layout.height or box.height
    width = room.width
    if part.layout.width != "fill":
        width = own.width if is_as_large else max(steps.nearest(box.width), 2)
        part.layout = replace(part.layout, width=None if is_as_large else round(width))
    height = width * own.height / own.width
    if abs(height - box.height) <= max(OTHER_SHAPE * box.height, FLUSH) or box.width <= LARGEST_MARK:
        return height
    ratio = Fraction(box.width / box.height).limit_denominator(SIMPLEST_RATIO) or Fraction(1, SIMPLEST_RATIO)
    part.layout = replace(part.layout, aspect=(ratio.numerator, ratio.denominator))
    return width / float(ratio)
