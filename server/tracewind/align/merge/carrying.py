"""Write new markup into the user's source, with their own text for each element that they already have."""

import re
from collections.abc import Iterator
from textwrap import dedent

from tracewind.align.markup import Tag, Text
from tracewind.align.merge.sides import Sides
from tracewind.align.splices import LINE_END, Splice, indent_before, laid_out, line_end_of, replacing, spliced
from tracewind.align.tokens import Span

HOLE = re.compile("\0(\\d+)\0")
VERBATIM_TAGS = {"pre", "script", "textarea"}


def carried(sides: Sides, new: Tag, span: Span, indent: str | None) -> str:
    """The stretch of the new markup that is this tag or its content, for a place that has this indentation."""
    kept = list(_kept(sides, new, span))
    start = span.start - len(indent_before(sides.new.text, span.start) or "")
    holes = [
        Splice(tag.span, f"\0{index}\0") if theirs else replacing(sides.new.text, tag.span, [])
        for index, (tag, theirs) in enumerate(kept)
    ]
    markup = spliced(sides.new.text, holes)[start : span.end - len(sides.new.text) or None]
    text = laid_out(dedent(markup).split("\n"), sides.mine.text, indent)

    def filled(hole: re.Match[str]) -> str:
        theirs = kept[int(hole[1])][1]
        assert theirs
        return _lifted(
            sides,
            theirs,
            None if indent is None else indent_before(f"\n{indent}{text}", len(indent) + 1 + hole.start()),
        )

    return HOLE.sub(filled, text)


def with_comments(tag: Tag, text: str) -> Span:
    """A comment on the lines just above an element is about that element."""
    assert tag.parent
    start = tag.span.start
    for part in reversed(tag.parent.content[: tag.parent.content.index(tag)]):
        if isinstance(part, Tag) or (part.words and not part.is_comment) or _has_blank_line(part):
            break
        if part.is_comment and indent_before(text, part.span.start) is not None:
            start = part.span.start
    return Span(start, tag.span.end)


def _has_blank_line(part: Text) -> bool:
    return not part.is_comment and len(LINE_END.findall(part.source)) > 1


def _kept(sides: Sides, new: Tag, span: Span) -> Iterator[tuple[Tag, Tag | None]]:
    if new in sides.from_new and span.holds(new.span):
        yield new, sides.to_mine.get(sides.from_new[new])
    else:
        for child in new.children:
            yield from _kept(sides, child, span)


def _lifted(sides: Sides, tag: Tag, indent: str | None) -> str:
    """Its text, which takes the changes in it along to its new place."""
    source = sides.mine.text
    span = with_comments(tag, source)
    inside = [each for each in sides.splices if span.start < each.span.start and each.span.end < span.end]
    sides.splices = [each for each in sides.splices if each not in inside]
    text = spliced(source, inside)[span.start : span.end - len(source) or None]
    former = indent_before(source, span.start)
    if former is None or indent is None or any(each.name in VERBATIM_TAGS for each in tag.walk()):
        return text
    return text.replace(line_end_of(source) + former, line_end_of(source) + indent)
