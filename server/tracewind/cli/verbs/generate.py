"""`tracewind generate`."""

from pathlib import Path
from typing import Annotated

import typer

from tracewind.cli.verbs.options import Debug

verbs = typer.Typer()


@verbs.command()
def generate(
    designs: Annotated[
        list[Path], typer.Argument(metavar="DESIGN", readable=False, help="Images, such as PNG, JPEG or WebP.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="PAGE",
            readable=False,
            help="The .html file to write. Default: beside the design.",
        ),
    ] = None,
    scale: Annotated[
        float | None, typer.Option(metavar="N", help="Image pixels to a CSS pixel, such as 2. Default: inferred.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that you wrote or edited.")] = False,
    debug: Debug = False,
) -> None:
    """Write a page, its assets and its record for each design."""
    from tracewind.design.load import SCALES

    if output and len(designs) > 1:
        raise typer.BadParameter("it names one page, so give one design.", param_hint="--output")
    if scale is not None and not SCALES[0] <= scale <= SCALES[1]:
        raise typer.BadParameter(f"give a number from {SCALES[0]:g} to {SCALES[1]:g}.", param_hint="--scale")

    from tracewind.cli.generate import generate_all
    from tracewind.deliver.destination import page_beside
    from tracewind.pipeline.generate import Request

    requests = [Request(design, output or page_beside(design), scale, force) for design in dict.fromkeys(designs)]
    if not generate_all(requests, debug=debug):
        raise typer.Exit(1)
