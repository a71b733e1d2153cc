"""What several commands take."""

from pathlib import Path
from typing import Annotated

import typer

LinkedPage = Annotated[Path, typer.Argument(metavar="PAGE", readable=False, help="A page that has generated sections.")]
Debug = Annotated[bool, typer.Option("--debug", help="Show the traceback of an internal error.")]
