"""The options that choose an engine, and those of the Claude engine."""

from enum import StrEnum
from typing import Annotated

import typer


class Engine(StrEnum):
    LOCAL = "local"
    CLAUDE = "claude"


def _positive(value: float) -> float:
    if not 0 < value < float("inf"):
        raise typer.BadParameter("give a number above 0.")
    return value


EngineOption = Annotated[
    Engine, typer.Option("--engine", help="local needs no key or network; claude sends the design to Anthropic.")
]
Model = Annotated[str, typer.Option(metavar="ID", envvar="TRACEWIND_MODEL", help="The Claude model to ask.")]
Concurrency = Annotated[int, typer.Option(metavar="N", min=1, help="Requests to Claude at a time.")]
Cap = Annotated[
    float,
    typer.Option(
        "--max-cost", metavar="USD", envvar="TRACEWIND_MAX_COST", callback=_positive, help="The spending cap."
    ),
]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", callback=_positive, help="How long Claude may be silent.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Ask Claude anew, even where a reply is stored.")]
