"""Text that could not be read stays in the page as a picture, one for each line."""

from collections.abc import Sequence

from tracewind.core.geometry import Box
from tracewind.scene.shapes.parts import Parts
from tracewind.scene.text.lines import Line
from tracewind.scene.text.ocr import Reading

LEAST_LENGTH = 1.7  # Of its height. The text detector also finds single icons.
HELD = 0.7  # Of a blob, within the line.


def unread_lines(readings: Sequence[Reading], lines: Sequence[Line]) -> list[Box]:
    long = (each.box for each in readings if each.box.width >= LEAST_LENGTH * each.box.height)
    return [box for box in long if not any(line.ink.share_in(box) > 0.3 for line in lines)]


def take_unread(parts: Parts) -> None:
    for line in parts.unread:
        if pieces := [box for box in parts.boxes if box.share_in(line) > HELD]:
            parts.join(pieces)
