"""Notice changes that are no stronger than noise, in an export that proves to have none."""

from collections.abc import Sequence

from tracewind.core.geometry import Box
from tracewind.core.schema import Node
from tracewind.pipeline.syncing.exports import Exports

ROUNDED = 2  # Of 255: how far the finest JPEG moves a flat colour.


def faintly_changed(exports: Exports, alike: Sequence[Node], *, others_changed: bool) -> list[Node]:
    """Of the sections that look as they did, and stand where they did. One with identical text is the proof."""
    alike = [*filter(exports.is_of_recorded_export, alike)]
    same = [node for node in alike if exports.has_same_pixels(node)]
    witnesses, suspects = [node for node in same if node.text], [node for node in alike if node not in same]
    if not witnesses:
        return []
    if not all(map(exports.is_exact, suspects)):  # Only means are known, and a fine JPEG keeps some sections'.
        return [node for node in suspects if exports.cell_errors(node).max() > ROUNDED]
    if not others_changed:
        return suspects
    # Another change may have pushed what is below it by a part of a pixel, or spilt over its neighbour's edge.
    lowest = max(node.box.top for node in witnesses)
    return [node for node in suspects if node.box.top < lowest and exports.cell_errors(node)[1:-1, 1:-1].any()]


def is_untouched(
    exports: Exports, section: Node, part: Box, right: float, down: float, but: Sequence[Box] = ()
) -> bool:
    """As `Exports.is_part_at`, for a section that changed faintly: no cell that the part lies in has another mean."""
    errors, box = exports.cell_errors(section), section.box
    width, height = box.width / errors.shape[1], box.height / errors.shape[0]
    cells = (
        Box(column * width, row * height, (column + 1) * width, (row + 1) * height).moved(box.left, box.top)
        for row, column in zip(*errors.nonzero(), strict=True)
    )
    is_touched = any(cell.share_in(part) and not any(map(cell.share_in, but)) for cell in cells)
    return bool(errors.any()) and not is_touched and exports.is_part_at(section, part, right, down, but)
