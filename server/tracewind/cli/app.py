"""The program and its commands."""

import io
import sys
from typing import Annotated

import typer

from tracewind.cli.verbs import check, detect, doctor, evaluate, finetuning, generate, regenerate, sync, training
from tracewind.cli.verbs.headings import HeadedGroup

app = typer.Typer(cls=HeadedGroup, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for module in (generate, regenerate, sync, check, detect, doctor, training, evaluate, finetuning):
    app.add_typer(module.verbs)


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
def serve(_stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False) -> None:
    """Run the language server on standard input and output."""
    from tracewind.lsp.launch import serve_stdio

    serve_stdio()
