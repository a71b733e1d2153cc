"""The three versions of a page, which of their tags are the same one, and what is decided about each change."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property

from tracewind.align.alignment import Alignment, marked_tags
from tracewind.align.markup import Tag, parse
from tracewind.align.matching import ALIKE, Pairs, pair
from tracewind.align.splices import Splice
from tracewind.align.tokens import Span
from tracewind.core.order import unmoved
from tracewind.core.tags import VOID_TAGS


@dataclass(frozen=True, eq=False)
class Version:
    text: str
    root: Tag
    sections: Mapping[str, Tag]  # By their ids.
    doubtful: Mapping[str, Tag] = field(default_factory=dict)  # For a section that could be several tags: the first.

    @classmethod
    def generated(cls, text: str, ids: Collection[str]) -> "Version":
        root = parse(text)
        return cls(text, root, dict(zip(ids, marked_tags(root), strict=False)))

    @classmethod
    def edited(cls, alignment: Alignment) -> "Version":
        doubtful = {base.section.id: tag for tag, base in reversed(alignment.rivals.items())}
        return cls(alignment.text, alignment.root, {each.id: each.tag for each in alignment.sections}, doubtful)

    @cached_property
    def ids(self) -> dict[Tag, str]:
        return {tag: name for name, tag in self.sections.items()}

    def section_of(self, tag: Tag) -> str | None:
        return next((self.ids[each] for each in tag.lineage() if each in self.ids), None)


@dataclass(frozen=True)
class Conflict:
    key: str  # The same in every merge that has this base.
    section: str | None
    span: Span  # In the user's source.
    problem: str


@dataclass(frozen=True)
class Decisions:
    taken: Collection[str] = ()  # The keys of conflicts in which the design wins.
    held: Collection[str] = ()  # Of changes that are left out.
    own_files: Collection[str] = ()  # The names of pictures whose files the user has replaced.
    blocked: Mapping[int, str] = field(default_factory=dict)  # Why a user's tag cannot change or go, by its start.


class Sides:
    def __init__(self, base: Version, mine: Version, new: Version, decisions: Decisions) -> None:
        self.base, self.mine, self.new, self.decisions = base, mine, new, decisions
        self.to_mine = _paired(base, mine)
        self.to_new = _nested_alike(_without_strangers(_paired(base, new), base), base)
        self.from_mine = {tag: old for old, tag in self.to_mine.items()}
        self.from_new = {tag: old for old, tag in self.to_new.items()}
        self.splices: list[Splice] = []
        self.conflicts: list[Conflict] = []
        self._numbers = {tag: number for number, tag in enumerate(base.root.walk())}

    def may_change(self, old: Tag, aspect: str, at: Span, problem: str | None) -> bool:
        """Asked before every change. `problem` says how it conflicts with the user's edits, if it does."""
        key = f"{self._numbers[old]}/{aspect}"
        if key in self.decisions.held:
            return False
        if problem and key not in self.decisions.taken:
            if all(each.key != key for each in self.conflicts):
                self.conflicts.append(Conflict(key, self.base.section_of(old), at, problem))
            return False
        return True

    def obstacle(self, old: Tag) -> str | None:
        mine = self.to_mine.get(old)
        return self.decisions.blocked.get(mine.span.start) if mine and mine.name else None

    def survivors(self, old: Tag) -> Iterator[Tag]:
        """The nearest tags below it that the new design still has."""
        for child in old.children:
            yield from [child] if child in self.to_new else self.survivors(child)


def _paired(base: Version, other: Version) -> Pairs:
    """Sections are paired by their ids, and a tag only within its section."""
    known: Pairs = {}
    for name in base.sections.keys() & other.sections.keys():
        known |= pair(base.sections[name], other.sections[name])
    sections = (*base.sections.values(), *other.sections.values(), *marked_tags(other.root))
    frame = pair(base.root, other.root, known, {tag for section in sections for tag in section.walk()})
    return {old: tag for old, tag in frame.items() if (old.name in VOID_TAGS) == (tag.name in VOID_TAGS)}


def _without_strangers(pairs: Pairs, base: Version) -> Pairs:
    """An item with other words in another place is another item, and must not inherit the first one's link."""
    for parent in [tag for tag in base.root.walk() if tag in pairs]:
        children = [child for child in parent.children if child in pairs and child not in base.ids]
        for child in moved(children, pairs):
            if SequenceMatcher(None, child.words.split(), pairs[child].words.split()).ratio() < ALIKE:
                gone = set(child.walk())
                pairs = {old: tag for old, tag in pairs.items() if old not in gone}
    return pairs


def moved(siblings: list[Tag], pairs: Pairs) -> list[Tag]:
    """The fewest that account for their partners' order."""
    places = [pairs[tag].span.start for tag in siblings]
    if places == sorted(places):
        return []
    ranks = {tag: abs(sorted(places).index(places[index]) - index) for index, tag in enumerate(siblings)}
    changed = {tag: tag.words != pairs[tag].words for tag in siblings}
    stayed = unmoved(siblings, lambda tag: pairs[tag].span.start, lambda tag: ranks[tag] + changed[tag])
    return [tag for tag in siblings if tag not in stayed]


def _nested_alike(pairs: Pairs, base: Version) -> Pairs:
    """Where a tag left one wrapper for another, both wrappers count as replaced."""
    pairs, partners = dict(pairs), {tag: old for old, tag in pairs.items()}
    for old in base.root.walk():
        while old in pairs and old.parent:
            above = next(tag for tag in old.parent.lineage() if tag in pairs)
            now = next(partners[tag] for tag in list(pairs[old].lineage())[1:] if tag in partners)
            if above is now:
                break
            del partners[pairs.pop(above if now in above.lineage() else now)]
    return pairs
