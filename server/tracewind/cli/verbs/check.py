"""`tracewind check`."""

from pathlib import Path
from typing import Annotated

import typer

from tracewind.cli.verbs.options import Debug, LinkedPage

verbs = typer.Typer()


@verbs.command()
def check(
    page: LinkedPage,
    threshold: Annotated[
        float | None, typer.Option(metavar="SCORE", help="Exit with 1 if a section scores less. From 0 to 1.")
    ] = None,
    region: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Check only this section. Can be repeated.")
    ] = None,
    diff: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="The .png to draw in. Default: STEM.check.png, by the page."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
    debug: Debug = False,
) -> None:
    """Render the page in a browser, score each section against the design, and draw the difference."""
    if threshold is not None and not 0 <= threshold <= 1:
        raise typer.BadParameter("give a number from 0 to 1, such as 0.8.", param_hint="--threshold")
    if diff and diff.suffix.lower() != ".png":
        raise typer.BadParameter("give a name that ends in .png.", param_hint="--diff")

    from tracewind.cli.check import PageCheck
    from tracewind.cli.reporting import run_job

    job = PageCheck(page, threshold, region or (), diff, as_json)
    if not run_job(page, job.run, debug=debug) or not job.passed:
        raise typer.Exit(1)
