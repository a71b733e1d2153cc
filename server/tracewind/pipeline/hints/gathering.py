"""All of a page's hints."""

from collections.abc import Mapping
from contextlib import suppress

from tracewind.core.errors import TracewindError
from tracewind.core.record import Record
from tracewind.pipeline.hints.alt import missing_alts
from tracewind.pipeline.hints.fonts import substituted_fonts
from tracewind.pipeline.hints.hint import Hint
from tracewind.pipeline.hints.links import empty_links
from tracewind.pipeline.hints.sections import Weakness, weak_sections
from tracewind.pipeline.hints.tokens import missing_tokens
from tracewind.pipeline.hints.unread import unread_texts
from tracewind.pipeline.hints.words import doubtful_words
from tracewind.pipeline.linking import Link
from tracewind.pipeline.stamping import stamped
from tracewind.pipeline.styling import Styles


def hints(link: Link, weak: Mapping[str, Weakness]) -> list[Hint]:
    """In the source's order."""
    found = [*weak_sections(link, weak), *doubtful_words(link), *unread_texts(link)]
    found += [*missing_alts(link), *empty_links(link)]
    if link.record.tree.type.stand_ins:
        with suppress(TracewindError):  # Saving tells of a theme that cannot be read.
            found += substituted_fonts(link, Styles.of(link).tokens())
    with suppress(TracewindError):  # The preview tells of a project's theme that is gone.
        found += missing_tokens(link)
    return sorted(found, key=lambda hint: hint.span)


def dismissed(link: Link, dismissal_id: str) -> Record:
    for hint in hints(link, {}):
        if hint.dismissal and hint.dismissal.id == dismissal_id:
            tree = hint.dismissal.applied(link.record.tree)
            return stamped(link.record, link.record.model_copy(update={"tree": tree}))
    raise TracewindError("That hint is gone already, so there is nothing to dismiss.")
