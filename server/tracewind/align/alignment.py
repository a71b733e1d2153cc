"""The one alignment of a page's source with its record. Hover, preview and regeneration all stand on it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from tracewind.align.markup import Tag, parse
from tracewind.align.matching import ALIKE, Likeness, Pairs, clear_winner, edits, pair
from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.record import Section

SAME_NAME = 0.3  # What a section's name adds to its likeness: enough to tell it from its renamed copy.
ALIKE_UNMARKED = 0.7  # The likeness that an element without a name needs.


class ConflictError(TracewindError):
    """The source does not say for certain where something is."""


@dataclass(frozen=True, eq=False)
class Base:
    """A section as it was generated."""

    section: Section

    @cached_property
    def text(self) -> str:
        return "\n".join(self.section.markup)

    @cached_property
    def tag(self) -> Tag:
        root = parse(self.text)
        return root.children[0] if root.children else root

    @cached_property
    def nodes(self) -> dict[str, Tag]:
        found = {node: tag for node, tag in zip(self.section.nodes, self.tag.walk(), strict=False) if node}
        return found | {self.section.id: self.tag}

    @property
    def name(self) -> str:
        return self.tag.get(REGION_ATTRIBUTE)


@dataclass(frozen=True, eq=False)
class Placed:
    """A section, found in the source."""

    base: Base
    tag: Tag

    @property
    def id(self) -> str:
        return self.base.section.id

    @property
    def name(self) -> str:
        return self.tag.get(REGION_ATTRIBUTE) or self.base.name

    @cached_property
    def pairs(self) -> Pairs:
        return pair(self.base.tag, self.tag)

    @cached_property
    def nodes(self) -> dict[str, Tag]:
        """The source's tag for each schema node that is still there for certain."""
        return {node: self.pairs[tag] for node, tag in self.base.nodes.items() if tag in self.pairs}

    @cached_property
    def node_ids(self) -> dict[Tag, str]:
        return {tag: node for node, tag in self.nodes.items()}

    @cached_property
    def edits(self) -> list[Span]:
        return list(edits(self.tag, self.pairs))

    @property
    def is_edited(self) -> bool:
        return self.base.tag.signature != self.tag.signature


@dataclass(frozen=True, eq=False)
class Alignment:
    text: str
    root: Tag
    sections: tuple[Placed, ...]  # In the source's order.
    missing: tuple[Base, ...]
    rivals: dict[Tag, Base]  # Tags of which any one could be a section that counts as missing.
    locate: Callable[[int], tuple[Path, int]] | None = (
        None  # The file and the line, for a text that was read from several.
    )

    def section(self, section_id: str) -> Placed:
        if found := next((each for each in self.sections if each.id == section_id), None):
            return found
        base = next((each for each in self.missing if each.section.id == section_id), None)
        if base and base in self.rivals.values():
            raise self.ambiguity(base)
        name = base.name if base else section_id
        raise ConflictError(f'The page no longer holds the section "{name}". Restore it, or choose another.')

    def section_around(self, tag: Tag) -> Placed | None:
        by_tag = {each.tag: each for each in self.sections}
        return next((by_tag[each] for each in tag.lineage() if each in by_tag), None)

    def ambiguity(self, base: Base) -> ConflictError:
        lines = " and ".join(self.place(tag.span.start) for tag, each in self.rivals.items() if each is base)
        return ConflictError(
            f'The section "{base.name}" could be the one on line {lines}. '
            f'Keep {REGION_ATTRIBUTE}="{base.name}" on the original alone, and give each copy another name.'
        )

    def line(self, offset: int) -> int:
        return self.locate(offset)[1] if self.locate else self.text.count("\n", 0, offset) + 1

    def place(self, offset: int) -> str:
        """What follows the word "line" in a message."""
        return f"{self.line(offset)} of {self.locate(offset)[0].name}" if self.locate else str(self.line(offset))

    @cached_property
    def distance(self) -> tuple[int, int]:
        """How badly the record fits the source: the sections that only one of them has, then the edits."""
        unknown = set(marked_tags(self.root)) - {each.tag for each in self.sections}
        return len(self.missing) + len(unknown), sum(len(each.edits) for each in self.sections if each.is_edited)


@lru_cache(maxsize=32)
def align(text: str, sections: tuple[Section, ...]) -> Alignment:
    root, likeness = parse(text), Likeness()
    bases = [*map(_base, sections)]
    found, rivals = _by_name(bases, marked_tags(root), likeness)
    for search in (_renamed, _unmarked):
        lost = [base for base in bases if base not in found and base not in rivals.values()]
        if lost:
            _claim(list(search(lost, root, {*found.values(), *rivals}, likeness)), found, rivals)
    placed = sorted((Placed(base, tag) for base, tag in found.items()), key=lambda each: each.tag.span)
    return Alignment(text, root, tuple(placed), tuple(base for base in bases if base not in found), rivals)


def marked_tags(root: Tag) -> list[Tag]:
    return [tag for tag in root.walk() if tag.attribute(REGION_ATTRIBUTE)]


_base = lru_cache(maxsize=128)(Base)  # Bases stay the same from one keystroke to the next.
Option = tuple[float, Base, Tag]


def _by_name(
    bases: Sequence[Base], marked: Sequence[Tag], likeness: Likeness
) -> tuple[dict[Base, Tag], dict[Tag, Base]]:
    """A name is believed unless the content is clearly another section's."""
    found: dict[Base, Tag] = {}
    rivals: dict[Tag, Base] = {}

    def fits(base: Base, tag: Tag) -> bool:
        if base.tag.signature == tag.signature:
            return True
        own = likeness(base.tag, tag)
        better = (likeness(other.tag, tag) for other in bases if other is not base)
        return own + SAME_NAME > 1 or all(score < max(own + SAME_NAME, ALIKE) for score in better)

    for base in bases:
        named = [tag for tag in marked if tag.get(REGION_ATTRIBUTE) == base.name and tag not in found.values()]
        named = [tag for tag in named if fits(base, tag)]
        if len(named) > 1:
            named = [tag for tag in named if likeness(base.tag, tag) >= ALIKE] or named
        if len(named) == 1:
            found[base] = named[0]
        else:
            rivals |= dict.fromkeys(named, base)
    return found, rivals


def _renamed(lost: Sequence[Base], root: Tag, taken: set[Tag], likeness: Likeness) -> Iterator[Option]:
    for tag in marked_tags(root):
        if tag not in taken:
            yield from ((score, base, tag) for base in lost if (score := likeness(base.tag, tag)) >= ALIKE)


def _unmarked(lost: Sequence[Base], root: Tag, taken: set[Tag], likeness: Likeness) -> Iterator[Option]:
    related = {each for tag in taken for each in (*tag.lineage(), *tag.walk())}
    for base in lost:
        for tag in root.walk():
            if tag.name == base.tag.name and tag not in related:
                score = likeness(base.tag, tag)
                if score >= ALIKE_UNMARKED:
                    yield score + SAME_NAME * (tag.settings == base.tag.settings), base, tag


def _claim(options: list[Option], found: dict[Base, Tag], rivals: dict[Tag, Base]) -> None:
    """The best fits choose first, and only where the choice is clear on both sides."""
    while options:
        _, base, tag = max(options, key=lambda option: option[0])
        tags = [(score, each) for score, owner, each in options if owner is base]
        owners = [(score, owner.tag) for score, owner, each in options if each is tag]
        if clear_winner(tags) and clear_winner(owners):
            found[base] = tag
        else:
            rivals |= {each: base for _, each in tags}
        options = [option for option in options if option[1] is not base and option[2] is not tag]
