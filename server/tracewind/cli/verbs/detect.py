"""`tracewind detect`."""

from pathlib import Path
from typing import Annotated

import typer

from tracewind.cli.verbs.options import Debug

verbs = typer.Typer()


@verbs.command()
def detect(
    design: Annotated[Path, typer.Argument(metavar="DESIGN", readable=False, help="An image, such as a PNG.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="PNG", help="The overlay to write. Default: STEM.detected.png."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the boxes, and draw them only with -o.")] = False,
    assets: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save each picture there, as seen and without its ground.")
    ] = None,
    least: Annotated[
        float | None, typer.Option("--min-score", min=0.1, max=1, help="Default: what is likely to be right.")
    ] = None,
    scale: Annotated[
        float | None, typer.Option(metavar="N", help="Image pixels to a CSS pixel, such as 2. Default: inferred.")
    ] = None,
    pdf_page: Annotated[int, typer.Option("--page", metavar="N", min=1, help="Which page of a PDF.")] = 1,
    weights: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Your own .onnx, .pt or training run. Can be repeated.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that you wrote or edited.")] = False,
    debug: Debug = False,
) -> None:
    """Show the regions and elements that the detectors find."""
    if output and output.suffix.lower() != ".png":
        raise typer.BadParameter("give a name that ends in .png.", param_hint="--output")

    from tracewind.cli.detect import Request, run
    from tracewind.cli.reporting import run_job

    overlay = output or (None if as_json else design.parent / f"{design.stem}.detected.png")
    request = Request(design, overlay, assets, as_json, least, scale, tuple(weights or ()), force, pdf_page)
    if not run_job(design, lambda _: run(request), debug=debug):
        raise typer.Exit(1)
