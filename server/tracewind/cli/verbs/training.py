"""`tracewind data` and `tracewind train`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from tracewind.cli.verbs.headings import RESEARCH
from tracewind.cli.verbs.options import Debug

verbs = typer.Typer()
Seed = Annotated[int, typer.Option(min=0, max=2**31, help="Decides every random choice.")]


@verbs.command(rich_help_panel=RESEARCH)
def data(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DATA", help="The data set to make or go on with.")],
    folders: Annotated[
        list[Path] | None, typer.Argument(metavar="FOLDER...", help="Each is a source of pages.")
    ] = None,
    validation: Annotated[
        list[Path] | None,
        typer.Option(metavar="FOLDER", help="A source to measure on. Default: a fifth of the sources."),
    ] = None,
    variants: Annotated[int, typer.Option(min=1, help="Renderings of each training page, in varied looks.")] = 3,
    composed: Annotated[int, typer.Option(min=0, help="Made-up pages to add.")] = 0,
    materials: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Photos, icons and prose to use.")] = None,
    seed: Seed = 0,
    debug: Debug = False,
) -> None:
    """Render HTML pages into labelled data for the detectors."""
    from tracewind.cli.reporting import run_job
    from tracewind.training.pages.engine import make_data
    from tracewind.training.pages.materials import Materials
    from tracewind.training.pages.planning import sources_in

    if not (folders or validation or composed):
        raise typer.BadParameter("Name a folder of HTML pages, or ask for --composed pages.")

    def job(_: object) -> str:
        made = make_data(
            sources_in(folders or [], validation or [], variants),
            output,
            composed=composed,
            materials=Materials.in_folder(materials) if materials else Materials(),
            seed=seed,
            report=lambda news: print(news, file=sys.stderr),
        )
        return (
            f"{output}: {made.training} pages for training, {made.validation} for validation, {made.broken} left out. "
            f"Look at the labels in {output / 'sheets'}."
        )

    if not run_job(output, job, debug=debug, prompts=True):
        raise typer.Exit(1)


@verbs.command(rich_help_panel=RESEARCH)
def train(
    dataset: Annotated[Path, typer.Argument(metavar="DATA", help="A folder that `tracewind data` made.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="RUN", help="The run to make or go on with.")],
    recipe: Annotated[str, typer.Option(metavar="small|paper|FILE", help="The models and their settings.")] = "small",
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="shipped|scratch|RUN",
            help="The weights to start from. Default: shipped for the small recipe.",
        ),
    ] = None,
    only: Annotated[list[str] | None, typer.Option(metavar="MODEL", help="Train just yolo, detr or regions.")] = None,
    minutes: Annotated[float | None, typer.Option(min=0.01, help="For each model, instead of its epochs.")] = None,
    device: Annotated[str, typer.Option(help="cpu, or GPUs as 0 or 0,1. Default: the first GPU, if any.")] = "",
    seed: Seed = 0,
    debug: Debug = False,
) -> None:
    """Train or fine-tune the detectors, export them and measure them."""
    from tracewind.cli.reporting import run_job
    from tracewind.detectors.detect import SHIPPED
    from tracewind.training import running
    from tracewind.training.dataset import DataSet
    from tracewind.training.fitting import Run
    from tracewind.training.recipe import read_recipe

    origin = start or ("shipped" if recipe == "small" else "scratch")
    weights = {"shipped": SHIPPED, "scratch": None}.get(origin, Path(origin))

    def job(_: object) -> str:
        run = Run(output.resolve(), device, seed, minutes, weights)
        with redirect_stdout(sys.stderr):  # Ultralytics prints its progress.
            return running.train(read_recipe(recipe), only or [], DataSet.opened(dataset), run)

    if not run_job(output, job, debug=debug, prompts=True):
        raise typer.Exit(1)
