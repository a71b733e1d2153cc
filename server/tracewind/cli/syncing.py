"""Run `tracewind sync`, and list what conflicts."""

import os
from dataclasses import dataclass
from pathlib import Path

from tracewind.align.splices import carried
from tracewind.cli.linked import linked_page, section_id
from tracewind.cli.pruning import unused_report
from tracewind.core.progress import Progress
from tracewind.pipeline.linking import Link
from tracewind.pipeline.retheming import advice_for, current_tailwind
from tracewind.pipeline.rework import Delivery
from tracewind.pipeline.styling import Styles, rebuild
from tracewind.pipeline.syncing.settling import Dispute, Settlement, Side
from tracewind.pipeline.syncing.updating import update

ADVICE = "Edit these parts to agree with the design, or run again with --resolve mine or --resolve design."


@dataclass
class Sync:
    page: Path
    design: Path | None
    region: str | None
    winner: Side | None
    dry_run: bool
    whole_layout: bool
    force: bool
    prune: bool = False
    mobile: Path | None = None
    pdf_page: int | None = None
    conflicts: int = 0  # That the run left.

    def run(self, progress: Progress) -> str:
        link = linked_page(self.page)
        designs = {self._design_number(link): self.design} if self.design else {}
        pages = {self._design_number(link): self.pdf_page} if self.pdf_page else {}
        updated = update(link, progress, designs, whole_layout=self.whole_layout, mobile=self.mobile, pages=pages)
        settlement = Settlement(updated, lambda _: self.winner)
        conflicts = [self._described(each, settlement) for each in settlement.disputes]
        if self.dry_run:
            lines = [settlement.diff(), f"{self.page}: {settlement.summary}. Nothing was written"]
        elif settlement.is_idle:
            lines = [f"{self.page}: {settlement.summary}" if conflicts or settlement.update.notes else ""]
            lines += [self._restyled(link)] if not conflicts or self._may_restyle(link) else []
        else:
            lines = [f"{self.page}: {self._delivered(settlement)}"]
        lines += unused_report(self.page, prune=self.prune and not self.dry_run)
        self.conflicts = len(conflicts)
        return "\n".join(filter(None, [*lines, *conflicts, ADVICE * bool(conflicts)]))

    def _design_number(self, link: Link) -> int:
        return link.record.tree.path(section_id(link.alignment, self.region))[-1].design if self.region else 0

    def _delivered(self, settlement: Settlement) -> str:
        delivery = Delivery.prepare(settlement.rework)
        delivery.write_with_page()
        if self._may_restyle(settlement.update.link):
            self._restyled(linked_page(self.page))  # Without the classes that only the old text had.
            return settlement.summary
        return delivery.summary

    def _may_restyle(self, link: Link) -> bool:
        return self.force or Styles.of(link).is_compiled_by_us()

    def _restyled(self, link: Link) -> str:
        if link.record.tree.project:
            advice = advice_for(self.page, link.record.tree, current_tailwind(link, {}))
            return "\n".join([f"{self.page} is up to date", *advice])
        name = Styles.of(link).compiled_path
        return f"Rebuilt {name}" if rebuild(link, force=self.force) else f"{name} is up to date"

    def _described(self, dispute: Dispute, settlement: Settlement) -> str:
        link = settlement.update.link
        if dispute.span and link.source.view:
            path, line = link.source.line(dispute.span.start)
            place = f"{os.path.relpath(path)}:{line}"
        elif dispute.span:
            text = link.source.text if self.dry_run else settlement.text
            line = text.count("\n", 0, carried(dispute.span.start, link.source.text, text)) + 1
            place = f"{self.page}:{line}"
        else:
            place = str(Styles.of(link).theme_path)
        return f"\n{place}: conflict: {dispute.problem}\n{settlement.diff_of(dispute)}"
