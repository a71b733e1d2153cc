"""A change to a linked page: its splices, and the files that go with them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from tracewind.align.alignment import Alignment, ConflictError, align
from tracewind.align.markup import parse
from tracewind.align.splices import Splice, in_order, spliced
from tracewind.align.tokens import Span
from tracewind.core.digest import file_digest
from tracewind.core.errors import TracewindError
from tracewind.core.page import Element
from tracewind.core.record import COMPILED_CSS, THEME_CSS, Record
from tracewind.deliver.ownership import OverwriteError
from tracewind.deliver.staging import Staged, stage
from tracewind.deliver.turns import turn_to_write
from tracewind.pipeline.components.changes import MisfitError
from tracewind.pipeline.components.origins import Kind
from tracewind.pipeline.linking import Link, Source, encode_source, read_record
from tracewind.pipeline.opening import saved_source
from tracewind.pipeline.patching import Patch
from tracewind.pipeline.stamping import generated_tokens, stamped, tokens_of
from tracewind.pipeline.styling import Styles
from tracewind.writers.stylesheet import GUEST_SUFFIX, font_face, font_files, font_path, needed_fonts
from tracewind.writers.theme_source import with_rules, with_tokens
from tracewind.writers.type_classes import theme_of


class EditedError(OverwriteError):
    """Hand edits that the user did not select would be lost."""


@dataclass(frozen=True)
class Rework:
    link: Link  # As it was when the work began.
    styles: Styles
    record: Record
    # A function of the source, since the user may go on typing while we work.
    splices: Callable[[Alignment], list[Splice]]
    summary: str
    elements: Sequence[Element]  # All that are new.
    assets: Mapping[str, bytes]
    lost: Sequence[Span]  # Hand edits that the splices replace, and that the user did not select.
    copies: Mapping[Path, bytes] = field(default_factory=dict)

    def protect_edits(self, source: Source | None = None) -> None:
        """`source` is the page as it is now, if it may have changed."""
        if lost := self._unselected():
            alignment = self.link.alignment
            first = min(lost)
            section = next((each for each in alignment.sections if each.tag.span.holds(first)), None)
            place = f'"{section.name}"' if section else self.link.source.path.name
            raise EditedError(f"This would replace your edits in {place}, from line {alignment.place(first.start)}.")
        source = source or self.link.source
        try:
            Patch.of(self.link, self.record, source, self.splices_for(source.text), forced=False)
        except MisfitError as misfit:
            self.patch_for(source)  # It raises too, if no consent would help.
            raise EditedError(f"This would reach your other work. {misfit}") from None

    def patch_for(self, source: Source) -> Patch:
        return Patch.of(self.link, self.record, source, self.splices_for(source.text), forced=True)

    def _unselected(self) -> Sequence[Span]:
        """What is selected in a component may be shown in many places, with the user's edits between them."""
        source, alignment = self.link.source, self.link.alignment
        if not source.view or not source.selection:
            return self.lost
        edits = [edit for section in alignment.sections for edit in section.edits]
        origins, chosen = source.view.origins_in(source.file), source.selection
        lost = edits_outside(edits, self.splices(alignment), source.text, None)
        return [
            edit for edit in lost if not ((written := origins.written(edit, Kind.ELEMENT)) and chosen.holds(written))
        ]

    def splices_for(self, text: str) -> list[Splice]:
        """Raises if what they replace is no longer what it was when the work began."""
        before = self.link.source.text
        planned = self.splices(self.link.alignment)
        try:
            current = self.splices(align(text, self.link.record.sections))
        except ConflictError:
            current = []
        if [each.span.of(before).strip() for each in planned] != [each.span.of(text).strip() for each in current]:
            raise TracewindError(
                "The markup to be replaced changed while Tracewind worked, so nothing was applied. Try again."
            )
        return [each for each in in_order(current) if each.text != each.span.of(text)]


