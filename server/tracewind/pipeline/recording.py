"""Print a converted page, and record how it is linked to its design."""

from pathlib import Path
from typing import Literal

from tracewind.core.corrections import Corrections
from tracewind.core.design import Design
from tracewind.core.digest import file_digest
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.core.page import Page
from tracewind.core.record import COMPILED_CSS, FORMAT_VERSION, DesignSource, Record, Section
from tracewind.core.schema import Schema
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.output import Output
from tracewind.pipeline.fingerprints import NOISE, cell_errors, fingerprint
from tracewind.pipeline.stamping import frame_hash, section_hash
from tracewind.writers.html import PrintedSection, print_parts
from tracewind.writers.stylesheet import style_files


def recorded_path(path: Path, destination: Destination) -> str:
    try:
        relative = relative_path(path, destination.record.parent)
    except ValueError:
        raise TracewindError(f"{path} is on another drive than the page. Copy it to the page's drive.") from None
    try:
        f"{relative}{destination.page.name}".encode()
    except UnicodeEncodeError:
        raise TracewindError(f"The name of {path} or of its page is not valid UTF-8. Rename it.") from None
    return relative


def design_source(design: Design, path: Path, destination: Destination, scale: float | None) -> DesignSource:
    """`scale` is the one that the user gave, if any."""
    relative = recorded_path(path, destination)
    height, width = design.pixels.shape[:2]
    scale_from: Literal["given", "inferred"] = "inferred" if scale is None else "given"
    return DesignSource(
        path=relative,
        sha256=design.digest,
        size=(width, height),
        scale=design.scale,
        scale_from=scale_from,
        page=design.page,
        frame=design.frame,
    )


def assemble(design: Design, source: DesignSource, schema: Schema, page: Page, destination: Destination) -> Output:
    assets = {asset.file: asset.data for asset in page.assets} | style_files(page, destination.page.name)
    record = Record(
        version=FORMAT_VERSION,
        designs=(source,),
        files={name: file_digest(name, data) for name, data in sorted(assets.items()) if name != COMPILED_CSS},
        tokens=dict(page.theme.tokens),
        built_from=frame_hash(schema),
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


def looks_the_same(section: Section, design: Design, box: Box) -> bool:
    return bool(cell_errors(section.fingerprint, design, box).max() <= NOISE)


def recorded_section(printed: PrintedSection, design: Design, schema: Schema) -> Section:
    node = {node.id: node for node in schema.sections}[printed.element.node_id or ""]
    return Section(
        id=node.id,
        author="local",
        built_from=section_hash(schema, node),
        fingerprint=fingerprint(design, node.box),
        nodes=tuple(element.node_id for element in printed.element.walk()),
        markup=printed.lines,
    )
