"""Read numbers again where pixels cannot tell: drawn at another scale, a 2 is as like a 3 as it is like itself."""

import re

from tracewind.core.colour import WHITE
from tracewind.core.geometry import hull
from tracewind.core.progress import Progress
from tracewind.core.schema import Node
from tracewind.pipeline.syncing.exports import Exports

DIGIT = re.compile(r"\d")
MARGIN = 16  # CSS pixels around what is read.


def has_other_numbers(exports: Exports, old: Node, new: Node) -> bool:
    """For a section that looks unchanged. `new` is the same tree, in its new place."""
    if exports.is_exact(old):
        return False
    doubtful = [
        after
        for before, after in zip(old.walk(), new.walk(), strict=True)
        if before.runs and DIGIT.search(before.text) and not before.doubts
        if not exports.is_part_at(old, before.box, 0, after.box.top - before.box.top)
    ]
    if not doubtful:
        return False
    from tracewind.scene.shapes.plate import at_css_size  # These load the vision libraries.
    from tracewind.scene.text import ocr

    area = hull(node.box for node in doubtful).grown(MARGIN).clipped(exports.design.box).rounded()
    part = exports.design.cut_out(area, MARGIN, WHITE)
    readings = ocr.read(part, at_css_size(part.pixels, part), Progress())
    lines = sorted((each.box.centre_y, each.box.centre_x, each.text) for each in readings)
    for node in doubtful:
        box = node.box.moved(MARGIN - area.left, MARGIN - area.top)
        now = "".join(text for y, x, text in lines if box.top <= y <= box.bottom and box.left <= x <= box.right)
        before, after = ("".join(filter(str.isalnum, text.casefold())) for text in (node.text, now))
        # Any other difference is likelier a misreading than a change that the pixels missed.
        if before != after and DIGIT.sub("0", before) == DIGIT.sub("0", after):
            return True
    return False
