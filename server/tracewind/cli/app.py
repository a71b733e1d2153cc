"""The program and its commands."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from tracewind.cli.verbs import check, detect, doctor, evaluate, finetuning, generate, regenerate, sync, training
from tracewind.cli.verbs.headings import HeadedGroup

# New objects. At Python's 700, each conversion stops to search all that the libraries hold, for a tenth of its time.
COLLECTING_EVERY = 50_000

app = typer.Typer(cls=HeadedGroup, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for module in (generate, regenerate, sync, check, detect, doctor, training, evaluate, finetuning):
    app.add_typer(module.verbs)


def main() -> None:
    gc.set_threshold(COLLECTING_EVERY)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are small, and its idle threads spin.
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
def serve(_stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False) -> None:
    """Run the language server on standard input and output."""
    from tracewind.lsp.launch import serve_stdio

    serve_stdio()
