"""Work out what a page would be generated as now. The user's text plays no part in this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tracewind.align.alignment import Base, marked_tags
from tracewind.core.errors import TracewindError
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.progress import Progress, Stage
from tracewind.core.record import Fingerprint, Record, Section
from tracewind.core.schema import Node
from tracewind.pipeline.adopting import Taken
from tracewind.pipeline.designs import brought_in, is_recorded
from tracewind.pipeline.fingerprints import confirmed, fingerprint
from tracewind.pipeline.linking import Link, Source
from tracewind.pipeline.originals import Originals
from tracewind.pipeline.phones.following import update_phone, with_phone_kept
from tracewind.pipeline.recording import recorded_path
from tracewind.pipeline.retheming import rethemed
from tracewind.pipeline.stamping import frame_hash
from tracewind.pipeline.styling import Styles
from tracewind.pipeline.syncing.layouts import rebuilt
from tracewind.pipeline.syncing.noticing import Notice, changed_sketch, notice
from tracewind.pipeline.syncing.rewriting import Printer, carried, with_sections
from tracewind.schema.pairing.keeping import desktop_only


@dataclass(frozen=True)
class Update:
    link: Link
    record: Record
    assets: Mapping[str, bytes] = field(default_factory=dict)
    copies: Mapping[Path, bytes] = field(default_factory=dict)
    notes: Sequence[str] = ()  # What could not be looked at.


def update(
    link: Link,
    progress: Progress,
    designs: Mapping[int, Path],
    *,
    whole_layout: bool = False,
    mobile: Path | None = None,
    pages: Mapping[int, int] | None = None,  # Of PDFs, where they are no longer the recorded ones.
) -> Update:
    """`designs` are new files for some of the page's designs, by their numbers, and `mobile` a new phone design."""
    progress.enter(Stage.LOAD)
    _require_markup(link.source)
    if unknown := [index for index in designs if index >= len(link.record.designs)]:
        raise TracewindError(f"The page has no design number {unknown[0]}. Give one below {len(link.record.designs)}.")
    result = Update(link, rebuilt(link, everything=whole_layout))
    for index, source in enumerate(link.record.designs):
        path = designs.get(index) or link.design_path(index)
        if not path:
            result = replace(result, notes=[*result.notes, f"The design {source.path} is not in the workspace"])
        elif source.sketch and index not in designs:
            result = replace(result, notes=[*result.notes, *[changed_sketch(source)] * (not is_recorded(source, path))])
        elif (page := (pages or {}).get(index, source.page)) != source.page or not is_recorded(source, path):
            found = notice(result.record.with_design(index, page=page), index, path)
            result = _with_design(result, found, path, progress)
        elif index in designs:
            result = _with_path(result, index, path)
    phone = update_phone(link, result.record, designs.get(0), mobile, progress)
    progress.check()
    assets, copies = {**result.assets, **phone.assets}, {**result.copies, **phone.copies}
    return Update(link, rethemed(link, phone.record, {}), assets, copies, [*result.notes, *phone.notes])


def _require_markup(source: Source) -> None:
    """Every section would pass for deleted, and the design's changes would never be offered again."""
    if "\0" in source.text:
        raise TracewindError(f"{source.path.name} has null bytes, as text in UTF-16 does. Save it as UTF-8.")
    if source.view:
        source.view.require_sound()
    if not source.text.strip():
        raise TracewindError(f"{source.path.name} is empty. Restore it, or generate it from its design.")


def _with_design(so_far: Update, found: Notice, path: Path, progress: Progress) -> Update:
    link, record, design = so_far.link, so_far.record, found.design
    schema, files = record.tree.model_copy(update={"root": found.root}), dict[str, bytes]()
    own = desktop_only(record.tree)
    if found.changes or found.root != own.root:
        from tracewind.pipeline.syncing.remeasuring import remeasured  # It loads the vision libraries.

        taken = Taken(Styles.of(link).tokens(), link.destination.assets)
        names = {tag.get(REGION_ATTRIBUTE) for tag in marked_tags(link.alignment.root)}
        names |= {Base(section).name for section in record.written}
        schema, files = remeasured(own, found, taken, names, progress, Originals.of(link))
    schema, for_phones = with_phone_kept(link, record, schema, design, progress)
    files |= for_phones
    old, new = (Printer(each, link.destination.assets_from_page) for each in (record.tree, schema))
    written, formers = {each.id: each for each in record.sections}, {node.id: node for node in record.tree.sections}
    if found.is_whole:
        _protect_models_work(record, {node.id for node in schema.sections})
    changed = {change.section for change in found.changes if change.kind != "moved"}

    def is_true(then: Fingerprint, node: Node) -> bool:
        is_as_large = formers[node.id].box.area == node.box.area
        return is_as_large and node.id not in changed and bool(then.picture) and then.scale == design.scale

    def section_of(node: Node) -> Section:
        if node.id not in written:
            return new.section(node, fingerprint(design, node.box))
        section = carried(written[node.id], old, new)
        if node.design != found.index:
            return section
        then = section.fingerprint
        now = confirmed(then, design, node.box) if is_true(then, node) else fingerprint(design, node.box)
        return section.model_copy(update={"fingerprint": now})

    sections = {node.id: section_of(node) for node in schema.sections}
    reframed = frame_hash(schema) != frame_hash(record.tree) or schema.pinned
    record = with_sections(record, new, sections, reframed=reframed).with_design(
        found.index,
        sha256=design.digest,
        size=design.pixels.shape[1::-1],
        scale=design.scale,
        page=design.page,
        frame=design.frame,
        corrections=found.corrections,
    )
    return _with_path(replace(so_far, record=record, assets={**so_far.assets, **files}), found.index, path)


def _with_path(so_far: Update, index: int, path: Path) -> Update:
    destination = so_far.link.destination
    path, copies = brought_in(path, destination, so_far.link.source.workspace)
    record = so_far.record.with_design(index, path=recorded_path(path, destination))
    return replace(so_far, record=record, copies={**so_far.copies, **copies})


def _protect_models_work(record: Record, staying: set[str]) -> None:
    if lost := [Base(each).name for each in record.sections if each.author != "local" and each.id not in staying]:
        raise TracewindError(
            f'The new design is arranged in another way, and "{lost[0]}", which Claude wrote, has no place in it. '
            "Generate a page from it with the Claude engine."
        )
