"""Carry what changed between two generated versions into the user's source, as splices."""

from dataclasses import dataclass
from itertools import pairwise

from tracewind.align.alignment import ConflictError
from tracewind.align.markup import Tag
from tracewind.align.matching import pair
from tracewind.align.merge.arranging import Arrangement, home_of, named
from tracewind.align.merge.drawings import merge_drawing, shapes
from tracewind.align.merge.loops import is_restyled_alone, loop_for
from tracewind.align.merge.opening import merge_classes, merge_opening, quoted
from tracewind.align.merge.sides import Conflict, Decisions, Sides, Version
from tracewind.align.merge.wording import merge_words, prose
from tracewind.align.splices import Splice, in_order, spliced
from tracewind.core.page import REGION_ATTRIBUTE

UNDECIDED = Decisions()


@dataclass(frozen=True)
class Merged:
    splices: list[Splice]
    conflicts: list[Conflict]
    text: str


def merge(base: Version, mine: Version, new: Version, decisions: Decisions = UNDECIDED) -> Merged:
    """A part that conflicts is left as the user has it."""
    sides = Sides(base, mine, new, decisions)
    _merge(sides, base.root)
    splices = in_order(each for each in sides.splices if each.text != each.span.of(mine.text))
    for first, second in pairwise(splices):
        if first.span.end > second.span.start:
            line = mine.text.count("\n", 0, second.span.start) + 1
            raise ConflictError(
                f"Two changes of the design fall on line {line}, where you moved parts into each other. "
                "Regenerate that section, or move them apart."
            )
    return Merged(splices, sorted(sides.conflicts, key=lambda each: each.span), spliced(mine.text, splices))


def _merge(sides: Sides, old: Tag) -> None:
    new, mine = sides.to_new[old], sides.to_mine.get(old)
    if old.signature == new.signature and _names(old) == _names(new):
        return
    loop = loop_for(sides, old, home_of(sides, old.parent)) if old.parent else None
    if loop and is_restyled_alone(sides, old):
        apart = f"the design sets {named(old)} apart from the others, and you make these in a loop"
        if not sides.may_change(old, "alone", loop.opening, apart):
            return
    if not any(tag in sides.to_mine for tag in old.walk()):
        _merge_missing(sides, old, loop)
        return
    if not sides.may_change(old, "all", (mine or old).opening, sides.obstacle(old)):
        return
    if mine and mine.name == new.name and shapes(old) != shapes(new):
        merge_drawing(sides, old, mine)
        return
    home = home_of(sides, old)
    has_prose = bool(prose(old) or prose(new))
    if (old.name, old.settings, old.get(REGION_ATTRIBUTE)) != (new.name, new.settings, new.get(REGION_ATTRIBUTE)):
        problem = None if mine else f"the design changes a <{old.name}> that you took away"
        if sides.may_change(old, "opening", (mine or home or sides.mine.root).opening, problem) and mine:
            merge_opening(sides, old, mine)
    for child in sides.survivors(old):
        _merge(sides, child)
    if has_prose and (holder := mine or (home if home not in sides.from_mine else None)):
        merge_words(sides, old, holder)
    elif has_prose and [text.words for text in prose(old)] != [text.words for text in prose(new)]:
        problem = f"the design makes {named(old)}, which you took apart, read {quoted(new.words)}"
        sides.may_change(old, "text", (home or sides.mine.root).opening, problem)
    elif home:
        Arrangement(sides, old, home).merge()


def _merge_missing(sides: Sides, old: Tag, loop: Tag | None) -> None:
    """The user deleted it, or replaced it by a loop or by copies that cannot be told apart."""
    assert old.parent
    new, section = sides.to_new[old], sides.base.ids.get(old)
    if doubtful := sides.mine.doubtful.get(section or ""):
        problem = f"the design changes {named(old)}, of which you have several copies. Give the others another name"
        sides.may_change(old, "all", doubtful.opening, problem)
    if not sides.base.section_of(old.parent) or not (home := home_of(sides, old.parent)):
        return
    own = [tag for child in home.children if child not in sides.from_mine for tag in child.walk()]
    looped = pair(old, loop) if loop else {}
    for each in old.walk():
        for tag in own if each in sides.to_new else ():
            is_copy = (tag.name, sorted(tag.get("class").split())) == (each.name, sorted(each.get("class").split()))
            if (is_copy or looped.get(each) is tag) and all(
                not tag.opening.holds(splice.span) for splice in sides.splices
            ):
                merge_classes(sides, each, tag)
    if _content(old) != _content(new):
        problem = f"the design changes {named(old)}, which you removed or rewrote"
        if sides.may_change(old, "all", (own[0] if own else home).opening, problem):
            for tag in new.walk():  # Its parent then takes it for one that the design adds.
                sides.from_new.pop(tag, None)


def _content(tag: Tag) -> tuple[str, list[str], list[int]]:
    files = [value for each in tag.walk() for name, value in each.settings if name == "src"]
    return tag.words, files, [shape for each in tag.walk() for shape in shapes(each)]


def _names(tag: Tag) -> list[str]:
    return [name for each in tag.walk() if (name := each.get(REGION_ATTRIBUTE))]
