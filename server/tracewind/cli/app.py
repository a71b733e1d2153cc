"""The commands and their options."""

import io
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

LinkedPage = Annotated[Path, typer.Argument(metavar="PAGE", readable=False, help="A page that has generated sections.")]
Debug = Annotated[bool, typer.Option("--debug", help="Show the traceback of an internal error.")]


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A file's name may lie outside the console's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="tracewind")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tracewind {version('tracewind')}")
        raise typer.Exit


@app.callback(no_args_is_help=True)
def tracewind(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn a picture of a web design into Tailwind HTML."""


@app.command()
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


@app.command()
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


@app.command()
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


@app.command()
def serve(_stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False) -> None:
    """Run the language server on standard input and output."""
    from tracewind.lsp.launch import serve_stdio

    serve_stdio()
