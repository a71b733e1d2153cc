"""Check a page as it lies on disk, and print the scores."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tracewind.check.sections import WEAK
from tracewind.cli.linked import linked_page, section_id
from tracewind.cli.reporting import complain
from tracewind.core.digest import unformatted
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.core.record import COMPILED_CSS
from tracewind.pipeline.check_report import PICTURE_SUFFIX, described, line_of, require_free, summary, write_picture
from tracewind.pipeline.checking import Check, check
from tracewind.pipeline.linking import Link
from tracewind.pipeline.styling import Styles


@dataclass
class PageCheck:
    page: Path
    threshold: float | None
    regions: Sequence[str]
    diff: Path | None
    as_json: bool
    passed: bool = False

    def run(self, progress: Progress) -> str:
        link = linked_page(self.page)
        picture = self.diff or self.page.with_suffix(PICTURE_SUFFIX)
        require_free(picture)
        only, stale = [section_id(link.alignment, region) for region in self.regions], _stale_styles(link)
        found, weak = check(link, progress, only), WEAK if self.threshold is None else self.threshold
        write_picture(found, picture, weak)
        self.passed = not found.under(self.threshold or 0)
        notes = [*stale, *found.notes]
        for note in notes:
            complain(note)
        if self.as_json:
            outcome = {"page": str(self.page), "threshold": self.threshold, "passed": self.passed, "diff": str(picture)}
            return json.dumps(outcome | described(found, weak) | {"notes": notes}, indent=2)
        return "\n".join([*_rows(found, weak), summary(found, weak), f"Wrote {picture}"])


def _rows(found: Check, weak: float) -> Iterator[str]:
    width = max(len(each.name) for each in found.sections)
    edited = {each.id for each in found.link.alignment.sections if each.is_edited}
    for each in found.sections:
        marks = ["weak"] * (each.score < weak) + ["edited"] * (each.id in edited)
        yield f"{each.name:{width}}  {each.score:.2f}  {', '.join(marks)}".rstrip()
        for finding in each.findings if each.score < weak else ():
            line = line_of(found, each.id, finding.node_id)
            yield f"  {f'line {line}: ' * bool(line)}{finding.message}"


def _stale_styles(link: Link) -> list[str]:
    """The page is scored as a visitor would get it, which may not be what its classes say."""
    styles = Styles.of(link)
    if styles.project:
        return []
    with suppress(TracewindError, OSError):  # Then the stylesheet is the user's business, or is reported as missing.
        built = styles.built(styles.saved_pages())[COMPILED_CSS]
        if styles.is_compiled_by_us() and unformatted(styles.compiled_path.read_bytes()) != unformatted(built):
            return [f"{COMPILED_CSS} is older than the page's classes or its theme. Run `tracewind sync` first."]
    return []
