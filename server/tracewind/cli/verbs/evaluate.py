"""`tracewind eval`."""

from pathlib import Path
from typing import Annotated

import typer

from tracewind.cli.verbs.engine import Cap, Concurrency, Engine, EngineOption, Model, Timeout
from tracewind.cli.verbs.headings import RESEARCH
from tracewind.cli.verbs.options import Debug
from tracewind.model.access import Access

verbs = typer.Typer()


@verbs.command("eval", rich_help_panel=RESEARCH)
def evaluate(
    references: Annotated[
        Path, typer.Argument(metavar="REFERENCE_DIR", help="A folder with an ID.html and an ID.png for each page.")
    ],
    generated: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Score another tool's DIR/ID.html. Default: generate from ID.png."),
    ] = None,
    json_file: Annotated[
        Path | None, typer.Option("--json", metavar="FILE", readable=False, help="Write the scores to this file.")
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Keep the report, the pages and the work so far in this folder.")
    ] = Path("tracewind-eval"),
    only: Annotated[list[str] | None, typer.Option(metavar="ID", help="Score only this page. Can be repeated.")] = None,
    clip: Annotated[bool, typer.Option("--clip", help="Measure CLIP too. Downloads that model from its hub.")] = False,
    engine: EngineOption = Engine.LOCAL,
    ablation: Annotated[bool, typer.Option("--ablation", help="Also score one prompt with and without aids.")] = False,
    judge: Annotated[bool, typer.Option("--judge", help="Have Claude compare each page with a direct one.")] = False,
    model: Model = Access.model,
    concurrency: Concurrency = Access.concurrency,
    cap: Cap = Access.cap,
    timeout: Timeout = Access.timeout,
    debug: Debug = False,
) -> None:
    """Score generated pages against reference pages, as the Design2Code benchmark does."""
    for name, is_wanted in {"--ablation": ablation, "--judge": judge}.items():
        if is_wanted and engine is Engine.LOCAL:
            raise typer.BadParameter("it needs the Claude engine, so add --engine claude.", param_hint=name)

    from tracewind.cli.evaluate import Evaluation
    from tracewind.cli.reporting import run_job

    evaluation = Evaluation(references, generated, out, json_file, tuple(only or ()), clip)
    run = evaluation.run
    if engine is Engine.CLAUDE:
        from tracewind.cli.comparing import Comparison

        run = Comparison(evaluation, Access(model, concurrency, cap, timeout), ablation, judge).run
    if not run_job(references, lambda _: run(), debug=debug):
        raise typer.Exit(1)
