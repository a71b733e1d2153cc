"""Times what 5,000 images in a project add to converting a design, before and after they are indexed.

python benchmarks/picture_search.py [DESIGN]

Half are icons, and half are 640 px JPEGs cut at random from scikit-image's photos. None is in the design.
"""

import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import skimage
from PIL import Image

from tracewind.core.bundled import bundled_file
from tracewind.core.corrections import NO_CORRECTIONS
from tracewind.core.icons import CATALOGUE, named_icon
from tracewind.core.progress import Progress
from tracewind.deliver.destination import Destination
from tracewind.deliver.workspace import Workspace
from tracewind.design.load import load
from tracewind.pipeline.originals import Originals
from tracewind.pipeline.seeing import look
from tracewind.writers.html import print_lines

EXAMPLE = Path(__file__).parent.parent / "examples/landing.png"
PHOTOS = ("astronaut.png", "chelsea.png", "coffee.png", "ihc.png", "motorcycle_left.png", "retina.jpg", "rocket.jpg")
EACH, FOLDERS, RUNS = 2500, 50, 5


def fill(root: Path) -> None:
    chance = random.Random(0)
    photos = [Image.open(Path(skimage.__file__).parent / "data" / name).convert("RGB") for name in PHOTOS]
    (root / ".git").mkdir(parents=True)
    (root / ".gitignore").write_text("node_modules/\n/dist\n*.log\n.env*\ncoverage/\n**/tmp/\n*.local\n")
    for number, line in enumerate(chance.sample(bundled_file(CATALOGUE).read_text().splitlines(), EACH)):
        (folder := root / "images" / str(number % FOLDERS)).mkdir(parents=True, exist_ok=True)
        (svg,) = print_lines([named_icon(*json.loads(line)[:2]).element], "")
        (folder / f"{number}.svg").write_text(svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"'))
        photo, (left, top) = chance.choice(photos), (chance.random() / 2 for _ in range(2))
        part = (left * photo.width, top * photo.height, (left + 0.5) * photo.width, (top + 0.5) * photo.height)
        photo.resize((640, 480), Image.Resampling.BILINEAR, part).save(folder / f"{number}.jpg")


def main() -> None:
    design = load(Path(sys.argv[1]) if sys.argv[1:] else EXAMPLE)
    scene = look(design, Progress(), NO_CORRECTIONS)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TRACEWIND_CACHE"] = f"{scratch}/cache"
        fill(root := Path(scratch, "project").resolve())

        def timed() -> tuple[float, float]:
            start = time.perf_counter(), time.process_time()
            Originals(Destination.of(root / "page.html"), Workspace(root)).mapped(scene, design, Progress())
            return time.perf_counter() - start[0], time.process_time() - start[1]

        print("first search: {:.2f} s, of the processor {:.2f} s".format(*timed()), flush=True)
        later = map(median, zip(*(timed() for _ in range(RUNS)), strict=True))
        print("once indexed: {:.2f} s, of the processor {:.2f} s".format(*later))


if __name__ == "__main__":
    main()
