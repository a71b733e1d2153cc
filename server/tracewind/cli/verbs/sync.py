"""`tracewind sync`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tracewind.cli.verbs.options import Debug, LinkedPage, PdfPage

verbs = typer.Typer()


class Winner(StrEnum):
    MINE = "mine"
    DESIGN = "design"


@verbs.command()
def sync(
    page: LinkedPage,
    design: Annotated[
        Path | None, typer.Option(metavar="NEW", readable=False, help="The design's new export, under another name.")
    ] = None,
    mobile: Annotated[
        Path | None,
        typer.Option(metavar="NEW", readable=False, help="A phone design, or its export under another name."),
    ] = None,
    region: Annotated[
        str | None, typer.Option(metavar="ID", help="The inserted section whose design NEW replaces.")
    ] = None,
    pdf_page: PdfPage = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the diff, and write nothing.")] = False,
    resolve: Annotated[Winner | None, typer.Option(help="Which side wins every conflict.")] = None,
    layout: Annotated[
        bool, typer.Option("--layout", help="Write every section from the layout, whether or not it was edited.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a styles.css that you edited or built.")] = False,
    prune: Annotated[bool, typer.Option("--prune", help="Remove our pictures that nothing uses any more.")] = False,
    debug: Debug = False,
) -> None:
    """Merge a changed design or an edited layout into the page, and rebuild its CSS."""
    if region and not design:
        raise typer.BadParameter("it says which design --design replaces, so give that too.", param_hint="--region")

    from tracewind.cli.reporting import run_job
    from tracewind.cli.syncing import Sync
    from tracewind.pipeline.syncing.settling import Side

    winner: Side | None = None if resolve is None else "mine" if resolve is Winner.MINE else "design"
    job = Sync(
        page,
        design,
        region,
        winner,
        dry_run=dry_run,
        whole_layout=layout,
        force=force,
        prune=prune,
        mobile=mobile,
        pdf_page=pdf_page,
    )
    if not run_job(page, job.run, debug=debug) or job.conflicts:
        raise typer.Exit(1)
