"""One stage's run: what it is given, and what it leaves in its folder."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from tracewind.core.errors import TracewindError
from tracewind.evaluation.folder import Folder, digest
from tracewind.finetuning.recipe import Recipe
from tracewind.finetuning.samples import Sample

Stage = Literal["sft", "grpo"]
METRICS: dict[Stage, str] = {"sft": "loss", "grpo": "reward"}
REPORT = "report.json"


@dataclass
class Report:
    metric: str
    before: float  # On the held-out pairs.
    after: float | None  # None until the model is saved.
    steps: int
    held_out: int
    settings: dict[str, Any]
    history: list[dict[str, Any]] = field(default_factory=list)  # What TRL logged at each step.

    @property
    def summary(self) -> str:
        figures = f"{self.metric} {self.before:.4g} before and {self.after:.4g} after"
        return f"{figures} step {self.steps}, on {self.held_out} held-out pairs"


@dataclass(frozen=True)
class Run:
    stage: Stage
    model: str
    recipe: Recipe
    lora: bool
    steps: int | None  # None leaves it to the recipe.
    data: Folder
    training: list[Sample]
    held_out: list[Sample]
    out: Folder

    @property
    def settings(self) -> dict[str, Any]:
        """What must stay the same for the run to go on."""
        return {
            "stage": self.stage,
            "model": self.model,
            "data": digest(repr(self.training), repr(self.held_out)),
            "trainer": getattr(self.recipe, self.stage),
            "lora": self.recipe.lora if self.lora else None,
            "processor": self.recipe.processor,
        }

    def earlier_report(self) -> Report | None:
        report = self.out.recall(REPORT, Report)
        if report and (changed := [name for name, now in self.settings.items() if report.settings.get(name) != now]):
            raise TracewindError(
                f"{self.out.path} holds a run that differs in its {' and '.join(changed)}. Name a new --out."
            )
        return report

    def save(self, report: Report) -> None:
        self.out.write(REPORT, json.dumps(vars(report), indent=2).encode())

    def last_checkpoint(self) -> Path | None:
        """The state is written last, so a checkpoint without it was cut off."""
        whole = (state.parent for state in self.out.path.glob("checkpoint-*/trainer_state.json"))
        return max(whole, key=lambda path: int(path.name.rpartition("-")[2]), default=None)
