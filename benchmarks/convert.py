"""Times a warm conversion against rapidocr alone on the same image, which is what no such tool can skip.

python benchmarks/convert.py [DESIGN...]
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tracewind.core.progress import Progress
from tracewind.design.load import load
from tracewind.pipeline.generate import Request, generate
from tracewind.scene.shapes.plate import at_css_size

EXAMPLE = Path(__file__).parent.parent / "examples/landing.png"
ROUNDS = 5
UNLIMITED = 100_000  # Pixels a side. By default rapidocr shrinks a tall page until it cannot be read.


def seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def compare(path: Path, read: Callable[..., object], folder: Path) -> tuple[float, float]:
    design = load(path)
    pixels = at_css_size(design.pixels, design)[..., ::-1].copy()
    return medians(lambda: generate(Request(path, folder / "page.html", force=True), Progress()), lambda: read(pixels))


def medians(*jobs: Callable[[], object]) -> tuple[float, float]:
    """Of two jobs' times. They take turns, so that a busy machine slows both."""
    _warm_up, *rounds = [[seconds(job) for job in jobs] for _ in range(ROUNDS + 1)]
    ours, baseline = (statistics.median(times) for times in zip(*rounds, strict=True))
    return ours, baseline


def plain_ocr() -> Callable[..., object]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.use_cls": False, "Global.max_side_len": UNLIMITED, "Global.log_level": "error"})


def main() -> None:
    read = plain_ocr()
    print(f"{'design':40} {'CSS size':>11} {'conversion':>11} {'OCR alone':>10} {'ratio':>6}")
    for path in [Path(name) for name in sys.argv[1:]] or [EXAMPLE]:
        with tempfile.TemporaryDirectory() as folder:
            ours, baseline = compare(path, read, Path(folder))
        box = load(path).box
        size = f"{box.width:g}x{box.height:g}"
        print(f"{str(path)[-40:]:40} {size:>11} {ours:9.2f} s {baseline:8.2f} s {ours / baseline:6.2f}", flush=True)


if __name__ == "__main__":
    main()
