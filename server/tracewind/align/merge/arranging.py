"""Merge the children of an element: those that the design adds, removes, moves or wraps anew."""

from collections import Counter

from tracewind.align.markup import Tag
from tracewind.align.merge.carrying import carried, with_comments
from tracewind.align.merge.loops import loop_for
from tracewind.align.merge.opening import quoted
from tracewind.align.merge.sides import Sides, moved
from tracewind.align.merge.templates import blocks_around, is_looped, with_its_blocks
from tracewind.align.splices import Splice, child_indent, indent_before, line_end_of, replacing
from tracewind.align.tokens import Span
from tracewind.core.page import REGION_ATTRIBUTE


class Arrangement:
    def __init__(self, sides: Sides, old: Tag, home: Tag) -> None:
        """`home` holds the children in the user's source."""
        self._sides, self._old, self._new, self._home = sides, old, sides.to_new[old], home
        direct = [child for child in old.children if child in sides.to_new and sides.to_new[child].parent is self._new]
        self._staying = {*direct} - {*moved(direct, sides.to_new)}
        self._leaving: set[Tag] = set()  # Of the user's tags.

    def merge(self) -> None:
        sides = self._sides
        leaving = [child for child in self._old.children if child not in self._staying]
        arriving = [child for child in self._new.children if sides.from_new.get(child) not in self._staying]
        movers = [child for child in leaving if any(tag in sides.to_new for tag in child.walk())]
        carriers = [child for child in arriving if any(tag in sides.from_new for tag in child.walk())]
        if movers and not self._may_move(movers):
            leaving = [child for child in leaving if child not in movers]
            arriving = [child for child in arriving if child not in carriers]
        leaving = [child for child in leaving if child in movers or self._may_remove(child)]
        self._leaving = {tag for child in leaving for each in child.walk() if (tag := sides.to_mine.get(each))}
        added = [self._inserting(child) for child in arriving if child in carriers or self._may_add(child)]
        for child in leaving:
            if tag := sides.to_mine.get(child):
                span = with_comments(tag, sides.mine.text) if child in sides.to_new else tag.span
                sides.splices = [each for each in sides.splices if not _is_inside(each.span, span)]
                sides.splices.append(replacing(sides.mine.text, span, []))
        sides.splices += filter(None, added)

    def _inserting(self, new: Tag) -> Splice | None:
        """After the nearest earlier sibling that stays, or else before the nearest later one."""
        text, index = self._sides.mine.text, self._new.children.index(new)
        end = line_end_of(text)
        if earlier := self._first_standing(self._new.children[:index][::-1]):
            indent = indent_before(text, with_its_blocks(earlier).start)
            at, pattern = with_its_blocks(earlier).end, "{gap}{markup}"
        elif later := self._first_standing(self._new.children[index + 1 :]):
            at, pattern = min(with_its_blocks(later).start, with_comments(later, text).start), "{markup}{gap}"
            indent = indent_before(text, at)
        else:
            at, pattern = self._home.opening.end, "{gap}{markup}"
            indent = None if indent_before(text, self._home.span.start) is None else child_indent(text, at)
        markup = carried(self._sides, new, new.span, indent)
        gap = "" if indent is None else end + indent
        return Splice(Span(at, at), pattern.format(gap=gap, markup=markup)) if markup.strip() else None

    def _first_standing(self, siblings: list[Tag]) -> Tag | None:
        sides = self._sides
        for sibling in siblings:
            tag = sides.to_mine.get(sides.from_new.get(sibling, sibling))
            if tag and tag not in self._leaving and tag.is_closed:
                return next((each for each in tag.lineage() if each.parent is self._home), None) or tag
        return None

    def _may_add(self, new: Tag) -> bool:
        sides, is_section = self._sides, new in self._sides.new.ids
        own = [tag for tag in self._home.children if tag not in sides.from_mine]
        if not is_section and any(tag.signature == new.signature or tag.words == new.words != "" for tag in own):
            return False  # The user was quicker.
        loop = next((tag for tag in self._home.children if is_looped(tag) and tag.find(new.name)), None)
        problem = f"the design adds {named(new)}, and you make these in a loop" if loop and not is_section else None
        return sides.may_change(self._old, f"+{self._new.children.index(new)}", (loop or self._home).opening, problem)

    def _may_remove(self, old: Tag) -> bool:
        sides = self._sides
        if not (tag := sides.to_mine.get(old)) and (loop := loop_for(sides, old, self._home)):
            looped = f"the design no longer has {named(old)}, and you make these in a loop"
            return sides.may_change(old, "-", loop.opening, looped)
        if not tag:
            doubtful = sides.mine.doubtful.get(sides.base.ids.get(old, ""))
            unclear = f"the design no longer has {named(old)}, of which you have several copies"
            return sides.may_change(old, "-", (doubtful or self._home).opening, unclear if doubtful else None)
        is_edited = tag.signature != old.signature or not self._is_loose(tag)
        problem = f"the design no longer has {named(tag)}, which you edited" if is_edited else sides.obstacle(old)
        return sides.may_change(old, "-", tag.opening, problem)

    def _may_move(self, movers: list[Tag]) -> bool:
        sides = self._sides
        present = [child for child in self._old.children if child in sides.to_mine]
        order = sorted(present, key=lambda child: sides.to_mine[child].span)
        survivors = [child for child in order if child in sides.to_new]
        only_moves = all(child in sides.to_new and sides.to_new[child].parent is self._new for child in movers)
        is_in_loop = any(loop_for(sides, child, self._home) for child in movers)
        if only_moves and not is_in_loop and not moved(survivors, sides.to_new):
            return False  # The user has them in this order already, or has removed what moved.
        is_safe = order == present and not is_in_loop and all(map(self._can_move, movers))
        problem = f"the design arranges the parts of {named(self._home)} in another way than you have"
        return sides.may_change(self._old, "order", self._home.opening, None if is_safe else problem)

    def _can_move(self, old: Tag) -> bool:
        tag = self._sides.to_mine.get(old)
        return self._is_loose(tag) and self._is_ours(old) if tag else not self._has_heirs(old)

    def _is_ours(self, old: Tag) -> bool:
        """Whether all that would be dropped of it is as we wrote it."""
        sides, tag = self._sides, self._sides.to_mine[old]
        if old in sides.to_new:
            return tag.is_closed
        children = [child for child in old.children if self._has_heirs(child)]
        return (
            (tag.name, tag.settings, [text.words for text in tag.texts])
            == (old.name, old.settings, [text.words for text in old.texts])
            and [sides.to_mine.get(child) for child in children] == tag.children
            and all(map(self._is_ours, children))
        )

    def _has_heirs(self, old: Tag) -> bool:
        return any(each in self._sides.to_mine for each in old.walk())

    def _is_loose(self, tag: Tag) -> bool:
        """Whether it can be taken out, and leave nothing of the user's without its purpose."""
        is_sound = all(each.is_closed and not each.has_stray_end for each in tag.walk())
        return tag.parent is self._home and is_sound and not blocks_around(tag)


def home_of(sides: Sides, old: Tag) -> Tag | None:
    """Where most of its children stand: the user may have wrapped them, or taken their wrapper away."""
    tags = (sides.to_mine.get(child) for child in old.children)
    parents = Counter(tag.parent for tag in tags if tag)
    own = sides.to_mine.get(old)
    if parents[own] or not parents or (own and max(parents.values()) < 2):
        return own
    return parents.most_common(1)[0][0]


def named(tag: Tag) -> str:
    if name := tag.get(REGION_ATTRIBUTE):
        return f"the section {quoted(name)}"
    is_item = tag.words and not any(each.attribute(REGION_ATTRIBUTE) for each in tag.walk())
    return f"the <{tag.name or 'body'}>" + (f" {quoted(tag.words)}" if is_item else "")


def _is_inside(inner: Span, outer: Span) -> bool:
    return outer.start < inner.start and inner.end < outer.end
