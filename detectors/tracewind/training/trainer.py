"""Ultralytics' trainer, fed with tiles of pages. Import it after `require_ultralytics`."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch.utils._pytree import tree_map_only
from ultralytics.models.yolo.detect import DetectionTrainer
from ultralytics.nn.modules import Conv
from ultralytics.nn.tasks import DetectionModel, RTDETRDetectionModel, yaml_model_load
from ultralytics.optim import MuSGD

from tracewind.training.dataset import LABELS, DataSet, Task
from tracewind.training.recipe import ModelRecipe
from tracewind.training.tiles import Tiles

Batch = dict[str, torch.Tensor]
MUON_AND_SGD = 1, 0.1  # Shares of the learning rate. Short runs learn faster than with ultralytics' 0.2 and 1.


class TileSet(torch.utils.data.Dataset[tuple[torch.Tensor, torch.Tensor]]):
    def __init__(self, tiles: Tiles, length: int) -> None:
        self._tiles, self._length = tiles, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> tuple[torch.Tensor, torch.Tensor]:
        # Ultralytics seeds `random` for each process and each worker.
        pixels, items = self._tiles.draw(random.Random(random.getrandbits(64)))
        return torch.from_numpy(pixels), torch.tensor(self._tiles.rows(items)).reshape(-1, 5)

    @staticmethod
    def collate_fn(examples: list[tuple[torch.Tensor, torch.Tensor]]) -> Batch:
        images, rows = zip(*examples, strict=True)
        owners = torch.cat([torch.full((len(own),), float(number)) for number, own in enumerate(rows)])
        labels = torch.cat(rows)
        channels_last = torch.stack(images).permute(0, 3, 1, 2)
        return {"img": channels_last, "cls": labels[:, :1], "bboxes": labels[:, 1:], "batch_idx": owners}


class PageTrainer(DetectionTrainer):  # type: ignore[misc]
    """The processes of distributed training get only its arguments, so the rest lies beside its folder."""

    epochs: int
    RECIPE = "recipe.json"
    START = "start.onnx"  # Weights to begin with, if any.

    def run_callbacks(self, event: str) -> None:
        """They report to ultralytics, and to any experiment tracker that happens to be installed."""

    def resume_training(self, ckpt: dict[str, Any] | None) -> None:
        """A run that was stopped after its last epoch gets one more, since ultralytics refuses to do none."""
        if ckpt and self.resume:
            self.epochs = max(self.epochs, ckpt["epoch"] + 2)
        super().resume_training(ckpt)

    def get_dataset(self) -> dict[str, Any]:
        labels = LABELS[self._task]
        return {"train": "train", "val": "val", "nc": len(labels), "names": dict(enumerate(labels)), "channels": 3}

    def build_dataset(self, img_path: str, mode: str = "train", batch: int | None = None) -> TileSet:
        recipe = self._recipe
        return TileSet(Tiles(DataSet(Path(self.args.data).parent), self._task, recipe), recipe.tiles_an_epoch)

    def get_model(self, cfg: Any = None, weights: Any = None, verbose: bool = True) -> Any:
        network = cfg if isinstance(cfg, dict) else yaml_model_load(cfg)
        kind = RTDETRDetectionModel if network["head"][-1][2] == "RTDETRDecoder" else DetectionModel
        Conv.default_act = torch.nn.SiLU()  # An earlier network's `activation` would linger.
        model = kind(network | self._recipe.model_dump(include={"tile", "views"}), nc=self.data["nc"], verbose=False)
        # Tiles need suppression anyway, so YOLOv10's second head, which saves it, would be a quarter of the time lost.
        model.model[-1].one2one_cv2 = model.model[-1].one2one_cv3 = None
        if weights:
            model.load(weights, verbose=False)
        elif (start := self.save_dir.with_name(self.START)).exists():
            model.load_state_dict(_shared_layers(start, model.state_dict()), strict=False)
        return model

    def validate(self) -> tuple[dict[str, float], float]:
        """Accuracy is measured once, on whole pages and the exported models."""
        return {}, float(self.epoch)

    def final_eval(self) -> None:
        """Ultralytics would strip the checkpoint of what training needs to go on."""

    def _setup_train(self) -> None:
        super()._setup_train()
        random.seed(f"{random.random()} {self.start_epoch}")  # A resumed run must not draw its first tiles again.
        if isinstance(self.optimizer, MuSGD):
            self.optimizer.muon, self.optimizer.sgd = MUON_AND_SGD
        if self.device.type == "cpu" and torch.cpu._is_avx512_bf16_supported():
            _use_bfloat16(self.model)

    @property
    def _recipe(self) -> ModelRecipe:
        return ModelRecipe.model_validate_json(self.save_dir.with_name(self.RECIPE).read_bytes())

    @property
    def _task(self) -> Task:
        return "regions" if Path(self.args.data).stem == "regions" else "elements"


def _shared_layers(path: Path, state: Batch) -> Batch:
    arrays = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in onnx.load(path).graph.initializer}
    shared = (name for name, array in arrays.items() if name in state and state[name].shape == array.shape)
    return {name: torch.from_numpy(np.array(arrays[name])) for name in shared}


def _use_bfloat16(model: Any) -> None:
    """Nearly twice as fast; ultralytics offers it only on GPUs. Losses and a DETR's boxes need full precision."""
    model.to(memory_format=torch.channels_last)
    model.predict = _in_precision(model.predict, low=True)
    if isinstance(model, RTDETRDetectionModel):
        model.model[-1].forward = _in_precision(model.model[-1].forward, low=False)


def _in_precision(call: Callable[..., Any], *, low: bool) -> Callable[..., Any]:
    def widened(values: Any) -> Any:
        return tree_map_only(torch.Tensor, lambda x: x.float() if x.dtype == torch.bfloat16 else x, values)

    def wrapped(*arguments: Any, **named: Any) -> Any:
        with torch.autocast("cpu", torch.bfloat16, enabled=low):
            return widened(call(*widened(arguments), **named))

    return wrapped
