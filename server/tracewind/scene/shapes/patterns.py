"""Take a field of dots, confetti or grain as one picture, before any step compares its specks pair by pair."""

from collections import defaultdict

import cv2
import numpy as np

from tracewind.core.geometry import Box, hull
from tracewind.scene.shapes.parts import Parts

LARGEST_SPECK = 24  # CSS pixels a side.
REACH = 20  # Specks twice this far apart belong to one field.
FEWEST_SPECKS = 300  # More than the icons that any interface has so close together.


def join_patterns(parts: Parts) -> None:
    specks = [box for box in parts.boxes if max(box.width, box.height) <= LARGEST_SPECK]
    if len(specks) < FEWEST_SPECKS:
        return
    reached = np.zeros(parts.residue.mask.shape, np.uint8)
    for box in specks:
        reached[box.grown(REACH).clipped(parts.page).window] = 1
    labels, fields = cv2.connectedComponents(reached)[1], defaultdict[int, list[Box]](list)
    for box in specks:
        fields[labels[int(box.top), int(box.left)]].append(box)
    patterns = [field for field in fields.values() if len(field) >= FEWEST_SPECKS]
    joined = {box for field in patterns for box in field}
    parts.boxes = [*(box for box in parts.boxes if box not in joined), *map(hull, patterns)]
