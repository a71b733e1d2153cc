"""Make pairs, and run a stage of fine-tuning. What can be refused is, before the slow imports."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

from tracewind.browser.rendering import launched
from tracewind.core.errors import TracewindError
from tracewind.evaluation.folder import Folder
from tracewind.finetuning.recipe import read_recipe
from tracewind.finetuning.run import Run, Stage
from tracewind.finetuning.samples import read_samples


def pairs(designs: Path, out: Path, threshold: float, longest: int) -> str:
    from tracewind.finetuning.pairs import REPORT, Limits, make_pairs

    report = make_pairs(designs, out, Limits(threshold, longest), lambda news: print(news, file=sys.stderr))
    if not any(report.pairs.values()):
        raise TracewindError(f"{report.summary}. See why in {out / REPORT}, then add designs or ease the limits.")
    if not all(report.pairs.values()):
        print("A split is empty. Training needs pairs from three sources or more.", file=sys.stderr)
    return f"{out}: {report.summary}"


def finetune(
    stage: Stage, data: Path, out: Path, model: str | None, steps: int | None, recipe_name: str, *, lora: bool
) -> str:
    recipe, folder = read_recipe(recipe_name), Folder(data)
    training, held_out = read_samples(folder, stage), read_samples(folder, "held_out")
    if model and Path(model).resolve() == out.resolve():
        raise TracewindError(f"The run would replace {model}, from which it starts. Name a new --out.")
    run = Run(stage, model or recipe.model, recipe, lora, steps, folder, training, held_out, Folder(out))
    earlier = run.earlier_report()
    if earlier and earlier.after is not None and steps and earlier.steps >= steps:
        return f"{out}: {earlier.summary}"
    if stage == "grpo":
        with launched():  # Otherwise its absence would show only once the model is loaded.
            pass
    try:
        from tracewind.finetuning.tuning import tune
    except ModuleNotFoundError as error:
        raise TracewindError(f"Fine-tuning needs {error.name}. Run `pip install 'tracewind[finetune]'`.") from None
    with redirect_stdout(sys.stderr):  # The trainer prints its progress.
        report = tune(run, earlier)
    return f"{out}: {report.summary}" if report else ""
