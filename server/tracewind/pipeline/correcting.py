"""Store what the user says about a misreading, and regenerate what it covers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tracewind.align.selection import elements_at, elements_in
from tracewind.align.tokens import Span
from tracewind.core.additions import reading_order
from tracewind.core.corrections import Correction, Kind
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.core.progress import Progress
from tracewind.core.record import Record
from tracewind.core.schema import Node
from tracewind.pipeline.linking import Link
from tracewind.pipeline.regenerate import regenerate
from tracewind.pipeline.rework import Rework

OUTCOMES: dict[Kind, str] = {
    "picture": "Kept as one picture",
    "read": "Read as text and boxes",
    "grid": "Made a grid",
    "list": "Made a list",
    "table": "Made a table",
    "ignore": "Ignored",
}
SAME_AREA = 0.8  # Of each box that lies in the other: a new correction then takes the place of the old.
SMALLEST_SIDE = 2  # CSS pixels.


@dataclass(frozen=True)
class Stored:
    design: int
    area: Correction

    @property
    def id(self) -> str:
        return f"{self.design}:{self.area.kind}:{','.join(f'{edge:g}' for edge in self.area.box)}"

    @property
    def label(self) -> str:
        return f"{OUTCOMES[self.area.kind]}: {describe_box(self.area.box)}"


def describe_box(box: Box) -> str:
    return f"{box.width:.0f}x{box.height:.0f} at {box.left:.0f}, {box.top:.0f}"


def stored_corrections(record: Record) -> Iterator[Stored]:
    for index, design in enumerate(record.designs):
        yield from (Stored(index, area) for area in design.corrections.areas)


def corrections_in(record: Record, section: Node) -> list[Stored]:
    own = (each for each in stored_corrections(record) if each.design == section.design)
    return [each for each in own if each.area.box.share_in(section.box)]


def correct_selection(link: Link, kind: Kind, chosen: Span, progress: Progress) -> Rework:
    record = link.record
    targets = elements_at(link.alignment, record.tree, chosen)
    for target in targets:
        design = record.tree.path(target.section.id)[-1].design
        record = _with_correction(record, Stored(design, Correction(kind=kind, box=target.box)))
    return _summarised(regenerate(link, targets, chosen, progress, record), OUTCOMES[kind])


def correct_box(link: Link, kind: Kind, design: int, box: Box, progress: Progress) -> Rework:
    record = link.record
    if design >= len(record.designs):
        raise TracewindError(f"The page has no design number {design}. Give one from 0 to {len(record.designs) - 1}.")
    box = box.clipped(record.designs[design].box).rounded()
    if min(box.width, box.height) < SMALLEST_SIDE:
        raise TracewindError("The box is empty, or lies outside the design. Draw it around what was misread.")
    targets = elements_in(link.alignment, record.tree, design, box)
    record = _with_correction(record, Stored(design, Correction(kind=kind, box=box)))
    return _summarised(regenerate(link, targets, None, progress, record), OUTCOMES[kind])


def forget(link: Link, correction_id: str, progress: Progress) -> Rework:
    record = link.record
    stored = next((each for each in stored_corrections(record) if each.id == correction_id), None)
    if not stored:
        raise TracewindError(f"The page has no correction {correction_id}. List its corrections again.")
    areas = [area for area in record.designs[stored.design].corrections.areas if area != stored.area]
    record = _with_areas(record, stored.design, areas)
    placed = (record.tree.path(section.id)[-1] for section in link.alignment.sections)
    if not any(stored in corrections_in(link.record, node) for node in placed):
        return replace(regenerate(link, [], None, progress, record), summary="Removed the correction")
    targets = elements_in(link.alignment, record.tree, stored.design, stored.area.box)
    return _summarised(regenerate(link, targets, None, progress, record), "Removed the correction")


def _with_correction(record: Record, new: Stored) -> Record:
    box = new.area.box

    def stands(old: Correction) -> bool:
        # To read a part, it must not lie in a picture or in something ignored.
        hides = old.kind in ("picture", "ignore") and new.area.kind not in ("picture", "ignore")
        return box.share_in(old.box) < SAME_AREA or (old.box.share_in(box) < SAME_AREA and not hides)

    areas = [*filter(stands, record.designs[new.design].corrections.areas), new.area]
    return _with_areas(record, new.design, areas)


def _with_areas(record: Record, design: int, areas: Sequence[Correction]) -> Record:
    # In the design's order, so that corrections to different sections lie apart in the record.
    ordered = tuple(sorted(areas, key=lambda area: reading_order(area.box)))
    return record.with_design(
        design, corrections=record.designs[design].corrections.model_copy(update={"areas": ordered})
    )


def _summarised(rework: Rework, outcome: str) -> Rework:
    return replace(rework, summary=f"{outcome}. {rework.summary}")
