"""What several commands take."""

from pathlib import Path
from typing import Annotated

import typer

LinkedPage = Annotated[Path, typer.Argument(metavar="PAGE", readable=False, help="A page that has generated sections.")]
PdfPage = Annotated[
    int | None, typer.Option("--page", metavar="N", min=1, help="Which page of a PDF. Default: as before, else 1.")
]
KeepFrame = Annotated[
    bool | None,
    typer.Option("--keep-frame/--cut-frame", help="A window around the page. Default: as before, else cut."),
]
Debug = Annotated[bool, typer.Option("--debug", help="Show the traceback of an internal error.")]
