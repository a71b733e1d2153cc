"""`tracewind sync`."""

from typing import Annotated

import typer

from tracewind.cli.verbs.options import Debug, LinkedPage

verbs = typer.Typer()


@verbs.command()
def sync(
    page: LinkedPage,
    force: Annotated[bool, typer.Option("--force", help="Replace a styles.css that you edited or built.")] = False,
    debug: Debug = False,
) -> None:
    """Rebuild the page's CSS from its classes and its theme."""
    from tracewind.cli.linked import sync_page
    from tracewind.cli.reporting import run_job

    if not run_job(page, lambda _: sync_page(page, force=force), debug=debug):
        raise typer.Exit(1)
