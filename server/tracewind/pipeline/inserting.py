"""Convert a design into an open file, ours or the user's own."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tracewind.align.alignment import Alignment
from tracewind.align.references import stylesheet_links
from tracewind.align.splices import Splice, carried, inserting, room_near
from tracewind.core.design import Design
from tracewind.core.digest import file_digest
from tracewind.core.errors import TracewindError
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.progress import Progress, Stage
from tracewind.core.record import COMPILED_CSS, FORMAT_VERSION, THEME_CSS, DesignSource, Record, Section, Stack
from tracewind.core.schema import Schema
from tracewind.core.tags import INDENT
from tracewind.deliver.destination import Destination, relative_path
from tracewind.design.load import load
from tracewind.design.scale import NAMED_SCALE
from tracewind.pipeline.adopting import Taken, adopt
from tracewind.pipeline.designs import brought_in, copied_in
from tracewind.pipeline.fitting import blank_in_project
from tracewind.pipeline.linking import Link, Source, find_link
from tracewind.pipeline.originals import Originals
from tracewind.pipeline.recording import design_source, recorded_section
from tracewind.pipeline.revise import convert_into
from tracewind.pipeline.rework import Rework
from tracewind.pipeline.stacks.kit import kit_of
from tracewind.pipeline.styling import Styles
from tracewind.schema.naming import slug, unused_name
from tracewind.schema.plan import blank_schema
from tracewind.writers.elements import ElementWriter
from tracewind.writers.html import PrintedSection, print_lines, stylesheet_elements
from tracewind.writers.stylesheet import FONTS_ONLY, guest_theme_css


def insert_pasted(
    source: Source, offset: int, data: bytes, name: str | None, scale: float | None, progress: Progress
) -> Rework:
    with TemporaryDirectory() as folder:
        density = NAMED_SCALE.search(name or "")
        image = Path(folder, (slug(Path(name or "").stem) or "pasted") + (density[0] if density else "") + ".png")
        image.write_bytes(data)
        try:
            return insert(source, offset, image, scale, progress, is_temporary=True)
        except TracewindError as error:
            raise TracewindError(str(error).replace(str(image), "The pasted image")) from None


def insert(
    source: Source, offset: int, image: Path, scale: float | None, progress: Progress, *, is_temporary: bool = False
) -> Rework:
    progress.enter(Stage.LOAD)
    design, link = load(image, scale), find_link(source)
    destination = link.destination if link else Destination.of(source.path)
    destination.check_writable()
    if source.view:
        source.view.require_sound()
    path, copies = copied_in(image, destination) if is_temporary else brought_in(image, destination, source.workspace)
    entry = design_source(design, path, destination, scale)
    link, styles = (link, Styles.of(link)) if link else _as_guest(source, destination, design, entry)
    record = link.record
    designs = (*record.designs, entry) if record.sections or not record.guest else (entry,)

    revision = convert_into(design, record.tree, len(designs) - 1, progress, Originals.of(link))
    schema, assets = adopt(record.tree, revision.schema, revision.assets, Taken(styles.tokens(), destination.assets))
    schema = _with_unused_name(schema, link.alignment)
    element = ElementWriter(schema).element(schema.root.children[-1].id)
    lines = print_lines([element], destination.assets_from_page)
    section = recorded_section(PrintedSection(element, tuple(lines)), design, schema)
    progress.check()

    sheet_name = THEME_CSS if schema.project else COMPILED_CSS

    def splices(now: Alignment) -> list[Splice]:
        at = room_near(now.text, carried(offset, source.text, now.text), [each.tag.span for each in now.sections])
        sheet = f"{destination.assets_from_page}/{sheet_name}"
        if not record.guest or stylesheet_links(now.root) or any(tag.get("href") == sheet for tag in now.root.walk()):
            return [inserting(now.text, at, lines)]
        ours = stylesheet_elements(revision.theme.project_stylesheet)[-1:]
        return _with_stylesheet(now, at, lines, print_lines(ours, destination.assets_from_page))

    grown = record.model_copy(update={"designs": designs, "tree": schema, "page": with_inserts(record.page, [section])})
    summary = f"Inserted {element.region}"
    if record.stack and record.stack.router == "pages" and not record.sections:
        summary += f"; import {relative_path(destination.assets, source.workspace.root)}/{sheet_name} in pages/_app"
    return Rework(link, styles, grown, splices, summary, [element], assets, (), copies)


def with_inserts(page: tuple[str | Section, ...], sections: list[Section]) -> tuple[str | Section, ...]:
    """Where they stand in the source is the user's choice, so the record has them last."""
    closing = f"{INDENT}</body>"
    end = page.index(closing) if closing in page else len(page)
    return (*page[:end], *sections, *page[end:])


def _as_guest(source: Source, destination: Destination, design: Design, entry: DesignSource) -> tuple[Link, Styles]:
    styles = Styles(destination, source.workspace)
    if source.view and destination.record.exists():
        raise TracewindError(f"{destination.record} belongs to another page of this name. Rename {source.path.name}.")
    for path in (styles.theme_path, styles.compiled_path):
        if path.exists():
            raise TracewindError(
                f"{path} already exists, and Tracewind has no record of it. Restore {destination.record.name}, "
                f"or move {destination.assets.name} away."
            )
    blank = blank_in_project(blank_schema(design), source)
    record = Record(version=FORMAT_VERSION, guest=True, designs=(entry,), files={}, tokens={}, page=(), schema=blank)
    if source.view:
        kit, page = kit_of(destination, source.workspace), relative_path(source.path, destination.components)
        stack = Stack(
            kind=kit.kind, router=kit.router, page=page, written=file_digest("", b""), sections={}, buttons={}, files={}
        )
        record = record.model_copy(update={"stack": stack})
    theme = {styles.theme_path: f"{FONTS_ONLY}\n" if blank.project else guest_theme_css(source.path.name)}
    return Link(source, destination, record), replace(styles, buffers=theme, project=blank.project)


def _with_unused_name(schema: Schema, alignment: Alignment) -> Schema:
    """The schema does not know the names that the user has given."""
    *others, new = schema.root.children
    taken = {tag.get(REGION_ATTRIBUTE) for tag in alignment.root.walk()}
    taken |= {node.region for node in schema.sections if node.region and node.id != new.id}
    named = new.model_copy(update={"region": unused_name(new.region or "section", taken)})
    return schema.model_copy(update={"root": schema.root.model_copy(update={"children": (*others, named)})})


def _with_stylesheet(alignment: Alignment, at: int, lines: list[str], link: list[str]) -> list[Splice]:
    head = alignment.root.find("head")
    if not head or head.closing.start >= at:
        return [inserting(alignment.text, at, [*link, *lines])]
    return [inserting(alignment.text, head.closing.start, link), inserting(alignment.text, at, lines)]
