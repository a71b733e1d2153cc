"""Keep enough of a design to tell later what changed in it, and to show what it was."""

import base64
import hashlib
import io

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box
from tracewind.core.record import Fingerprint

# CSS pixels: about a word of body text, so that a changed word moves its cell's mean.
CELL = 40
MOST_CELLS = 32  # Each way.
NOISE = 8  # Of 255: exporting a design again moves a cell's mean by less.
QUALITY = 70  # At which WebP's own error is half of what counts as a change.
HASH_BYTES = 8
LONGEST_SIDE = 16383  # That WebP allows.


def fingerprint(design: Design, box: Box) -> Fingerprint:
    """Of a box in CSS pixels."""
    means, file = _means(design, box), io.BytesIO()
    picture = Image.fromarray(at_css_size(design, box))
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.save(file, "WEBP", quality=QUALITY, method=2)
    return Fingerprint(
        columns=means.shape[1],
        rgb=_encoded(means.tobytes()),
        picture=_encoded(file.getvalue()),
        pixels=pixel_hash(design, box),
        scale=design.scale,
    )


def confirmed(then: Fingerprint, design: Design, box: Box) -> Fingerprint:
    """For a later export that looks the same. The picture stays, so that small differences cannot add up unseen."""
    if then.pixels == (pixels := pixel_hash(design, box)):
        return then
    means = _means(design, box)
    return then.model_copy(update={"columns": means.shape[1], "rgb": _encoded(means.tobytes()), "pixels": pixels})


def pixel_hash(design: Design, box: Box) -> str:
    return hashlib.blake2b(_part(design, box).tobytes(), digest_size=HASH_BYTES).hexdigest()


def at_css_size(design: Design, box: Box) -> Pixels:
    return _resized(_part(design, box), box)


def cell_errors(then: Fingerprint, design: Design, box: Box) -> NDArray[np.int64]:
    """Of 255, for each cell."""
    old, new = np.frombuffer(base64.b64decode(then.rgb), np.uint8).astype(int), _means(design, box).ravel()
    return np.asarray(np.abs(old - new).reshape(-1, 3).max(axis=1) if old.shape == new.shape else [255])


def picture_of(then: Fingerprint, box: Box) -> Pixels | None:
    """At the box's size. None for a record of format 1, and for a damaged picture."""
    try:
        with Image.open(io.BytesIO(base64.b64decode(then.picture or "")), formats=("WEBP",)) as image:
            return _resized(np.asarray(image.convert("RGB")), box)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


def likeness_of(then: Fingerprint, box: Box) -> Pixels:
    """The picture, or else the mosaic of the means."""
    if (picture := picture_of(then, box)) is not None:
        return picture
    cells = np.frombuffer(base64.b64decode(then.rgb), np.uint8).reshape(-1, 3)
    return _resized(np.resize(cells, (max(len(cells) // then.columns, 1), min(then.columns, MOST_CELLS), 3)), box)


def _part(design: Design, box: Box) -> Pixels:
    pixels = design.pixels[box.scaled(design.scale).window]
    return pixels if pixels.size else design.pixels[-1:, -1:]  # Rounding can push a sliver off the design's edge.


def _resized(pixels: Pixels, box: Box) -> Pixels:
    size = [max(round(side), 1) for side in (box.width, box.height)]
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))


def _means(design: Design, box: Box) -> Pixels:
    columns, rows = (min(max(round(side / CELL), 1), MOST_CELLS) for side in (box.width, box.height))
    return np.asarray(Image.fromarray(_part(design, box)).resize((columns, rows), Image.Resampling.BOX))


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()
