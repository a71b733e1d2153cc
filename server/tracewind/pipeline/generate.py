"""From a design's file to a page's files."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from tracewind.align.markup import parse
from tracewind.core.design import Design
from tracewind.core.page import Page
from tracewind.core.progress import Progress, Stage
from tracewind.core.project import NO_PROJECT, Project
from tracewind.core.record import COMPILED_CSS, THEME_CSS, DesignSource
from tracewind.core.schema import Schema
from tracewind.core.typefaces import introduce, offering
from tracewind.deliver.destination import Destination
from tracewind.deliver.leftovers import stale_files
from tracewind.deliver.output import Output
from tracewind.deliver.ownership import Ownership
from tracewind.deliver.staging import Staged, stage
from tracewind.deliver.turns import turn_to_write
from tracewind.deliver.workspace import Workspace
from tracewind.design.limits import SCALES
from tracewind.pipeline.convert import convert
from tracewind.pipeline.designs import AS_BEFORE, Part, brought_in, load_part, part_taken
from tracewind.pipeline.fitting import belonging
from tracewind.pipeline.neighbours import borrowers
from tracewind.pipeline.originals import Originals
from tracewind.pipeline.phones.choosing import Phone, chosen_phone, load_phone, phone_note
from tracewind.pipeline.phones.pairing import paired, with_plan
from tracewind.pipeline.projects import project_of, workspace_around
from tracewind.pipeline.recording import assemble, design_source, rescaled
from tracewind.pipeline.stacks.printing import in_stack
from tracewind.pipeline.styling import Styles
from tracewind.schema.pairing.keeping import desktop_only
from tracewind.writers.elements import ElementWriter


@dataclass(frozen=True)
class Request:
    design: Path
    page: Path
    scale: float | None = None
    force: bool = False  # Replace the user's work.
    workspace: Workspace | None = None  # A design from outside it is copied in.
    layout: Literal["flow", "pinned"] | None = None  # None keeps the page's earlier one.
    refine: bool = False  # Correct the layout by a render of it.
    detectors: bool | None = None  # None keeps the page's earlier choice.
    weights: tuple[Path, ...] = ()  # The user's own detectors.
    part: Part = AS_BEFORE
    mobile: Path | Literal[False] | None = None  # The phone design. None keeps the one that came with this design.
    alone: bool = False  # For a page that is measured: it takes nothing from a project or from other pages.

    @property
    def destination(self) -> Destination:
        return Destination.of(self.page)

    @property
    def bounds(self) -> Workspace:
        """Nothing outside it is read."""
        return self.workspace or (Workspace.around(self.page, ()) if self.alone else workspace_around(self.page))

    @cached_property
    def project(self) -> Project:
        return NO_PROJECT if self.alone else project_of(self.page, self.bounds)

    @property
    def styles(self) -> Styles:
        return Styles(self.destination, self.bounds)


@dataclass(frozen=True)
class Loaded:
    """A design, with the choices that hold for its page."""

    design: Design
    source: DesignSource
    copies: Mapping[Path, bytes]
    previous: Schema | None
    pinned: bool
    phone: Phone | None = None
    had_phone: bool = False


@dataclass(frozen=True)
class Draft:
    """The local engine's page."""

    loaded: Loaded
    output: Output
    refining: str = ""  # What came of it.

    @property
    def summary(self) -> str:
        phone = phone_note(self.loaded.phone, had_one=self.loaded.had_phone)
        notes = (part_taken(self.loaded.design), phone, self.refining, self.output.advice)
        return "; ".join(filter(None, (summary(self.output), *notes)))


def generate(request: Request, progress: Progress) -> Output:
    output = prepare(request, progress).output
    write(request, output)
    return output


def prepare(request: Request, progress: Progress, buffer: str | None = None) -> Draft:
    """The slow part, which writes nothing. `buffer` is the page as an editor holds it."""
    loaded = begin(request, progress, buffer)
    originals = Originals(request.destination, request.bounds)
    introduce(request.project.fonts, request.destination.assets, request.bounds)
    with offering(request.project.fonts):
        conversion = convert(
            loaded.design, progress, loaded.previous, loaded.source.corrections, request.weights, originals
        )
    schema, page = conversion.schema, conversion.page
    if schema.pinned != loaded.pinned:
        schema = schema.model_copy(update={"pinned": loaded.pinned})
        page = replace(page, body=ElementWriter(schema).element(schema.root.id))
    refining = ""
    if request.refine:
        from tracewind.pipeline.refining import refine  # Playwright is slow to load.

        schema, page, refining = refine(loaded.design, schema, page, progress, originals.read(schema))
    if loaded.phone:
        plan = paired(loaded.design, schema, loaded.phone.design, loaded.source.corrections, progress, request.weights)
        schema, page = plan.schema, with_plan(page, plan)
    output = assembled(request, loaded, schema, page)
    progress.check()
    return Draft(loaded, output, refining)


