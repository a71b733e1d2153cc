"""Size a picture as the phone shows it."""

from dataclasses import replace
from fractions import Fraction

from tracewind.core import steps
from tracewind.core.schema import Layout
from tracewind.schema.blocks import FLUSH, LARGEST_MARK
from tracewind.schema.pairing.parts import Part
from tracewind.schema.seating import Room

OTHER_SHAPE = 0.04  # The share of its height from which a picture is cropped otherwise.
SIMPLEST_RATIO = 16  # The largest denominator of a ratio that someone would have chosen.


def fit_picture(part: Part, room: Room) -> float:
    """Returns the height that it will have."""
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
