"""Train one model of a recipe in a run's folder, or go on with it, and export it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from tracewind.core.errors import TracewindError
from tracewind.detectors.pytorch import checkpoint_as_onnx, require_ultralytics
from tracewind.training.dataset import DataSet
from tracewind.training.recipe import ModelName, ModelRecipe

LOG = "log"  # The folder that is ultralytics' own. Distributed training empties it.


@dataclass(frozen=True)
class Run:
    folder: Path
    device: str  # As ultralytics takes it: "cpu", "0" or "0,1"; empty for the first GPU, or else the CPU.
    seed: int
    minutes: float | None  # For each model, instead of its epochs.
    start: Path | None  # A folder of ONNX weights to fine-tune.

    def checkpoint(self, name: ModelName) -> Path:
        return self.folder / name / LOG / "weights" / "last.pt"


def fit(name: ModelName, recipe: ModelRecipe, data: DataSet, run: Run) -> None:
    require_ultralytics()
    from tracewind.training.trainer import PageTrainer

    folder, exported = run.folder / name, run.folder / f"{name}.onnx"
    written = folder / PageTrainer.RECIPE
    resumed = run.checkpoint(name).exists()
    if resumed and ModelRecipe.model_validate_json(written.read_bytes()) != recipe:
        raise TracewindError(f"{folder} was trained with another recipe. Name a new folder, with --from {run.folder}.")
    if exported.exists():
        return
    folder.mkdir(parents=True, exist_ok=True)
    written.write_text(recipe.model_dump_json(indent=2))
    if not resumed and (start := _start(name, recipe, run)):
        shutil.copyfile(start, folder / PageTrainer.START)
    settings = {
        "model": recipe.network,
        "data": str(data.description("regions" if name == "regions" else "elements")),
        "save_dir": str(folder / LOG),
        "resume": resumed and str(run.checkpoint(name)),
        "imgsz": max(recipe.tile),
        "epochs": recipe.epochs,
        "time": run.minutes and run.minutes / 60,
        "device": run.device,
        "seed": run.seed,
        "amp": False,  # Its check downloads a model.
        "val": False,
        "plots": False,
        "close_mosaic": 0,
        "patience": 0,
    }
    try:
        trainer = PageTrainer(overrides=settings | recipe.settings)
    except (SyntaxError, TypeError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise TracewindError(f"Ultralytics refused a setting: {cause} Check --device and the recipe.") from error
    trainer.train()
    exported.write_bytes(checkpoint_as_onnx(run.checkpoint(name)))


def _start(name: ModelName, recipe: ModelRecipe, run: Run) -> Path | None:
    own = [run.start / f"{name}.onnx"] if run.start else []
    kin = [run.folder / f"{recipe.after}.onnx"] if recipe.after else []
    return next(filter(Path.is_file, own + kin), None)
