"""Measure parts of a linked page again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tracewind.align.alignment import Alignment, ConflictError, Placed
from tracewind.align.selection import Target, label_of, require_sound, whole_section
from tracewind.align.splices import Splice, indent_before, laid_out, replacing, spliced
from tracewind.align.tokens import Span
from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.page import REGION_ATTRIBUTE, Element
from tracewind.core.progress import Progress, Stage
from tracewind.core.record import Record, Section
from tracewind.core.schema import Schema
from tracewind.pipeline.adopting import Taken, adopt, renumbered
from tracewind.pipeline.designs import refuse_sketch
from tracewind.pipeline.fingerprints import fingerprint
from tracewind.pipeline.linking import Link
from tracewind.pipeline.originals import Originals
from tracewind.pipeline.phones.following import with_phone_kept
from tracewind.pipeline.recording import looks_the_same
from tracewind.pipeline.revise import Revision, reconvert
from tracewind.pipeline.rework import Rework, edits_outside
from tracewind.pipeline.styling import Styles
from tracewind.schema.grafting import Graft, apply
from tracewind.schema.pairing.keeping import desktop_only
from tracewind.writers.elements import ElementWriter
from tracewind.writers.html import print_lines


@dataclass(frozen=True)
class Replacement:
    section: str
    old: tuple[str, ...]  # The ids of consecutive siblings.
    elements: tuple[Element, ...]
    lines: list[str]

    def splice(self, alignment: Alignment) -> Splice:
        section = alignment.section(self.section)
        require_sound(alignment, section, self.old)
        first, last = (section.nodes[self.old[index]] for index in (0, -1))
        return replacing(alignment.text, Span(first.span.start, last.span.end), self.lines)


def refuse_instruction(instruction: str | None) -> None:
    if instruction and instruction.strip():
        raise TracewindError(
            "Only the Claude engine can follow an instruction, and it sends the code and the design to Anthropic. "
            "Choose that engine, or leave the instruction out."
        )


def regenerate(
    link: Link, targets: Sequence[Target], chosen: Span | None, progress: Progress, record: Record | None = None
) -> Rework:
    """`chosen` is what the user selected. `record` is the link's with other corrections, if those changed."""
    progress.enter(Stage.LOAD)
    if link.source.view:
        link.source.view.require_sound()
    record, styles, alignment = record or link.record, Styles.of(link), link.alignment
    taken = Taken(styles.tokens(), link.destination.assets)
    designs: dict[int, Design] = {}
    assets: dict[str, bytes] = {}
    replacements, labels = [], []
    for target in targets:
        # A measured part would not fit among a model's wrappers, nor into the layout that a phone design gave.
        if target.section.base.section.author != "local" or record.mobile:
            target = whole_section(alignment, record.tree, target.section.id)
        index = record.tree.path(target.section.id)[-1].design
        refuse_sketch(record.designs[index])
        if index not in designs:
            designs[index], path = link.load_design(index)
            record = record.with_design(index, path=path)
        _require_in_place(target.section, designs[index], record)
        page, corrections = desktop_only(record.tree), record.designs[index].corrections
        known = _without_lost_files(page, target, link)
        revision = reconvert(designs[index], known, target.ids, corrections, progress, Originals.of(link))
        cut = {name: each for name, each in revision.schema.assets.items() if each.digest}
        fresh, region = revision.schema.model_copy(update={"assets": cut}), page.path(target.section.id)[-1].region
        schema, files = adopt(page, fresh, revision.assets, taken, region)
        graft = _graft(page, schema, revision)
        schema = schema.model_copy(update={"root": apply(page.root, graft)})
        schema, for_phones = with_phone_kept(link, record, schema, designs[index], progress)
        writer = ElementWriter(schema)
        elements = tuple(named_like(writer.element(node.id), target.section) for node in graft.new)
        lines = print_lines(elements, link.destination.assets_from_page)
        replacement = Replacement(target.section.id, revision.replaced, elements, lines)
        replacement.splice(alignment)  # A conflict should show before more work is done.
        labels.append(replace(target, nodes=tuple(record.tree.path(node)[-1] for node in revision.replaced)))
        record = _recorded(record, schema, target.section, replacement, designs[index])
        replacements.append(replacement)
        assets |= files | for_phones
    progress.check()

    def splices(source: Alignment) -> list[Splice]:
        return [each.splice(source) for each in replacements]

    edits = [edit for target in targets for edit in target.section.edits]
    lost = edits_outside(edits, splices(alignment), alignment.text, chosen)
    new = [element for each in replacements for element in each.elements]
    return Rework(link, styles, record, splices, f"Regenerated {label_of(labels)}", new, assets, lost)


