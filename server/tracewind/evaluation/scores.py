"""The figures of one page, and their means."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from statistics import fmean

import cv2
import numpy as np
from skimage.color import deltaE_ciede2000, rgb2lab
from skimage.metrics import structural_similarity

from tracewind.core.design import Pixels
from tracewind.evaluation.matching import Matching, Pair

NOT_MEASURED = "not measured"
TITLES = ("Block", "Text", "Position", "Color", "Pixel error", "SSIM", "CLIP")


@dataclass(frozen=True)
class Scores:
    """All from 0 to 1. The defaults are those of a page that failed."""

    block: float = 0
    text: float = 0
    position: float = 0
    color: float = 0
    pixel_error: float = 1  # The mean squared error; alone among these, less is better.
    ssim: float = 0
    clip: float | None = None

    @property
    def cells(self) -> list[str]:
        """Under TITLES."""
        return [NOT_MEASURED if value is None else f"{value:.3f}" for value in astuple(self)]


def score(matching: Matching, generated: Pixels, reference: Pixels) -> Scores:
    ours, theirs = _on_one_canvas(generated, reference)
    pixel_error = cv2.norm(ours, theirs, cv2.NORM_L2SQR) / ours.size / 255**2
    greys = (cv2.cvtColor(each, cv2.COLOR_RGB2GRAY).astype(np.float32) for each in (ours, theirs))
    ssim = float(structural_similarity(*greys, data_range=255))  # type: ignore[no-untyped-call]
    if not (pairs := matching.pairs):
        return Scores(pixel_error=pixel_error, ssim=ssim)
    matched = sum(pair.generated.box.area + pair.reference.box.area for pair in pairs)
    unmatched = sum(block.box.area for block in (*matching.extra, *matching.missing))
    text, position, color = (
        fmean(each.similarity for each in pairs),
        fmean(map(placing, pairs)),
        fmean(map(colouring, pairs)),
    )
    return Scores(matched / (matched + unmatched), text, position, color, pixel_error, ssim)


def placing(pair: Pair) -> float:
    ours, theirs = pair.generated.box, pair.reference.box
    return 1 - max(abs(ours.centre_x - theirs.centre_x), abs(ours.centre_y - theirs.centre_y))


def colouring(pair: Pair) -> float:
    ours, theirs = rgb2lab(np.array([pair.generated.colour, pair.reference.colour]) / 255)
    return max(0, 1 - float(deltaE_ciede2000(ours, theirs)) / 100)  # type: ignore[no-untyped-call]


def mean(pages: Iterable[Scores]) -> Scores:
    columns = zip(*map(astuple, pages), strict=True)
    return Scores(*(None if None in column else fmean(column) for column in columns))  # type: ignore[arg-type]


def _on_one_canvas(*photos: Pixels) -> list[Pixels]:
    """Where a page has ended, it is white."""
    height, width, _ = np.max([photo.shape for photo in photos], axis=0)
    return [
        np.pad(photo, ((0, height - len(photo)), (0, width - photo.shape[1]), (0, 0)), constant_values=255)
        for photo in photos
    ]
