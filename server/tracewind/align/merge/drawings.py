"""Merge an inline SVG. Its shapes are one piece: some of two icons' would make neither."""

from tracewind.align.markup import Tag
from tracewind.align.merge.opening import merge_opening
from tracewind.align.merge.sides import Sides
from tracewind.align.splices import Splice
from tracewind.align.tokens import Span

CAPTIONS = ("title", "desc")


def shapes(tag: Tag) -> list[int]:
    return [child.signature for child in tag.children if child.name not in CAPTIONS] if tag.name == "svg" else []


def merge_drawing(sides: Sides, old: Tag, mine: Tag) -> None:
    new = sides.to_new[old]
    is_due = shapes(mine) != shapes(new)
    problem = "you changed the icon, and the design has another" if is_due and shapes(mine) != shapes(old) else None
    if not sides.may_change(old, "shapes", mine.opening, problem):
        return
    merge_opening(sides, old, mine)
    if is_due:
        drawn = [child.span for child in mine.children if child.name not in CAPTIONS]
        first, *others = drawn or [Span(mine.closing.start, mine.closing.start)]
        markup = "".join(child.span.of(sides.new.text) for child in new.children)
        sides.splices += [Splice(first, markup), *(Splice(span, "") for span in others)]
