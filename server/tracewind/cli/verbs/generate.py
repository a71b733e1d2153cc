"""`tracewind generate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from tracewind.cli.verbs.engine import Cap, Concurrency, Engine, EngineOption, Model, NoCache, Timeout
from tracewind.cli.verbs.options import Debug, KeepFrame, PdfPage
from tracewind.model.access import Access

verbs = typer.Typer()


@verbs.command()
def generate(
    designs: Annotated[
        list[Path], typer.Argument(metavar="DESIGN", readable=False, help="Images, such as PNG, SVG or PDF.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="PAGE",
            readable=False,
            help="The .html, .tsx or .vue file to write. Default: beside the design, or among the project's pages.",
        ),
    ] = None,
    mobile: Annotated[
        Path | None,
        typer.Option(metavar="DESIGN", readable=False, help="The same page on a phone. Default: as before."),
    ] = None,
    no_mobile: Annotated[bool, typer.Option("--no-mobile", help="Do without the page's earlier phone design.")] = False,
    stack: Annotated[
        Literal["html", "react", "vue"] | None,
        typer.Option(help="What to write. Default: by the output's extension, else html."),
    ] = None,
    scale: Annotated[
        float | None, typer.Option(metavar="N", help="Image pixels to a CSS pixel, such as 2. Default: inferred.")
    ] = None,
    pdf_page: PdfPage = None,
    keep_frame: KeepFrame = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that you wrote or edited.")] = False,
    layout: Annotated[
        Literal["flow", "pinned"] | None,
        typer.Option(help="pinned puts each section in a percent box. Default: as before, else flow."),
    ] = None,
    refine: Annotated[bool, typer.Option("--refine", help="Render the page in a browser, and correct it.")] = False,
    detectors: Annotated[
        bool | None,
        typer.Option(
            "--detectors/--no-detectors", help="Whether the learned detectors help. Default: as before, else yes."
        ),
    ] = None,
    weights: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Your own .onnx or .pt detector, or a folder of them. Can be repeated."),
    ] = None,
    engine: EngineOption = Engine.LOCAL,
    instruction: Annotated[str, typer.Option(metavar="TEXT", help="What Claude should do otherwise.")] = "",
    label: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A further region for Claude to find. Can be repeated.")
    ] = None,
    sketch: Annotated[
        bool | None, typer.Option("--sketch/--no-sketch", help="Whether the design is a sketch. Default: Claude tells.")
    ] = None,
    model: Model = Access.model,
    concurrency: Concurrency = Access.concurrency,
    cap: Cap = Access.cap,
    timeout: Timeout = Access.timeout,
    no_cache: NoCache = False,
    debug: Debug = False,
) -> None:
    """Write a page, its assets and its record for each design."""
    from tracewind.deliver.destination import SUFFIXES
    from tracewind.design.limits import SCALES

    if output and stack and output.suffix != SUFFIXES[stack]:
        raise typer.BadParameter(f"with --stack {stack}, it must end in {SUFFIXES[stack]}.", param_hint="--output")
    if output and len(designs) > 1:
        raise typer.BadParameter("it names one page, so give one design.", param_hint="--output")
    if scale is not None and not SCALES[0] <= scale <= SCALES[1]:
        raise typer.BadParameter(f"give a number from {SCALES[0]:g} to {SCALES[1]:g}.", param_hint="--scale")
    clashes = {
        "more than one DESIGN": len(designs) > 1,
        "--no-mobile": no_mobile,
        "--layout pinned": layout == "pinned",
        "--engine claude": engine is Engine.CLAUDE,
    }
    if mobile and (clash := next((name for name, is_given in clashes.items() if is_given), None)):
        raise typer.BadParameter(f"it does not go with {clash}, so leave one of them out.", param_hint="--mobile")
    if weights and detectors is False:
        raise typer.BadParameter("it names detectors, so leave out --no-detectors.", param_hint="--weights")
    for name, value in {"--instruction": instruction.strip(), "--label": label, "--sketch": sketch}.items():
        if value and engine is Engine.LOCAL:
            raise typer.BadParameter("it needs the Claude engine, so add --engine claude.", param_hint=name)

    from tracewind.cli.screening import within_limits

    if not (fitting := within_limits(designs, scale)):
        raise typer.Exit(1)

    from tracewind.claude.options import Options
    from tracewind.cli.generate import generate_all
    from tracewind.pipeline.designs import Part
    from tracewind.pipeline.generate import Request
    from tracewind.pipeline.stacks.proposing import default_page

    access = Access(model, concurrency, cap, timeout, not no_cache)
    claude = Options(access, instruction.strip(), tuple(label or ()), sketch) if engine is Engine.CLAUDE else None
    pages = {design: output or default_page(design, stack or "html") for design in fitting}
    requests = [
        Request(
            design,
            page,
            scale,
            force,
            part=Part(pdf_page, keep_frame),
            layout=layout,
            refine=refine,
            detectors=detectors,
            weights=tuple(weights or ()),
            mobile=False if no_mobile else mobile,
        )
        for design, page in pages.items()
    ]
    if not generate_all(requests, claude, debug=debug) or fitting != designs:
        raise typer.Exit(1)
