"""A whole training run: each model in turn, then the routing and the accuracy."""

import json
from collections.abc import Mapping, Sequence

from tracewind.core.errors import TracewindError
from tracewind.detectors.detect import ROUTING_FILE, Detectors
from tracewind.training.dataset import SPLITS, DataSet
from tracewind.training.fitting import Run, fit
from tracewind.training.measuring import Trial
from tracewind.training.recipe import ModelName, ModelRecipe

REPORT_FILE = "accuracy.md"


def train(recipe: Mapping[ModelName, ModelRecipe], only: Sequence[str], data: DataSet, run: Run) -> str:
    """Returns the report. It is made, with the routing, once every model of the recipe is there."""
    for split in SPLITS:
        if not data.images(split):
            raise TracewindError(f"{data.folder} has no {split} pages. Run `tracewind data` on more pages.")
    if unknown := set(only) - set(recipe):
        raise TracewindError(f"The recipe has no model {min(unknown)}. Name one of {', '.join(recipe)}.")
    if run.start:
        Detectors().with_weights(run.start)  # Refuses what is not a model, before hours are spent.
    for name, model in recipe.items():
        if name in only or not only:
            fit(name, model, data, run)
    if waiting := [name for name in recipe if not (run.folder / f"{name}.onnx").exists()]:
        return f"Still to train in {run.folder}: {', '.join(waiting)}."
    trial = Trial.of(Detectors.named([run.folder]), data)
    routing = trial.best_routing()
    (run.folder / ROUTING_FILE).write_text(json.dumps(routing, indent=2) + "\n")
    report = trial.report(routing)
    (run.folder / REPORT_FILE).write_text(report)
    return report
