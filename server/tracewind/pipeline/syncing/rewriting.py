"""Write the record's page again for a schema that changed. What the change does not concern stays as it was written."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent, indent

from tracewind.align.alignment import Base, ConflictError
from tracewind.align.markup import parse
from tracewind.align.matching import pair
from tracewind.align.merge.merging import merge
from tracewind.align.merge.sides import Version
from tracewind.core.page import REGION_ATTRIBUTE, Element, Page
from tracewind.core.record import Fingerprint, Record, Section
from tracewind.core.schema import Node, Schema
from tracewind.pipeline.inserting import with_inserts
from tracewind.pipeline.stamping import frame_hash, section_hash
from tracewind.schema.updating.trees import with_children
from tracewind.writers.elements import ElementWriter
from tracewind.writers.html import print_lines, print_parts
from tracewind.writers.type_classes import theme_of

OUTDATED = "outdated"  # In place of a hash: a model's markup that could not follow its tree.


@dataclass(frozen=True, eq=False)
class Printer:
    schema: Schema
    folder: str  # Of the assets, from the page.

    def element(self, node: Node) -> Element:
        return ElementWriter(self.schema).element(node.id)

    def text(self, node: Node) -> str:
        return "\n".join(print_lines([self.element(node)], self.folder))

    def section(self, node: Node, fingerprint: Fingerprint) -> Section:
        element = self.element(node)
        return Section(
            id=node.id,
            author="local",
            built_from=section_hash(self.schema, node),
            fingerprint=fingerprint,
            nodes=tuple(each.node_id for each in element.walk()),
            markup=tuple(print_lines([element], self.folder)),
        )

    def again(self, old: Section) -> Section:
        """As the local engine writes it, under the name that it has."""
        node = self.schema.path(old.id)[-1]
        new = self.section(node, old.fingerprint)
        name = Base(old).tag.attribute(REGION_ATTRIBUTE)
        first = new.markup[0].replace(
            f'{REGION_ATTRIBUTE}="{node.region}"', name.span.of(Base(old).text) if name else "", 1
        )
        changes = {field: getattr(new, field) for field in ("author", "built_from", "nodes")}
        return old.model_copy(update=changes | {"markup": _indented([first, *new.markup[1:]], old.markup[0])})

    @cached_property
    def frame(self) -> list[str | tuple[str, str]]:
        """The lines around the page's own sections, and for each of those its id and its first line."""
        schema = self.schema
        root = with_children(schema.root, [node for node in schema.root.children if node.inherits])
        body = ElementWriter(schema.model_copy(update={"root": root})).element(root.id)
        parts = print_parts(Page(schema.title, schema.language, body, theme_of(schema), ()), self.folder)
        return [part if isinstance(part, str) else (part.element.node_id or "", part.lines[0]) for part in parts]


def carried(section: Section, old: Printer, new: Printer) -> Section:
    """Gives the markup the change between two trees. So a model's markup stays the model's, where it can."""
    before, after = (each.schema.path(section.id)[-1] for each in (old, new))
    built = section_hash(new.schema, after) if section.built_from != OUTDATED else OUTDATED
    base, fresh = old.text(before), new.text(after)
    if base == fresh:
        return section if before == after else _with_nodes(section, new, after).model_copy(update={"built_from": built})
    text = dedent("\n".join(section.markup))
    if text != base and built != OUTDATED and (merged := _merged(base, text, fresh, section.id)):
        changes = {"markup": _indented(merged.split("\n"), section.markup[0]), "built_from": built}
        return _with_nodes(section.model_copy(update=changes), new, after)
    if section.author == "local":
        return new.again(section)
    return _with_nodes(section, new, after).model_copy(update={"built_from": OUTDATED})


def with_sections(record: Record, printer: Printer, sections: Mapping[str, Section], *, reframed: bool) -> Record:
    """For the printer's schema. Unless it is `reframed`, the lines around the sections stay."""
    schema = printer.schema
    if record.guest or not reframed:
        page = tuple(part if isinstance(part, str) else sections.get(part.id) for part in record.page)
        parts = tuple(part for part in page if part is not None)
    else:
        parts = tuple(part if isinstance(part, str) else _placed(sections[part[0]], part[1]) for part in printer.frame)
    there = {part.id for part in parts if isinstance(part, Section)}
    parts = with_inserts(parts, [section for section in sections.values() if section.id not in there])
    built = frame_hash(schema) if reframed or record.built_from else None
    return record.model_copy(update={"tree": schema, "page": parts, "built_from": built})


def _merged(base: str, written: str, new: str, section: str) -> str | None:
    """None unless all of the change found its place."""
    try:
        first, second, third = (Version.generated(text, [section]) for text in (base, written, new))
        merged = merge(first, second, third)
    except ConflictError:
        return None
    before, after, theirs, result = map(_content, (base, new, written, merged.text))
    is_whole = (after - before, before - after) == (result - theirs, theirs - result)
    return merged.text if is_whole and merged.splices and not merged.conflicts else None


def _content(markup: str) -> Counter[str]:
    root = parse(markup)
    return Counter(
        [*root.words.split(), *(value for tag in root.walk() for name, value in tag.settings if name == "src")]
    )


def _with_nodes(section: Section, printer: Printer, node: Node) -> Section:
    own = Base(printer.section(node, section.fingerprint))
    tag = Base(section).tag
    ids = {
        theirs: name for ours, theirs in pair(own.tag, tag).items() for name, each in own.nodes.items() if each is ours
    }
    return section.model_copy(update={"nodes": tuple(ids.get(each) for each in tag.walk())})


def _placed(section: Section, first_line: str) -> Section:
    return section.model_copy(update={"markup": _indented(section.markup, first_line)})


def _indented(lines: Sequence[str], like: str) -> tuple[str, ...]:
    return tuple(indent(dedent("\n".join(lines)), like[: len(like) - len(like.lstrip())]).split("\n"))
