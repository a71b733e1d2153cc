"""Detect in one design, and write what was asked for."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from tracewind.core.errors import TracewindError
from tracewind.deliver.signed import write_signed
from tracewind.design.load import load
from tracewind.detectors.overlay import overlaid
from tracewind.pipeline.detecting import described, detected, pictures_of
from tracewind.pipeline.seeing import chosen_detectors


@dataclass(frozen=True)
class Request:
    design: Path
    overlay: Path | None
    assets: Path | None
    as_json: bool
    least: float | None
    scale: float | None
    weights: tuple[Path, ...]
    force: bool
    pdf_page: int = 1


def run(request: Request) -> str:
    design = load(request.design, request.scale, page=request.pdf_page)
    if request.overlay and request.overlay.exists() and request.overlay.samefile(request.design):
        raise TracewindError(f"{request.overlay} is the design itself. Name another file with -o.")
    found = detected(design, chosen_detectors(request.weights), request.least)
    files = {request.overlay: overlaid(design.pixels, found, design.scale)} if request.overlay else {}
    if request.assets:
        files |= {request.assets / name: picture for name, picture in pictures_of(design, found).items()}
    write_signed(files, force=request.force)
    if request.as_json:
        return json.dumps({"scale": design.scale, **described(found)})
    counts = Counter(item.label for item in (*found.regions, *found.elements))
    summary = ", ".join(f"{label} {count}" for label, count in counts.items()) or "nothing found"
    saved = f"\nWrote {len(files) - 1} pictures to {request.assets}" if request.assets else ""
    return f"Wrote {request.overlay}: {summary}{saved}"
