"""The commands that work on a page that is already linked to its design."""

from pathlib import Path

from tracewind.align.alignment import Alignment
from tracewind.align.selection import whole_section
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.pipeline.linking import Link, require_link
from tracewind.pipeline.opening import saved_source
from tracewind.pipeline.projects import workspace_around
from tracewind.pipeline.regenerate import refuse_instruction, regenerate
from tracewind.pipeline.rework import Delivery


def regenerate_section(page: Path, region: str, instruction: str | None, progress: Progress, *, force: bool) -> str:
    refuse_instruction(instruction)
    link = linked_page(page)
    target = whole_section(link.alignment, link.record.tree, section_id(link.alignment, region))
    rework = regenerate(link, [target], None, progress)
    if not force:
        rework.protect_edits()
    delivery = Delivery.prepare(rework)
    changed = delivery.write_with_page()
    return f"{page}: {delivery.summary}" + ("" if changed else "; the markup is the same as before")


def linked_page(page: Path) -> Link:
    """The workspace is the page's repository, or else its package or the current folder."""
    return require_link(saved_source(page, workspace_around(page, Path.cwd())))


def section_id(alignment: Alignment, region: str) -> str:
    """By its name in the page, by the name that it was generated with, or by its id."""
    bases = [*(section.base for section in alignment.sections), *alignment.missing]
    found = [section.id for section in alignment.sections if section.name == region]
    found = found or [base.section.id for base in bases if region in (base.name, base.section.id)]
    if len(found) > 1:
        raise TracewindError(f'Several sections are named "{region}". Give each a name of its own.')
    if not found:
        names = ", ".join(section.name for section in alignment.sections) or "none"
        raise TracewindError(f'The page has no generated section "{region}". Choose from those that it has: {names}.')
    return found[0]
