"""Notice that the user edited the layout in the record, and write the page again from it."""

from tracewind.align.alignment import Base
from tracewind.core.record import Record, Section
from tracewind.core.schema import Node
from tracewind.pipeline.fingerprints import fingerprint
from tracewind.pipeline.linking import Link
from tracewind.pipeline.stamping import frame_hash, section_hash
from tracewind.pipeline.syncing.rewriting import OUTDATED, Printer, with_sections


def is_edited(record: Record, section: Section, node: Node) -> bool:
    if section.built_from:
        return section.built_from != section_hash(record.tree, node)
    # Format 1 has no hash, so only other words and other nodes show.
    known = {each.id for each in node.walk()}
    letters = "".join(Base(section).tag.words.split())
    texts = ("".join(each.text.split()) for each in node.walk() if each.runs and each.role in ("heading", "text"))
    return any(name and name not in known for name in section.nodes) or any(text not in letters for text in texts)


def is_frame_edited(record: Record) -> bool:
    written, planned = ([each.id for each in group] for group in (record.written, record.tree.sections))
    if record.guest or not record.built_from:
        return sorted(written) != sorted(planned) if record.has_inserts else written != planned
    return record.built_from != frame_hash(record.tree) or set(written) != set(planned)


def rebuilt(link: Link, *, everything: bool) -> Record:
    """With new markup for each part of the layout that was edited, or for `everything` that the local engine wrote."""
    record = link.record
    printer, written = (
        Printer(record.tree, link.destination.assets_from_page),
        {each.id: each for each in record.written},
    )

    def section_of(node: Node) -> Section:
        section = written.get(node.id)
        if not section:
            return printer.section(node, fingerprint(link.load_design(node.design)[0], node.box))
        if section.author != "local":
            return section.model_copy(update={"built_from": OUTDATED}) if is_edited(record, section, node) else section
        return printer.again(section) if everything or is_edited(record, section, node) else section

    sections = {node.id: section_of(node) for node in record.tree.sections}
    return with_sections(record, printer, sections, reframed=everything or is_frame_edited(record))
