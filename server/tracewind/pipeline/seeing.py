"""Measure a design with the help of the detectors."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tracewind.core.corrections import Corrections
from tracewind.core.design import Design
from tracewind.core.detections import Detections
from tracewind.core.geometry import Box
from tracewind.core.progress import Progress
from tracewind.core.scene import Lettering, Scene, Surroundings
from tracewind.detectors.detect import Detectors
from tracewind.scene.see import see
from tracewind.scene.shapes.plate import at_css_size

WEIGHTS_VARIABLE = "TRACEWIND_WEIGHTS"
CONTEXT = 32  # CSS pixels that the detectors see above and below a part.
GRID = 64  # CSS pixels: the stride of the detectors' coarsest features.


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
    def detect() -> Detections:
        box = part.box.moved(-around.box.left, -around.box.top)
        return _detections_near(design, box).moved(*around.box[:2]) if corrections.detectors else Detections()

    return see(part, progress, corrections, around, detect)


def _detections(design: Design, corrections: Corrections, weights: Sequence[Path]) -> Detections:
    if not corrections.detectors:
        return Detections()
    return chosen_detectors(weights).detect(at_css_size(design.pixels, design))


def _detections_near(design: Design, box: Box) -> Detections:
    """As when the page was made: regions in the whole design, and elements at its full width and on the same grid."""
    detectors, pixels = chosen_detectors(), at_css_size(design.pixels, design)
    top = max(int(box.top - CONTEXT) // GRID * GRID, 0)
    band = pixels[top : int(box.bottom + CONTEXT)]
    return Detections(
        Detectors(regions=detectors.regions).detect(pixels).regions,
        replace(detectors, regions=None).detect(band).moved(0, top).elements,
    )
