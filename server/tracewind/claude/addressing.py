"""Which part of a page an instruction means."""

import re
from collections.abc import Iterator
from contextlib import suppress

from tracewind.align.alignment import ConflictError, Placed
from tracewind.align.selection import Target, sections_at, whole_section
from tracewind.align.tokens import Span
from tracewind.claude.faults import WORD
from tracewind.core.errors import TracewindError
from tracewind.pipeline.linking import Link

POINTING = re.compile(r"\b(this|these|here)\b", re.IGNORECASE)
NAMES_OF_TAGS = {
    "aside": ("sidebar", "side bar"),
    "header": ("header", "top bar"),
    "nav": ("navigation", "navbar", "nav", "menu"),
    "footer": ("footer",),
    "form": ("form",),
    "table": ("table",),
}


def addressed(link: Link, instruction: str, chosen: Span | None) -> list[Target]:
    """A selection counts first. A mere cursor gives way to a name, unless the instruction points at it."""
    alignment, tree, named = link.alignment, link.record.tree, _named(link, instruction)
    if chosen and (chosen.of(alignment.text).strip() or POINTING.search(instruction) or not named):
        with suppress(ConflictError):
            return sections_at(alignment, tree, chosen)
        return sections_at(alignment, tree, Span(chosen.start, chosen.start))  # The user's own element.
    named = [each for each in named if chosen and each.tag.span.holds(chosen)] or named
    if len(named) != 1:
        names = ", ".join(each.name for each in named or alignment.sections)
        problem = "fits several sections" if named else "names no section"
        raise TracewindError(f"The instruction {problem}. Name or select one of these: {names}.")
    return [whole_section(alignment, tree, named[0].id)]


def _named(link: Link, instruction: str) -> list[Placed]:
    """Those that the instruction names first, by the best kind of name."""
    words = _spaced(instruction)
    found = [
        ((words.index(_spaced(name)), rank, -len(name)), section)
        for section in link.alignment.sections
        for rank, name in _names(section)
        if _spaced(name).strip() and _spaced(name) in words
    ]
    best = min((order for order, _ in found), default=None)
    return list(dict.fromkeys(section for order, section in found if order == best))


def _names(section: Placed) -> Iterator[tuple[int, str]]:
    """With their ranks: its own name, then what it is, then what it holds."""
    yield 0, section.name
    for tag in section.tag.walk():
        rank = 1 if tag is section.tag else 2
        yield from ((rank, name) for name in (*NAMES_OF_TAGS.get(tag.name, ()), tag.get("id")))
        if tag.name in ("h1", "h2"):
            yield rank, tag.words


def _spaced(text: str) -> str:
    return f" {' '.join(WORD.findall(text.casefold()))} "
