"""Sample sheets: a few pages of each source with their labels drawn, to look at before training."""

import random
from collections import defaultdict
from pathlib import Path

from PIL import Image

from tracewind.detectors.overlay import overlaid
from tracewind.training.dataset import SPLITS, DataSet

COLUMNS, ROWS = 3, 2
CELL = (800, 1000)  # Pixels.
GUTTER = 10


def draw_sheets(data: DataSet) -> None:
    (data.folder / "sheets").mkdir(exist_ok=True)
    sources = defaultdict[str, list[Path]](list)
    for split in SPLITS:
        for image in data.images(split):
            sources[f"{split}-{image.stem.split('--')[0]}"].append(image)
    for name, images in sources.items():
        sheet = Image.new("RGB", (COLUMNS * (CELL[0] + GUTTER), ROWS * (CELL[1] + GUTTER)), "grey")
        for number, image in enumerate(random.Random(name).sample(images, min(len(images), COLUMNS * ROWS))):
            drawn = overlaid(*data.page(image))
            drawn = drawn.crop((0, 0, drawn.width, min(drawn.height, max(drawn.width, CELL[0]) * CELL[1] // CELL[0])))
            drawn.thumbnail(CELL)
            sheet.paste(drawn, (number % COLUMNS * (CELL[0] + GUTTER), number // COLUMNS * (CELL[1] + GUTTER)))
        sheet.save(data.folder / "sheets" / f"{name}.jpg")
