"""What an editor shows on a page that is behind its design or its layout, or that has conflicts with them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tracewind.align.references import stylesheet_links
from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.core.record import Record
from tracewind.pipeline.designs import Stamp, find_design, is_recorded, stamp
from tracewind.pipeline.linking import Link
from tracewind.pipeline.syncing.comparing import old_beside_new
from tracewind.pipeline.syncing.layouts import is_edited, is_frame_edited
from tracewind.pipeline.syncing.locating import Change, Kind
from tracewind.pipeline.syncing.noticing import notice
from tracewind.pipeline.syncing.settling import Dispute, Settlement
from tracewind.pipeline.syncing.updating import Update

Code = Literal["design-changed", "design-unreadable", "layout-edited", "conflict"]
MESSAGES: dict[Kind, str] = {
    "changed": '"{section}" has changed in {design}.',
    "respaced": '"{section}" has other spacing in {design}.',
    "moved": '"{section}" has moved in {design}.',
    "removed": '"{section}" is no longer in {design}.',
    "added": '{design} has a new section {where} "{section}".',
}
CAPTIONS: dict[Kind, str] = {"added": "The new section", "removed": "The section as it was"}
BOTH = "The design as it was (left), and as it is now (right)"


@dataclass(frozen=True)
class Mark:
    code: Code
    span: Span
    message: str
    picture: str | None = None  # The old design beside the new, as a data URL.
    caption: str = ""
    dispute: Dispute | None = None


@dataclass(frozen=True)
class Sighting:
    """What a design's file changes, without its pixels."""

    record: Record
    file: tuple[Path, Stamp]
    changes: dict[Change, str]  # With a picture of each.
    order: list[str]  # Of the sections in it.


@dataclass
class Marker:
    """For one page. It compares a design again only when its file or the record has changed."""

    _sightings: dict[int, Sighting] = field(default_factory=dict)

    def marks(self, link: Link) -> list[Mark]:
        designs = (mark for index in range(len(link.record.designs)) for mark in self._of_design(link, index))
        return [*designs, *_of_phone(link), *_of_record(link)]

    def _of_design(self, link: Link, index: int) -> Iterator[Mark]:
        source, path = link.record.designs[index], link.design_path(index)
        if not any(link.record.tree.path(each.id)[-1].design == index for each in link.alignment.sections):
            return
        if not path:
            remedy = 'Restore it, or run "Update from design" with its new file.'
            yield Mark("design-unreadable", page_span(link), f"The design {source.path} is missing. {remedy}")
        elif not is_recorded(source, path):
            try:
                yield from _of_changes(link, path.name, self._sighting(link.record, index, path))
            except (TracewindError, OSError) as error:
                yield Mark("design-unreadable", page_span(link), str(error))

    def _sighting(self, record: Record, index: int, path: Path) -> Sighting:
        known, file = self._sightings.get(index), (path, stamp(path))
        if not known or known.record is not record or known.file != file:
            found = notice(record, index, path)
            changes = {change: old_beside_new(record, found.design, change) for change in found.changes}
            known = Sighting(record, file, changes, [node.id for node in found.root.walk() if node.region])
        self._sightings[index] = known
        return known


def page_span(link: Link) -> Span:
    """For what concerns no one section."""
    root = link.alignment.root
    if link.source.view and (body := root.find("body")):
        return body.opening
    tags = (*(tag for tag, _ in stylesheet_links(root)), *root.children)
    return tags[0].opening if tags else Span(0, 0)


def _of_changes(link: Link, design: str, sighting: Sighting) -> Iterator[Mark]:
    placed = {each.id: each for each in link.alignment.sections}
    for change, picture in sighting.changes.items():
        section, where = placed.get(change.section), ""
        span = section and section.tag.opening
        if change.kind == "added":
            index = sighting.order.index(change.section)
            above = next((placed[each] for each in sighting.order[:index][::-1] if each in placed), None)
            section = above or next((placed[each] for each in sighting.order[index:] if each in placed), None)
            span, where = (above.tag.closing, "after") if above else (section and section.tag.opening, "before")
        if section and span:
            message = MESSAGES[change.kind].format(section=section.name, design=design, where=where)
            yield Mark("design-changed", span, message, picture, CAPTIONS.get(change.kind, BOTH))


def _of_phone(link: Link) -> Iterator[Mark]:
    if source := link.record.mobile:
        path = find_design(source, link.destination.record.parent, link.source.workspace)
        if not path:
            yield Mark("design-unreadable", page_span(link), f"The phone design {source.path} is missing. Restore it.")
        elif not is_recorded(source, path):
            yield Mark("design-changed", page_span(link), f"The phone design {path.name} has changed.")


def _of_record(link: Link) -> Iterator[Mark]:
    record, name = link.record, link.destination.record.name
    settlement = Settlement(Update(link, record))
    for dispute in settlement.disputes:
        yield Mark("conflict", dispute.span or page_span(link), f"Conflict: {dispute.problem}.", dispute=dispute)
    disputed = {dispute.id for dispute in settlement.disputes}
    for placed in (each for each in link.alignment.sections if each.id not in disputed):
        if is_edited(record, placed.base.section, record.tree.path(placed.id)[-1]):
            yield Mark("layout-edited", placed.tag.opening, f'The layout of "{placed.name}" was edited in {name}.')
    if is_frame_edited(record) or settlement.has_changes:
        yield Mark("layout-edited", page_span(link), f"{name} has changes that the page lacks.")
