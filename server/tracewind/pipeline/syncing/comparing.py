"""Show a part of a design as it was, beside what it is now."""

import numpy as np
from PIL import Image

from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box
from tracewind.core.record import Record
from tracewind.design.changes.likeness import changed_area
from tracewind.pipeline.fingerprints import at_css_size, likeness_of
from tracewind.pipeline.syncing.locating import Change
from tracewind.pipeline.thumbnails import side_by_side

CONTEXT = 24  # CSS pixels around what changed.
SMALLEST = (300, 120)  # CSS pixels: enough to recognise the place by.


def old_beside_new(record: Record, design: Design, change: Change) -> str:
    """As a data URL. A small change is shown close up, since a whole section would be too small to read."""
    then = next((each.fingerprint for each in record.sections if each.id == change.section), None)
    old = likeness_of(then, change.old) if then and change.old else None
    new = at_css_size(design, change.new) if change.new else None
    if old is not None and new is not None and then and then.picture and (area := changed_area(old, new)):
        old, new = _around(area, old), _around(area, new)
    return side_by_side([Image.fromarray(each) for each in (old, new) if each is not None])


def _around(area: Box, pixels: Pixels) -> Pixels:
    whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
    sides = (max(side + 2 * CONTEXT, least) for side, least in zip((area.width, area.height), SMALLEST, strict=True))
    box = Box.around(area.centre_x, area.centre_y, *sides)
    part = pixels[box.moved(max(-box.left, 0), max(-box.top, 0)).clipped(whole).window]
    return np.ascontiguousarray(part if part.size else pixels)