def named_like(element: Element, section: Placed) -> Element:
    """A section keeps the name that the user gave it."""
    attributes = ((name, section.name if name == REGION_ATTRIBUTE else value) for name, value in element.attributes)
    return replace(element, attributes=tuple(attributes))


def _require_in_place(section: Placed, design: Design, record: Record) -> None:
    """Where the design grew or shrank, another part of it may now lie in the section's box."""
    node = record.tree.path(section.id)[-1]
    source = record.designs[node.design]
    if design.box.height != source.box.height and not looks_the_same(section.base.section, design, node.box):
        raise TracewindError(
            f'{source.path} has another height than when the page was made, and "{section.name}" has moved or changed '
            "in it. Update the page from its design (tracewind sync)."
        )


def _graft(page: Schema, revised: Schema, revision: Revision) -> Graft:
    """The new nodes are found by their place, since their ids may stand elsewhere too."""
    path, parent = page.path(revision.replaced[0]), revised.root
    *above, first = (older.children.index(younger) for older, younger in pairwise(path))
    for index in above:
        parent = parent.children[index]
    staying = {node.id for node in apply(page.root, Graft(revision.replaced, ())).walk()}
    return Graft(revision.replaced, renumbered(parent.children[first : first + len(revision.elements)], staying))


def _without_lost_files(schema: Schema, target: Target, link: Link) -> Schema:
    """A picture whose file is gone must not count as known, or it would not be cut out again."""
    used = {each.asset or each.paint.backdrop for node in target.nodes for each in node.walk()}
    gone = {name for name in used if name and not Originals.of(link).file_of(schema.assets[name])}
    forgotten = {name: schema.assets[name].model_copy(update={"digest": ""}) for name in gone}
    return schema.model_copy(update={"assets": schema.assets | forgotten})


def _recorded(record: Record, schema: Schema, placed: Placed, change: Replacement, design: Design) -> Record:
    """The section's base changes just as the source does."""
    base = placed.base
    first, last = (base.nodes[change.old[index]] for index in (0, -1))
    span, tags = Span(first.span.start, last.span.end), list(base.tag.walk())
    if base.section.unmerged and first is not base.tag:
        raise ConflictError(f'"{placed.name}" has conflicts with the design. Settle them, or regenerate all of it.')
    if len(tags) != len(base.section.nodes):
        raise ConflictError(f'The record of "{placed.name}" is damaged. Restore it from version control.')
    indent = indent_before(base.text, span.start)
    splice = Splice(span, laid_out(change.lines, base.text, indent)) if change.lines else replacing(base.text, span, [])
    ids = tuple(each.node_id for element in change.elements for each in element.walk())
    after = tags.index(last) + len(list(last.walk()))
    section = Section(
        id=placed.id,
        author="local",
        fingerprint=fingerprint(design, schema.path(placed.id)[-1].box)
        if first is base.tag
        else base.section.fingerprint,
        nodes=(*base.section.nodes[: tags.index(first)], *ids, *base.section.nodes[after:]),
        markup=tuple(spliced(base.text, [splice]).split("\n")),
    )
    page = tuple(section if part == base.section else part for part in record.page)
    return record.model_copy(update={"page": page, "tree": schema})
