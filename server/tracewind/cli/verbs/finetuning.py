"""`tracewind data pairs` and `tracewind finetune`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import typer

from tracewind.cli.verbs.headings import RESEARCH
from tracewind.cli.verbs.options import Debug

verbs = typer.Typer()
stages = typer.Typer(no_args_is_help=True, help="Teach a vision model of your own to write sections.")
verbs.add_typer(stages, name="finetune", rich_help_panel=RESEARCH)


@verbs.command("data pairs", rich_help_panel=RESEARCH)
def pairs(
    designs: Annotated[
        Path, typer.Argument(metavar="IMAGES_OR_PAGES", help="A folder. Each file or folder in it is a source.")
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The data set to make or go on with.")],
    threshold: Annotated[float, typer.Option(metavar="SCORE", min=0, max=1, help="The least likeness to keep.")] = 0.85,
    longest: Annotated[int, typer.Option(metavar="CHARACTERS", min=1, help="The longest code to keep.")] = 8000,
    debug: Debug = False,
) -> None:
    """Turn designs or pages into image and code pairs for fine-tuning."""
    from tracewind.cli import finetuning
    from tracewind.cli.reporting import run_job

    if not run_job(designs, lambda _: finetuning.pairs(designs, out, threshold, longest), debug=debug, prompts=True):
        raise typer.Exit(1)


def _command(stage: Literal["sft", "grpo"]) -> Callable[..., None]:
    def command(
        data: Annotated[Path, typer.Option(metavar="DIR", help="A folder that `tracewind data pairs` made.")],
        out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The run to make or go on with.")],
        model: Annotated[
            str | None,
            typer.Option(metavar="NAME|DIR", help="On the hub, or an earlier run. Default: Qwen2.5-VL-32B-Instruct."),
        ] = None,
        steps: Annotated[int | None, typer.Option(metavar="N", min=1, help="In all. Default: one epoch.")] = None,
        lora: Annotated[bool, typer.Option("--lora", help="Train a small adapter instead of every weight.")] = False,
        recipe: Annotated[str, typer.Option(metavar="paper|small|FILE", help="The settings.")] = "paper",
        debug: Debug = False,
    ) -> None:
        from tracewind.cli.finetuning import finetune
        from tracewind.cli.reporting import run_job

        def job(_: object) -> str:
            return finetune(stage, data, out, model, steps, recipe, lora=lora)

        if not run_job(out, job, debug=debug, prompts=True):
            raise typer.Exit(1)

    return command


stages.command("sft", help="Train on the pairs' code.")(_command("sft"))
stages.command("grpo", help="Train on how closely the model's own code renders.")(_command("grpo"))
