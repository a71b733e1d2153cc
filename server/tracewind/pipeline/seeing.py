"""Measure a design with the help of the detectors."""

import os
from collections.abc import Sequence
from pathlib import Path

from tracewind.detectors.detect import Detectors

WEIGHTS_VARIABLE = "TRACEWIND_WEIGHTS"


def chosen_detectors(weights: Sequence[Path] = ()) -> Detectors:
    """Those that the user named for this run, or else in the environment. A repository's files have no say."""
    usual = [Path(each) for each in os.environ.get(WEIGHTS_VARIABLE, "").split(os.pathsep) if each]
    return Detectors.named(weights or usual)
