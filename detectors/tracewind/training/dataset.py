"""Labelled pages on disk, as two data sets in ultralytics' format that share their images."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

import cv2
import numpy as np
from PIL import Image

from tracewind.core.design import Pixels
from tracewind.core.detections import Detection, Detections, ElementLabel, RegionLabel
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box

Task = Literal["regions", "elements"]
# Elements come last: their label file marks a page as finished.
LABELS: Mapping[Task, tuple[RegionLabel | ElementLabel, ...]] = {
    "regions": get_args(RegionLabel),
    "elements": get_args(ElementLabel),
}
SPLITS = ("train", "val")


def centre_and_size(box: Box, width: int, height: int) -> tuple[float, ...]:
    """As shares of an image of that size."""
    return box.centre_x / width, box.centre_y / height, box.width / width, box.height / height


@dataclass(frozen=True)
class DataSet:
    folder: Path

    @staticmethod
    def created(folder: Path) -> DataSet:
        data = DataSet(folder.resolve())
        if folder.exists() and not data.description("regions").exists() and (folder.is_file() or any(folder.iterdir())):
            raise TracewindError(f"{folder} holds something that is not a data set. Name a new folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for task, labels in LABELS.items():
            splits = "".join(f"{split}: {task}/images/{split}\n" for split in SPLITS)
            data.description(task).write_text(f"{splits}names: {json.dumps(labels)}\n")
            for part in (f"{kind}/{split}" for kind in ("images", "labels") for split in SPLITS):
                (folder / task / part).mkdir(parents=True, exist_ok=True)
        (folder / "broken").mkdir(exist_ok=True)
        return data

    @staticmethod
    def opened(folder: Path) -> DataSet:
        data = DataSet(folder.resolve())
        if not all(data.description(task).is_file() for task in LABELS):
            raise TracewindError(f"{folder} is not a data set. Make one with `tracewind data`.")
        return data

    def description(self, task: Task) -> Path:
        return self.folder / f"{task}.yaml"

    def has(self, name: str, split: str) -> bool:
        return self._label_file("elements", split, name).exists()

    def refused(self, name: str) -> bool:
        return (self.folder / "broken" / f"{name}.txt").exists()

    def refuse(self, name: str, reason: str) -> None:
        (self.folder / "broken" / f"{name}.txt").write_text(f"{reason}\n", "utf-8")

    def add(self, name: str, split: str, pixels: Pixels, labels: Detections, quality: int | None) -> None:
        encoded = io.BytesIO()
        Image.fromarray(pixels).save(encoded, "JPEG" if quality else "PNG", quality=quality, compress_level=1)
        file_name = name + (".jpg" if quality else ".png")
        first, second = (self.folder / task / "images" / split / file_name for task in LABELS)
        first.write_bytes(encoded.getvalue())
        second.unlink(missing_ok=True)
        second.hardlink_to(first)
        height, width = pixels.shape[:2]
        for task, items in zip(LABELS, (labels.regions, labels.elements), strict=True):
            rows = ((LABELS[task].index(item.label), *centre_and_size(item.box, width, height)) for item in items)
            unfinished = self.folder / f"{name}.unfinished"
            unfinished.write_text("".join("{} {:.6f} {:.6f} {:.6f} {:.6f}\n".format(*row) for row in rows))
            unfinished.replace(self._label_file(task, split, name))

    def images(self, split: str) -> list[Path]:
        found = (self.folder / "elements" / "images" / split).iterdir()
        return sorted(path for path in found if self.has(path.stem, split))

    def page(self, image: Path) -> tuple[Pixels, Detections]:
        decoded = cv2.imdecode(np.fromfile(image, np.uint8), cv2.IMREAD_COLOR_RGB)
        if decoded is None:
            raise TracewindError(f"{image} cannot be read. Delete it and its label files, and run `tracewind data`.")
        height, width = decoded.shape[:2]
        return np.asarray(decoded, np.uint8), Detections(*(self._labels(task, image, width, height) for task in LABELS))

    def _labels(self, task: Task, image: Path, width: int, height: int) -> tuple[Detection, ...]:
        path = self._label_file(task, image.parent.name, image.stem)
        items = []
        try:
            for row in path.read_text("utf-8-sig").strip().splitlines():
                label, x, y, wide, high = map(float, row.split())
                box = Box(x * width, y * height, x * width, y * height).grown(wide * width / 2, high * height / 2)
                items.append(Detection(LABELS[task][int(label)], 1, box.rounded()))
        except (ValueError, IndexError):
            raise TracewindError(f"{path} has a row that is not `class x y width height`. Correct it.") from None
        return tuple(items)

    def _label_file(self, task: Task, split: str, name: str) -> Path:
        return self.folder / task / "labels" / split / f"{name}.txt"
