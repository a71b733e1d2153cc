"""Times all the detectors together against rapidocr alone on the same image.

python benchmarks/detectors.py [DESIGN...]
"""

import sys
from functools import partial
from pathlib import Path

from convert import EXAMPLE, medians, plain_ocr

from tracewind.design.load import load
from tracewind.detectors.detect import Detectors
from tracewind.scene.shapes.plate import at_css_size


def main() -> None:
    read, detectors = plain_ocr(), Detectors.shipped()
    print(f"{'design':40} {'CSS size':>11} {'detectors':>11} {'OCR alone':>10} {'ratio':>6}")
    for path in [Path(name) for name in sys.argv[1:]] or [EXAMPLE]:
        design = load(path)
        pixels = at_css_size(design.pixels, design)
        ours, baseline = medians(partial(detectors.detect, pixels), partial(read, pixels[..., ::-1].copy()))
        size = f"{design.box.width:g}x{design.box.height:g}"
        print(f"{str(path)[-40:]:40} {size:>11} {ours:9.2f} s {baseline:8.2f} s {ours / baseline:6.2f}", flush=True)


if __name__ == "__main__":
    main()
