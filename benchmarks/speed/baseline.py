"""Time rapidocr alone: reading the text is what no such tool can skip."""

import os
import statistics
import time
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

UNLIMITED = 100_000  # Pixels a side. By default rapidocr shrinks a tall page until it cannot be read.
WARM_UP_ROWS = 400


def baseline_seconds(design: Path, scale: int, rounds: int) -> float:
    """Warm, and from pixels that are already decoded and at CSS size."""
    pixels = np.asarray(Image.open(design).convert("RGB").reduce(scale))[..., ::-1].copy()
    _reader()(pixels[:WARM_UP_ROWS])
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        _reader()(pixels)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


@cache
def _reader():
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.use_cls": False, "Global.max_side_len": UNLIMITED, "Global.log_level": "error"})
