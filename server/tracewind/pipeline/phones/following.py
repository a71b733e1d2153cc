"""Keep a page's phone layout while its desktop design is measured again, and bring in a changed phone design."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.core.record import DesignSource, Record
from tracewind.core.schema import Schema
from tracewind.design.load import load_recorded
from tracewind.pipeline.adopting import Taken, adopt, without_unused
from tracewind.pipeline.designs import find_design, is_recorded, load_design
from tracewind.pipeline.linking import Link
from tracewind.pipeline.phones.choosing import load_phone, recorded_phone, refuse_claude
from tracewind.pipeline.stamping import frame_hash
from tracewind.pipeline.styling import Styles
from tracewind.pipeline.syncing.rewriting import Printer, carried, with_sections
from tracewind.schema.grafting import Graft, apply
from tracewind.schema.pairing.keeping import Keeper
from tracewind.writers.icons import icon_licences
from tracewind.writers.write import encode_assets

Files = dict[str, bytes]


@dataclass(frozen=True)
class PhoneUpdate:
    record: Record
    assets: Mapping[str, bytes] = field(default_factory=dict)
    copies: Mapping[Path, bytes] = field(default_factory=dict)
    notes: Sequence[str] = ()


def with_phone_kept(
    link: Link, record: Record, new: Schema, design: Design, progress: Progress
) -> tuple[Schema, Files]:
    """`new` stands for the record's tree. The phone design is measured only if a section is now built otherwise."""
    if not record.mobile:
        return new, {}
    keeper = Keeper(record.tree, new)
    root = keeper.root()
    if not keeper.rearranged:
        return new.model_copy(update={"root": root}), {}
    phone = recorded_design(link, record.mobile)
    fresh, files = _paired(link, record, new, design, phone, progress)
    if root.id in keeper.rearranged:
        return fresh, files
    for node in (each for each in fresh.sections if each.id in keeper.rearranged):
        root = apply(root, Graft((node.id,), (node,)))
    schema = without_unused(fresh.model_copy(update={"root": root}), new)
    unused = {source.file for name, source in fresh.assets.items() if name not in schema.assets}
    return schema, {name: data for name, data in files.items() if name not in unused}


def recorded_design(link: Link, phone: DesignSource) -> Design:
    """Its file may be a newer export, at another scale."""
    return load_recorded(recorded_phone(phone, link.destination, link.source.workspace), phone, None)


def update_phone(
    link: Link, record: Record, desktop: Path | None, given: Path | None, progress: Progress
) -> PhoneUpdate:
    """`record` is the link's, with the desktop design's changes. The paths are those of new files, if any."""
    source, destination, workspace = record.mobile, link.destination, link.source.workspace
    path = given or (source and find_design(source, destination.record.parent, workspace))
    if not path:
        return PhoneUpdate(record, notes=[f"The phone design {source.path} is not in the workspace"] if source else [])
    if not given and source and is_recorded(source, path):
        is_behind = (
            record.designs[0].sha256 != link.record.designs[0].sha256 and record.page_text != link.record.page_text
        )
        return PhoneUpdate(record, notes=["The phone design is unchanged, so phones keep their layout"] * is_behind)
    if record.guest:
        raise TracewindError("This page is your own, so it takes no phone design. Generate a page from both designs.")
    refuse_claude(any(section.author != "local" for section in record.sections))
    main = record.designs[0]
    design = (
        load_recorded(desktop, main, main.scale)
        if desktop
        else load_design(main, destination.record.parent, workspace)[1]
    )
    phone = load_phone(path, design, destination, workspace)
    schema, files = _paired(link, record, record.tree, design, phone.design, progress)
    old, new = (Printer(each, destination.assets_from_page) for each in (record.tree, schema))
    sections = {section.id: carried(section, old, new) for section in record.sections}
    record = with_sections(record, new, sections, reframed=frame_hash(schema) != frame_hash(record.tree))
    return PhoneUpdate(record.model_copy(update={"mobile": phone.source}), files, phone.copies)


def _paired(
    link: Link, record: Record, schema: Schema, design: Design, phone: Design, progress: Progress
) -> tuple[Schema, Files]:
    from tracewind.pipeline.phones.pairing import paired  # It loads the vision libraries.

    plan = paired(design, schema, phone, record.designs[0].corrections, progress)
    assets = encode_assets(plan.schema, plan.pictures) + icon_licences([plan.schema.root])
    return adopt(schema, plan.schema, assets, Taken(Styles.of(link).tokens(), link.destination.assets))
