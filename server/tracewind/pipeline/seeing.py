"""Measure a design with the help of the detectors."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from tracewind.core.corrections import Corrections
from tracewind.core.design import Design
from tracewind.core.detections import Detections
from tracewind.core.progress import Progress
from tracewind.core.scene import Lettering, Scene, Surroundings
from tracewind.detectors.detect import Detectors
from tracewind.scene.see import see
from tracewind.scene.shapes.plate import at_css_size

WEIGHTS_VARIABLE = "TRACEWIND_WEIGHTS"


@dataclass(frozen=True)
class Sighting:
    """Equal for the same pixels, so that a design is searched once however many of its sections are regenerated."""

    digest: bytes
    scale: float
    weights: tuple[Path, ...]
    design: Design = field(compare=False)


def chosen_detectors(weights: Sequence[Path] = ()) -> Detectors:
    """Those that the user named for this run, or else in the environment. A repository's files have no say."""
    usual = [Path(each) for each in os.environ.get(WEIGHTS_VARIABLE, "").split(os.pathsep) if each]
    return Detectors.named(weights or usual)


def look(
    design: Design,
    progress: Progress,
    corrections: Corrections,
    weights: Sequence[Path] = (),
    letterings: tuple[Lettering, ...] = (),
) -> Scene:
    """`letterings` are those that another design of the same page has."""
    return see(design, progress, corrections, None, lambda: _detections(design, corrections, weights), letterings)


def look_at_part(
    design: Design, part: Design, progress: Progress, corrections: Corrections, around: Surroundings
) -> Scene:
    """The detectors see the whole design, so that they say of the part what they said when the page was made."""
    return see(part, progress, corrections, around, lambda: _detections(design, corrections, ()).moved(*around.box[:2]))


def _detections(design: Design, corrections: Corrections, weights: Sequence[Path]) -> Detections:
    if not corrections.detectors:
        return Detections()
    return _search(Sighting(hashlib.sha256(design.pixels.tobytes()).digest(), design.scale, tuple(weights), design))


@lru_cache(maxsize=1)
def _search(sighting: Sighting) -> Detections:
    return chosen_detectors(sighting.weights).detect(at_css_size(sighting.design.pixels, sighting.design))
