"""Print a converted page, and record how it is linked to its design."""

import base64
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image

from tracewind.core.corrections import Corrections
from tracewind.core.design import Design
from tracewind.core.digest import file_digest
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.core.page import Page
from tracewind.core.record import COMPILED_CSS, FORMAT_VERSION, DesignSource, Fingerprint, Record, Section
from tracewind.core.schema import Schema
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.output import Output
from tracewind.writers.html import PrintedSection, print_parts
from tracewind.writers.stylesheet import style_files

# CSS pixels: about a word of body text, so that a changed word moves its cell's mean.
FINGERPRINT_CELL = 40
MOST_FINGERPRINT_CELLS = 32  # Each way.
FINGERPRINT_NOISE = 8  # Of 255: exporting a design again moves a cell's mean by less.


def design_source(design: Design, path: Path, destination: Destination, scale: float | None) -> DesignSource:
    """`scale` is the one that the user gave, if any."""
    try:
        relative = relative_path(path, destination.record.parent)
    except ValueError:
        raise TracewindError(f"{path} is on another drive than the page. Copy it to the page's drive.") from None
    try:
        f"{relative}{destination.page.name}".encode()
    except UnicodeEncodeError:
        raise TracewindError(f"The name of {path} or of its page is not valid UTF-8. Rename it.") from None
    height, width = design.pixels.shape[:2]
    scale_from: Literal["given", "inferred"] = "inferred" if scale is None else "given"
    return DesignSource(
        path=relative, sha256=design.digest, size=(width, height), scale=design.scale, scale_from=scale_from
    )


def assemble(design: Design, source: DesignSource, schema: Schema, page: Page, destination: Destination) -> Output:
    assets = {asset.file: asset.data for asset in page.assets} | style_files(page, destination.page.name)
    record = Record(
        version=FORMAT_VERSION,
        designs=(source,),
        files={name: file_digest(name, data) for name, data in sorted(assets.items()) if name != COMPILED_CSS},
        page=recorded_page(page, design, schema, destination),
        schema=schema,
    )
    return Output(record, assets)


def recorded_page(page: Page, design: Design, schema: Schema, destination: Destination) -> tuple[str | Section, ...]:
    parts = print_parts(page, destination.assets_from_page)
    return tuple(part if isinstance(part, str) else recorded_section(part, design, schema) for part in parts)


def rescaled(corrections: Corrections, factor: float) -> Corrections:
    areas = tuple(area.model_copy(update={"box": area.box.scaled(factor).rounded()}) for area in corrections.areas)
    return corrections.model_copy(update={"areas": areas})


def fingerprint(design: Design, box: Box) -> Fingerprint:
    """Of a box in CSS pixels."""
    pixels = design.pixels[box.scaled(design.scale).window]
    if not pixels.size:  # Rounding can push a sliver off the design's edge.
        pixels = design.pixels[-1:, -1:]
    columns, rows = (
        min(max(round(side / FINGERPRINT_CELL), 1), MOST_FINGERPRINT_CELLS) for side in (box.width, box.height)
    )
    means = Image.fromarray(pixels).resize((columns, rows), Image.Resampling.BOX)
    return Fingerprint(columns=columns, rgb=base64.b64encode(means.tobytes()).decode())


def looks_the_same(section: Section, design: Design, box: Box) -> bool:
    then, now = (
        np.frombuffer(base64.b64decode(each.rgb), np.uint8).astype(int)
        for each in (section.fingerprint, fingerprint(design, box))
    )
    return then.shape == now.shape and bool(np.abs(then - now).max() <= FINGERPRINT_NOISE)


def recorded_section(printed: PrintedSection, design: Design, schema: Schema) -> Section:
    node = {node.id: node for node in schema.sections}[printed.element.node_id or ""]
    return Section(
        id=node.id,
        author="local",
        fingerprint=fingerprint(design, node.box),
        nodes=tuple(element.node_id for element in printed.element.walk()),
        markup=printed.lines,
    )
