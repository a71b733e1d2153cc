"""One ONNX detection model, ours or any that ultralytics exported."""

import ast
import json
import os
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Pixels
from tracewind.core.detections import ElementLabel, RegionLabel
from tracewind.core.errors import TracewindError
from tracewind.core.runtime import open_session
from tracewind.detectors.views import View

LEAST_SCORE = 0.05  # Below it there is only noise, and much of it.
THREADS = max((os.cpu_count() or 1) - 1, 1)  # One core is left to font fitting, which runs meanwhile.


class Outputs(NamedTuple):
    boxes: NDArray[np.float32]  # Left, top, right and bottom, in the tile's pixels.
    scores: NDArray[np.float32]
    classes: NDArray[np.intp]


class Network:
    def __init__(self, model: bytes, origin: Path) -> None:
        try:
            self._session = open_session(model, THREADS)
            facts = self._session.get_modelmeta().custom_metadata_map
            self.labels: dict[int, str] = dict(ast.literal_eval(facts["names"]))
            self.is_detr: bool = facts["head"] == "RTDETRDecoder"
            self.views = tuple(map(View.model_validate, json.loads(facts.get("views", "[{}]"))))
            self._input = self._session.get_inputs()[0]
            _, _, height, width = self._input.shape
        except Exception as error:  # Onnxruntime's errors share no other base.
            raise TracewindError(
                f"{origin} is not a detection model. Name one that `tracewind train` or ultralytics exported."
            ) from error
        self._ranked = facts.get("end2end") == "True"
        self.tile = (width, height) if isinstance(width, int) else None  # None where any size will do.
        self.finds_regions = not set(self.labels.values()).isdisjoint(get_args(RegionLabel))
        if not self.finds_regions and set(self.labels.values()).isdisjoint(get_args(ElementLabel)):
            wanted = ", ".join(get_args(ElementLabel))
            raise TracewindError(f"{origin} finds nothing that a page has. Name a model whose classes are {wanted}.")

    def run(self, tile: Pixels) -> Outputs:
        image = np.divide(tile.transpose(2, 0, 1)[None], np.float32(255), order="C")
        rows = self._session.run(None, {self._input.name: image})[0][0]
        if self.is_detr or self._ranked:
            boxes, scores, classes = rows[:, :4], rows[:, 4], rows[:, 5].astype(np.intp)
            kept = scores >= LEAST_SCORE
            boxes, scores, classes = boxes[kept], scores[kept], classes[kept]
        else:
            classes, anchors = np.nonzero(rows[4:] >= LEAST_SCORE)
            boxes, scores = rows[:4, anchors].T, rows[4 + classes, anchors]
        if self.is_detr:
            boxes = boxes * np.array(tile.shape[1::-1] * 2, np.float32)
        if self.is_detr or not self._ranked:
            boxes = np.hstack((boxes[:, :2] - boxes[:, 2:] / 2, boxes[:, :2] + boxes[:, 2:] / 2))
        return Outputs(boxes, scores, classes)
