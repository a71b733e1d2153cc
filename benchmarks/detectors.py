"""Compares the CPU time of all the detectors together with that of rapidocr alone on the same image.

python benchmarks/detectors.py [DESIGN...]
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracewind.design.load import load
from tracewind.detectors.detect import Detectors
from tracewind.scene.shapes.plate import at_css_size

EXAMPLE = Path(__file__).parent.parent / "examples/landing.png"
ROUNDS = 3
OCR_SETTINGS = {
    "Global.use_cls": False,
    "Global.max_side_len": 100_000,  # By default it shrinks a tall page until that cannot be read.
    "Global.log_level": "error",
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # Its idle threads spin, which would count as work.
}


def cpu_seconds(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def main() -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    read, detectors = RapidOCR(params=OCR_SETTINGS), Detectors.shipped()
    print(f"{'design':40} {'CSS size':>11} {'detectors':>11} {'OCR alone':>10} {'ratio':>6}")
    for path in [Path(name) for name in sys.argv[1:]] or [EXAMPLE]:
        design = load(path)
        pixels = at_css_size(design.pixels, design)
        jobs = partial(detectors.detect, pixels), partial(read, pixels[..., ::-1].copy())
        rounds = [[cpu_seconds(job) for job in jobs] for _ in range(ROUNDS)]
        ours, baseline = map(statistics.median, zip(*rounds, strict=True))
        size = f"{design.box.width:g}x{design.box.height:g}"
        print(f"{str(path)[-40:]:40} {size:>11} {ours:9.2f} s {baseline:8.2f} s {ours / baseline:6.2f}", flush=True)


if __name__ == "__main__":
    main()
