"""`tracewind regenerate`."""

from functools import partial
from typing import Annotated

import typer

from tracewind.cli.verbs.options import Debug, LinkedPage

verbs = typer.Typer()


@verbs.command()
def regenerate(
    page: LinkedPage,
    region: Annotated[str, typer.Option(metavar="ID", help="The section's data-region name.")],
    instruction: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What to change. Needs the Claude engine.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the section even if you edited it.")] = False,
    debug: Debug = False,
) -> None:
    """Measure one section again, and leave the rest of the page as it is."""
    from tracewind.cli.linked import regenerate_section
    from tracewind.cli.reporting import run_job

    if not run_job(page, partial(regenerate_section, page, region, instruction, force=force), debug=debug):
        raise typer.Exit(1)