def begin(request: Request, progress: Progress, buffer: str | None = None) -> Loaded:
    """Refuses at once if the user's work is in the way."""
    progress.enter(Stage.LOAD)
    design = load_part(request.design, request.scale, request.part, request.destination)
    with request.destination.explaining_errors(), turn_to_write(request.destination):
        records = _claim(request, buffer, None).records
    path, copies = brought_in(request.design, request.destination, request.workspace)
    source = design_source(design, path, request.destination, request.scale)
    previous = records[0] if records and not records[0].guest else None
    if previous:
        source = _with_earlier_choices(source, previous.designs[0])
    if request.detectors is not None:
        corrections = source.corrections.model_copy(update={"detectors": request.detectors})
        source = source.model_copy(update={"corrections": corrections})
    tree = desktop_only(previous.tree) if previous else None
    pinned = request.layout == "pinned" if request.layout else bool(tree and tree.pinned)
    design, phone = replace(design, scale=source.scale), None
    if mobile := chosen_phone(request.mobile, previous, source, request.destination, request.bounds):
        phone = load_phone(mobile, design, request.destination, request.workspace)
        copies = {**copies, **phone.copies}
    return Loaded(design, source, copies, tree, pinned, phone, bool(previous and previous.mobile))


def assembled(request: Request, loaded: Loaded, schema: Schema, page: Page) -> Output:
    if not request.alone:
        schema, page = belonging(schema, page, loaded.source, loaded.previous, request.project, request.styles)
    output = assemble(loaded.design, loaded.source, schema, page, request.destination)
    output = replace(output, record=output.record.model_copy(update={"mobile": loaded.phone and loaded.phone.source}))
    output = replace(output, assets=_serving_other_pages(output, request.styles), copies=loaded.copies)
    return in_stack(output, request.destination, request.styles.workspace)


def write(request: Request, output: Output) -> None:
    with _staged(request, output, None, {request.page: output.page_text.encode()}) as staged:
        staged.commit()


@contextmanager
def writing_around_page(request: Request, output: Output, buffer: str | None) -> Iterator[None]:
    """For an editor, which takes the page itself inside the block. The rest is written only if that succeeds."""
    with _staged(request, output, buffer, {}) as staged:
        yield
        staged.commit()


def summary(output: Output) -> str:
    record, source = output.record, output.record.designs[0]
    counts = f"{_counted(len(record.sections), 'section')}, {_counted(len(record.tree.assets), 'picture')}"
    return f"{counts}, {source.box.width:.0f}x{source.box.height:.0f} at scale {source.scale:g}"


def _serving_other_pages(output: Output, styles: Styles) -> Mapping[str, bytes]:
    """A copy of the page, or the edited one under another name, goes on using the assets folder."""
    others = styles.other_pages()
    if output.record.tree.project or (COMPILED_CSS in output.assets and not others):
        return output.assets
    styles = replace(styles, buffers={styles.theme_path: output.assets[THEME_CSS].decode()})
    return {**output.assets, **styles.built([*map(parse, (output.record.page_text, *others))])}


def _with_earlier_choices(source: DesignSource, earlier: DesignSource) -> DesignSource:
    """The width and the corrections that the user gave this design, or an earlier export of it."""
    if source.path != earlier.path and source.sha256 != earlier.sha256:
        return source
    scale = earlier.scale * source.size[0] / earlier.size[0]
    if (earlier.scale_from, source.scale_from) == ("given", "inferred") and SCALES[0] <= scale <= SCALES[1]:
        source = source.model_copy(update={"scale": scale, "scale_from": "given"})
    corrections = rescaled(earlier.corrections, source.box.width / earlier.box.width)
    return source.model_copy(update={"corrections": corrections})


@contextmanager
def _staged(request: Request, output: Output, buffer: str | None, page: Mapping[Path, bytes]) -> Iterator[Staged]:
    destination = request.destination
    files = {destination.assets / name: data for name, data in output.assets.items()} | {**output.copies, **page}
    files |= output.components
    with destination.explaining_errors(), turn_to_write(destination):
        # Again, since the user may have been editing while we worked.
        stale = stale_files(_claim(request, buffer, output), output)
        if stale and (request.styles.other_pages() or borrowers(destination, request.bounds)):
            stale = []
        with stage(destination, files, stale, output.record) as staged:
            yield staged


def _claim(request: Request, buffer: str | None, output: Output | None) -> Ownership:
    request.destination.check(request.design)
    ownership = Ownership.read(request.destination)
    ownership.refuse_namesake()
    if not request.force:
        ownership.protect(buffer, output.assets if output else {})
        ownership.protect_components(output.components if output else {})
    return ownership


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
