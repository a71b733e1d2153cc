"""Merge an update into the user's page and theme. What conflicts stays as they have it, until they choose a side."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from tracewind.align.alignment import Alignment
from tracewind.align.merge.arranging import named
from tracewind.align.merge.merging import Merged, merge
from tracewind.align.merge.sides import Conflict, Decisions
from tracewind.align.splices import Splice
from tracewind.align.tokens import Span
from tracewind.core.digest import file_digest
from tracewind.core.record import THEME_CSS, Record, Section
from tracewind.pipeline.components.changes import MisfitError
from tracewind.pipeline.linking import encode_source
from tracewind.pipeline.patching import Patch, diff_of
from tracewind.pipeline.rework import Rework, grown_theme
from tracewind.pipeline.stamping import generated_tokens, section_hash
from tracewind.pipeline.styling import Styles
from tracewind.pipeline.syncing.retokening import Retokening
from tracewind.pipeline.syncing.rewriting import OUTDATED, Printer
from tracewind.pipeline.syncing.summary import summary
from tracewind.pipeline.syncing.unmerged import Generated, with_unmerged
from tracewind.pipeline.syncing.updating import Update

Side = Literal["mine", "design"]
Choose = Callable[[str], Side | None]  # From a dispute's id.
ID_LENGTH = 8


@dataclass(frozen=True)
class Dispute:
    id: str
    problem: str
    span: Span | None  # In the page as it was before this merge. None for one in the theme.


@dataclass(frozen=True, eq=False)
class Settlement:
    update: Update
    choose: Choose = lambda _: None

    @cached_property
    def disputes(self) -> list[Dispute]:
        """Those that are still open."""
        in_markup = (Dispute(_id_of(each), each.problem, each.span) for each in self._merge[0].conflicts)
        in_theme = (Dispute(name, problem, None) for name, problem in self._tokens.problems.items())
        everything = (*self._with_models(), *in_markup, *in_theme)
        return [each for each in everything if not self.choose(each.id)]

    @property
    def text(self) -> str:
        return self._merge[0].text

    @cached_property
    def patch(self) -> Patch:
        return self._patch(self._merge[0], forced=True)

    @property
    def theme(self) -> str:
        return self._tokens.theme

    @property
    def has_changes(self) -> bool:
        """For the page or its theme."""
        return bool(self._merge[0].splices or self._tokens.applied or self._tokens.has_additions)

    @property
    def is_idle(self) -> bool:
        """Whether there is nothing to write."""
        return not self.has_changes and self.record == self.update.link.record

    @cached_property
    def record(self) -> Record:
        held = [each.key for each in self._merge[0].conflicts if not self.choose(_id_of(each))]
        base, new = self._base.version, Generated(self._new.page).version
        record = with_unmerged(
            self._new, merge(base, base, new, Decisions(held=held)).text if held else None, self._base
        )
        disputed = {each.id for each in self.disputes}
        settled = {name: new for name, new in self._tokens.changed.items() if name not in disputed}
        return (
            record.model_copy(update={"tokens": generated_tokens(self.update.link.record) | settled})
            if settled
            else record
        )

    @cached_property
    def rework(self) -> Rework:
        link, record = self.update.link, self.record
        styles = replace(self._styles, buffers={self._styles.theme_path: self.theme})

        def splices(alignment: Alignment) -> list[Splice]:
            obstacles = [each.key for each in self._merge[0].conflicts if each.problem in self._obstacles.values()]
            return self._merged(alignment.text, Decisions(self._merge[1], obstacles)).splices

        printer, before = Printer(record.tree, ""), {section.id: section.markup for section in link.record.written}
        new = {section.id for section in record.written if section.markup != before.get(section.id)}
        elements = [printer.element(node) for node in record.tree.sections if node.id in new]
        assets, copies = self.update.assets, self.update.copies
        return Rework(link, styles, record, splices, self.summary, elements, assets, (), copies)

    @property
    def summary(self) -> str:
        return summary(self.update.link, self.record, self._tokens.applied, len(self.disputes), self.update.notes)

    def diff(self) -> str:
        """From what the user has."""
        return self._with_theme(self.patch.diff(), self._styles.theme(), grown_theme(self.rework)[0], 3)

    def diff_of(self, dispute: Dispute) -> str:
        """What taking the design's side would change."""
        taken = Settlement(self.update, lambda name: "design" if name == dispute.id else self.choose(name))
        return self._with_theme(taken.patch.diff(self.patch, 0), self.theme, taken.theme, 0)

    def _with_theme(self, diff: str, old: str, new: str, context: int) -> str:
        name = f"{self.update.link.destination.assets_from_page}/{THEME_CSS}"
        return "\n".join(filter(None, (diff, diff_of(name, old, new, context))))

    @cached_property
    def _styles(self) -> Styles:
        return Styles.of(self.update.link)

    @cached_property
    def _base(self) -> Generated:
        return Generated.agreed(self.update.link.record)

    @cached_property
    def _new(self) -> Record:
        record = self.update.record
        printer = Printer(record.tree, self.update.link.destination.assets_from_page)
        present = {each.id for each in self.update.link.alignment.sections}

        def settled(section: Section) -> Section:
            side = self.choose(section.id) if section.built_from == OUTDATED else None
            if side == "design" or (section.built_from == OUTDATED and section.id not in present):
                return printer.again(section)
            built = section_hash(record.tree, record.tree.path(section.id)[-1]) if side else section.built_from
            return section.model_copy(update={"built_from": built})

        return record.model_copy(update={"page": tuple(p if isinstance(p, str) else settled(p) for p in record.page)})

    def _with_models(self) -> Iterator[Dispute]:
        outdated = {section.id for section in self.update.record.written if section.built_from == OUTDATED}
        for placed in self.update.link.alignment.sections:
            if placed.id in outdated:
                problem = (
                    f'Claude wrote "{placed.name}", and its markup cannot take the change. '
                    "Regenerate it with the Claude engine, or take the local engine's version"
                )
                yield Dispute(placed.id, problem, placed.tag.opening)

    @cached_property
    def _merge(self) -> tuple[Merged, frozenset[str]]:
        """With the keys of the conflicts that the design wins. Winning one can lay another open."""
        taken: frozenset[str] = frozenset()
        while True:
            merged = self._merged(self.update.link.source.text, Decisions(taken, blocked=self._obstacles))
            won = {each.key for each in merged.conflicts if self.choose(_id_of(each)) == "design"}
            if won <= taken:
                return merged, taken
            taken |= won

    @cached_property
    def _obstacles(self) -> dict[int, str]:
        """Where components could take a change only by losing code of the user's. Each is a conflict."""
        link, blocked = self.update.link, dict[int, str]()
        while link.source.view:
            try:
                self._patch(self._merged(link.source.text, Decisions(blocked=blocked)), forced=False)
                break
            except MisfitError as misfit:
                if (start := next((each for each in misfit.starts if each not in blocked), None)) is None:
                    raise
                tag = link.alignment.root.innermost(Span(start, start + 1))
                blocked[start] = f"the design changes {named(tag)}: {misfit.problem}"
        return blocked

    def _patch(self, merged: Merged, *, forced: bool) -> Patch:
        link = self.update.link
        return Patch.of(link, self._new, link.source, merged.splices, forced=forced)

    def _merged(self, text: str, decisions: Decisions) -> Merged:
        base, new = self._base.version, Generated(self._new.page).version
        if base.text == new.text:
            return Merged([], [], text)
        return merge(base, self._base.found_in(text), new, replace(decisions, own_files=self._own_files))

    @cached_property
    def _own_files(self) -> set[str]:
        link = self.update.link
        names = {source.file for source in link.record.tree.assets.values()} & link.record.files.keys()
        paths = {name: link.source.workspace.file(link.destination.assets, name) for name in names}
        return {
            name
            for name, path in paths.items()
            if path and file_digest(name, path.read_bytes()) != link.record.files[name]
        }

    @cached_property
    def _tokens(self) -> Retokening:
        return Retokening(self.update, self._styles, lambda name: self.choose(name) == "design")


def _id_of(conflict: Conflict) -> str:
    """It changes with the problem, so that a choice which was made for another one is void."""
    return hashlib.sha256(encode_source(f"{conflict.key} {conflict.problem}")).hexdigest()[:ID_LENGTH]
