"""Refuse a bitmap that is too large before the engine's libraries are loaded, which takes a second."""

from collections.abc import Sequence
from pathlib import Path

from tracewind.cli.reporting import complain
from tracewind.core.errors import TracewindError
from tracewind.design.raster import refuse_oversized


def within_limits(designs: Sequence[Path], scale: float | None) -> list[Path]:
    """Each of the others gets its message."""
    fitting = []
    for design in designs:
        try:
            refuse_oversized(design, scale)
        except TracewindError as error:
            complain(str(error))
        else:
            fitting.append(design)
    return fitting