@dataclass(frozen=True)
class Delivery:
    """Everything but the page."""

    rework: Rework
    record: Record
    files: Mapping[Path, bytes]
    summary: str
    created: Mapping[Path, str] = field(default_factory=dict)  # New components, which are among the files.

    @classmethod
    def prepare(cls, rework: Rework) -> "Delivery":
        delivery = cls._of_assets(rework)
        if not rework.link.source.view:
            return delivery
        patch, record = rework.patch_for(rework.link.source), delivery.record
        record = record if patch.stack == record.stack else record.model_copy(update={"stack": patch.stack})
        files = {**delivery.files, **{path: encode_source(text) for path, text in patch.created.items()}}
        return cls(rework, record, files, delivery.summary, patch.created)

    def patch_for(self, source: Source) -> Patch:
        patch = self.rework.patch_for(source)
        if patch.created != self.created:
            raise TracewindError(
                "The page's components changed while Tracewind worked, so nothing was applied. Try again."
            )
        return patch

    @classmethod
    def _of_assets(cls, rework: Rework) -> "Delivery":
        link, styles = rework.link, rework.styles
        folder, theme_path = link.destination.assets, styles.theme_path
        # Copies skip validation, and a record that cannot be read back would cut the link.
        Record.model_validate(rework.record.model_dump(by_alias=True))
        theme, fonts = grown_theme(rework)
        added = {name: data for name, data in {**rework.assets, **fonts}.items() if not (folder / name).exists()}
        files = {folder / name: data for name, data in added.items()} | dict(rework.copies)
        digests = rework.record.files | {name: file_digest(name, data) for name, data in added.items()}
        tokens = tokens_of(rework.record) | generated_tokens(link.record) | rework.record.tokens
        record = rework.record.model_copy(update={"files": dict(sorted(digests.items())), "tokens": tokens})
        old_theme = theme_path.read_bytes() if theme_path.exists() else None
        if encode_source(theme) != old_theme:
            files[theme_path] = encode_source(theme)
            if old_theme is None or link.record.is_our_theme(file_digest(THEME_CSS, old_theme)):
                digest = {THEME_CSS: file_digest(THEME_CSS, files[theme_path])}
                record = record.model_copy(update={"files": record.files | digest})
        record = stamped(link.record, record) if files or rework.record != link.record else link.record
        if not styles.is_compiled_by_us():
            return cls(rework, record, files, f"{rework.summary}. {COMPILED_CSS} is yours, so build it again")
        # The page on disk keeps working until it is saved, and so does the old text after an undo.
        texts = (link.source.text, spliced(link.source.text, rework.splices(link.alignment)))
        built = replace(styles, buffers={theme_path: theme}).built([*styles.saved_pages(), *map(parse, texts)])
        return cls(rework, record, files | {folder / name: data for name, data in built.items()}, rework.summary)

    def write_with_page(self) -> bool:
        """For a page that is not in an editor. Whether its text changed."""
        link = self.rework.link
        patch = self.patch_for(saved_source(link.destination.page, link.source.workspace))
        with self._staged({path: encode_source(text) for path, text in patch.texts.items()}) as staged:
            staged.commit()
        return bool(patch.edits)

    @contextmanager
    def writing_around_page(self) -> Iterator[None]:
        """For an editor, which takes the splices inside the block. The rest is written only if that succeeds."""
        with self._staged({}) as staged:
            yield
            staged.commit()

    @contextmanager
    def _staged(self, page: Mapping[Path, bytes]) -> Iterator[Staged]:
        link = self.rework.link
        destination = link.destination
        with destination.explaining_errors(), turn_to_write(destination):
            destination.check_writable()
            if destination.record.exists() and read_record(destination.record) != link.record:
                raise TracewindError(f"{destination.record} changed while Tracewind worked. Try again.")
            record = None if self.record is link.record else self.record
            with stage(destination, {**self.files, **page}, (), record) as staged:
                yield staged


def edits_outside(edits: Sequence[Span], splices: Sequence[Splice], text: str, chosen: Span | None) -> list[Span]:
    """Those that the splices would remove, unless the user selected them."""
    changing = [each.span for each in splices if each.text != each.span.of(text)]
    return [
        edit for edit in edits if any(span.holds(edit) for span in changing) and not (chosen and chosen.holds(edit))
    ]


def grown_theme(rework: Rework) -> tuple[str, dict[str, bytes]]:
    """The user's theme with what is new, and the new fonts' files. What they removed from it stays out."""
    before, is_guest = rework.link.record, rework.record.guest and not rework.record.tree.project
    css, theme = rework.styles.theme(), theme_of(rework.record.tree)
    known = {*generated_tokens(before), *rework.styles.tokens()}
    fonts = [font for font in needed_fonts(theme, rework.elements) if font_path(*font) not in before.files]
    fonts = [font for font in fonts if not rework.styles.loads(font)]
    tokens = [token for token in tokens_of(rework.record).items() if token[0] not in known]
    css = with_tokens(css, tokens, "inline" if is_guest else "")
    rules = [font_face(*font, GUEST_SUFFIX if is_guest else "") for font in fonts if font_path(*font) not in css]
    rules += [rule for rule in theme.rules if rule not in theme_of(before.tree).rules]
    # Each on one line, so that git's union of two branches cannot mix them.
    return with_rules(css, [" ".join(rule.split()) for rule in rules]), font_files(fonts)
