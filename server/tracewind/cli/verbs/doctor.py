"""`tracewind doctor`."""

from typing import Annotated

import typer

from tracewind.cli.verbs.engine import Model, Timeout
from tracewind.model.access import Access

PATIENCE = 30  # Seconds, for a reply of one word.

verbs = typer.Typer()


@verbs.command()
def doctor(
    offline: Annotated[bool, typer.Option("--offline", help="Do not test the connection to Claude.")] = False,
    model: Model = Access.model,
    timeout: Timeout = PATIENCE,
) -> None:
    """Check the installation, the browser and the connection to Claude. No design is sent."""
    from tracewind.cli.doctor import examine

    if not examine(None if offline else Access(model, timeout=timeout)):
        raise typer.Exit(1)
