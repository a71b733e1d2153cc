"""Measures the shipped detectors, or others, on the validation pages of a data set that `tracewind data` made.

python benchmarks/detector_accuracy.py DATA [WEIGHTS...]
"""

import sys
from pathlib import Path

from tracewind.detectors.detect import SHIPPED, Detectors
from tracewind.training.dataset import DataSet
from tracewind.training.measuring import Trial

if __name__ == "__main__":
    data, *weights = map(Path, sys.argv[1:])
    detectors = Detectors.named([SHIPPED, *weights])  # With the models that the table never asks.
    print(Trial.of(detectors, DataSet.opened(data)).report(detectors.routing or {}))
