"""Tell of the pictures that a page no longer uses, or remove them."""

from pathlib import Path

from tracewind.cli.linked import linked_page
from tracewind.pipeline.pictures.unused import counted, listed, remove, unused_pictures


def unused_report(page: Path, *, prune: bool) -> list[str]:
    link = linked_page(page)
    unused = unused_pictures(link, {})
    ours, theirs = [each for each in unused if each.is_ours], [each for each in unused if not each.is_ours]
    lines = []
    if ours and prune:
        remove(link, ours)
        lines.append(f"Removed {counted(ours)}: {listed(ours)}")
    elif ours:
        lines.append(f"{counted(ours)}: {listed(ours)}. To remove them, run again with --prune")
    if theirs and prune:
        lines.append(f"Kept {counted(theirs)} that you added or changed: {listed(theirs)}")
    return lines
