"""Whether two pictures at CSS size show the same, through compression, resampling and a pixel's rounding."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box

CHROMA_BLUR = 2.5  # Pixels. Both JPEG and WebP halve the resolution of colour.
PATCH = (24, 24)  # Pixels: about a short word, over which noise averages out and a new colour does not.
SMEAR = 5  # Where a patch has contrast, compression moves its mean by up to this part of that.
RULE_STEP = 16  # Of 255: the faintest of rules stands out by more, and JPEG blurs a seam by less.


@dataclass(frozen=True)
class Tolerance:
    blur: float  # Pixels.
    # Of 255: for the brightness of one spot, for its colour, and for the mean of a patch.
    spot: int
    chroma: int
    mean: int
    tile: tuple[int, int]  # Height and width of the parts that may each have slipped in their own way,
    slip: tuple[int, int]  # and by how many pixels.

    @property
    def limits(self) -> Pixels:
        return np.array([self.spot, self.chroma, self.chroma], np.uint8)


# JPEG at quality 40 and a resize move a spot by up to 26. Another digit in body text moves it by 50.
SAME_RENDERING = Tolerance(blur=1, spot=31, chroma=13, mean=4, tile=(20, 32), slip=(1, 1))
# Text that was hinted for one scale has other glyphs, and other widths, than at the next.
OTHER_RENDERING = Tolerance(blur=1.8, spot=52, chroma=18, mean=14, tile=(12, 12), slip=(2, 12))


def look_alike(old: Pixels, new: Pixels, tolerance: Tolerance) -> bool:
    if old.shape != new.shape or not old.size:
        return old.shape == new.shape
    old, new = _light_and_colour(old), _light_and_colour(new)
    if not _has_same_tints(old, new, tolerance.mean):
        return False
    limits = tolerance.limits
    before, after = _planes(old, tolerance.blur), _planes(new, tolerance.blur)
    (height, width), (down, across) = tolerance.tile, tolerance.slip
    rows, columns = _differing(before, after, limits)
    if not len(rows):
        return True
    after = np.pad(after, ((down, down), (across, across), (0, 0)), "edge")
    for tile in np.unique(rows // height * old.shape[1] + columns // width):
        row, column = divmod(int(tile), old.shape[1])
        top, left = row * height, column * width
        part = before[top : top + height, left : left + width]
        around = after[top : top + height + 2 * down, left : left + width + 2 * across]
        if not _is_within(part, around, limits):
            return False
    return True


def edges_alike(old: Pixels, new: Pixels, rim: int) -> bool:
    """Whether the same rules run along the top and the bottom of two pictures of one size."""
    rows = [*range(min(rim, len(old))), *range(-min(rim, len(old)), 0)]
    before, after = (np.median(cv2.cvtColor(each[rows], cv2.COLOR_RGB2GRAY), axis=1) for each in (old, new))
    return bool(np.abs(before - after).max() <= RULE_STEP)


def changed_area(old: Pixels, new: Pixels) -> Box | None:
    """Around all that differs clearly in two pictures of about one size."""
    height, width = np.minimum(old.shape[:2], new.shape[:2]).tolist()
    if max(abs(np.subtract(old.shape, new.shape))) > OTHER_RENDERING.slip[0]:
        return None
    before, after = (_planes(_light_and_colour(each[:height, :width]), SAME_RENDERING.blur) for each in (old, new))
    rows, columns = _differing(before, after, SAME_RENDERING.limits)
    return Box(*map(int, (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1))) if len(rows) else None


def _differing(before: Pixels, after: Pixels, limits: Pixels) -> tuple[NDArray[np.intp], ...]:
    """The rows and the columns of the pixels in which a channel is beyond its limit."""
    within = cv2.inRange(cv2.absdiff(before, after), np.zeros(3), limits.astype(float))
    return np.divmod(np.flatnonzero(within == 0), before.shape[1])


def _light_and_colour(pixels: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb), np.uint8)


def _has_same_tints(old: Pixels, new: Pixels, limit: int) -> bool:
    """Each patch's mean lies between those of the patches a pixel around it."""
    before, after, around = cv2.blur(old, PATCH), cv2.blur(new, PATCH), np.ones((3, 3), np.uint8)
    beyond = cv2.max(cv2.subtract(before, cv2.dilate(after, around)), cv2.subtract(cv2.erode(after, around), before))
    return bool(beyond.max() <= limit or (beyond <= cv2.blur(cv2.absdiff(new, after), PATCH) // SMEAR + limit).all())


def _planes(colours: Pixels, blur: float) -> Pixels:
    blurs = zip(cv2.split(colours), (blur, CHROMA_BLUR, CHROMA_BLUR), strict=True)
    return np.asarray(cv2.merge([cv2.GaussianBlur(plane, (0, 0), by) for plane, by in blurs]), np.uint8)


def _is_within(part: Pixels, around: Pixels, limits: Pixels) -> bool:
    """At any offset, in steps of half a pixel. Its upper rows may have another than its lower, as two lines do."""
    whole, upper, lower = around.astype(np.int16), 0, 0
    for rows in (whole, (whole[1:] + whole[:-1]) // 2):
        for shifted in (rows, (rows[:, 1:] + rows[:, :-1]) // 2):
            views = sliding_window_view(shifted, part.shape)
            fits = (np.abs(views - part) <= limits).all(axis=(-2, -1))
            upper = max(upper, int(fits.cumprod(axis=-1).sum(axis=-1).max()))
            lower = max(lower, int(fits[..., ::-1].cumprod(axis=-1).sum(axis=-1).max()))
            if upper + lower >= len(part):
                return True
    return False
