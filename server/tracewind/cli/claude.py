"""Run the Claude engine on pages that lie on disk."""

import asyncio
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, TypeVar

import typer

from tracewind.align.selection import Target, whole_section
from tracewind.claude.addressing import addressed
from tracewind.claude.disk import Disk
from tracewind.claude.generating import improve
from tracewind.claude.instructing import proposed
from tracewind.claude.options import Options, Report
from tracewind.claude.regenerating import drafted, rewritten
from tracewind.cli.linked import linked_page, section_id
from tracewind.cli.reporting import complain
from tracewind.core.progress import Progress
from tracewind.deliver.ownership import OverwriteError
from tracewind.pipeline.generate import Draft, Loaded, Request
from tracewind.pipeline.linking import Link
from tracewind.pipeline.rework import Delivery

Result = TypeVar("Result")


def improve_page(request: Request, start: Draft | Loaded, options: Options, progress: Progress) -> str:
    report = Report.starting(options.access)
    _run(improve(request, start, options, Disk(request), report, progress), report)
    return f"{request.page}: {report.summary}"


def rewrite_section(page: Path, region: str, options: Options, progress: Progress, *, force: bool) -> str:
    link, report = linked_page(page), Report.starting(options.access)
    targets = _section(link, region)
    draft = drafted(link, targets, None, progress)
    if not force:
        draft.protect_edits()
    delivery = Delivery.prepare(_run(rewritten(draft, targets, options, report, progress), report))
    delivery.write_with_page()
    return f"{page}: {delivery.summary}"


def instruct(
    page: Path, region: str | None, options: Options, progress: Progress, *, force: bool, dry_run: bool
) -> str:
    """Prints the diff. At a terminal, it then asks."""
    link, report = linked_page(page), Report.starting(options.access)
    targets = _section(link, region) if region else addressed(link, options.instruction, None)
    proposal = _run(proposed(link, targets, options, report, progress), report)
    if not (diff := proposal.diff):
        return f"{page}: Claude proposes no change to {proposal.label}; {report.ledger.summary}"
    print("".join(each if each.isprintable() or each in "\n\t" else "?" for each in diff), flush=True)
    for warning in proposal.warnings:
        complain(f"Mind that {warning}")
    is_asked = sys.stdin.isatty() and not force
    if dry_run or (is_asked and not typer.confirm("Apply this change?", default=not proposal.warnings, err=True)):
        return f"{page}: nothing was changed; {report.ledger.summary}"
    if proposal.warnings and not (force or is_asked):
        raise OverwriteError(f"The change to {proposal.label} would drop some of your own markup.")
    delivery = Delivery.prepare(proposal.rework)
    delivery.write_with_page()
    return f"{page}: {delivery.summary}"


def _section(link: Link, region: str) -> list[Target]:
    return [whole_section(link.alignment, link.record.tree, section_id(link.alignment, region))]


def _run(work: Coroutine[Any, Any, Result], report: Report) -> Result:
    try:
        return asyncio.run(work)
    except KeyboardInterrupt:
        complain(f"Cancelled, with the page left whole. Run again to resume. Used: {report.ledger.summary}.")
        raise
    finally:
        for note in report.notes:
            complain(note)
