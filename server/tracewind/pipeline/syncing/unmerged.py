"""Remember conflicts, as the markup that the user's text last agreed with: the next merge finds them again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tracewind.align.alignment import Base, align, marked_tags
from tracewind.align.markup import parse
from tracewind.align.merge.sides import Version
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.record import Place, Record, Section, text_of
from tracewind.pipeline.inserting import with_inserts


@dataclass(frozen=True)
class Generated:
    """A page's sections, and the lines around them."""

    parts: Sequence[str | Section]

    @classmethod
    def agreed(cls, record: Record) -> "Generated":
        sections = {
            each.id: each.model_copy(update={"markup": each.unmerged or each.markup}) for each in record.written
        }
        found = (
            part if isinstance(part, str) else sections.get(part.id, part) for part in record.unmerged or record.page
        )
        parts = tuple(part for part in found if not isinstance(part, Place))
        there = {part.id for part in parts if isinstance(part, Section)}
        later = [node.id for node in record.tree.sections if not node.inherits and node.id in sections.keys() - there]
        return cls(with_inserts(parts, [sections[name] for name in later]))

    @property
    def sections(self) -> tuple[Section, ...]:
        return tuple(part for part in self.parts if isinstance(part, Section))

    @property
    def version(self) -> Version:
        return Version.generated(text_of(self.parts), [section.id for section in self.sections])

    def found_in(self, text: str) -> Version:
        return Version.edited(align(text, self.sections))


def with_unmerged(record: Record, agreed: str | None, before: Generated) -> Record:
    """`agreed` is the page with all changes but those that conflict; None if none does."""
    parts = _parts(agreed, record, before) if agreed else record.page
    markups = {part.id: part.markup for part in parts if isinstance(part, Section)}

    def noted(section: Section) -> Section:
        markup = markups.get(section.id, section.markup)
        return section.model_copy(update={"unmerged": () if markup == section.markup else markup})

    def outline(page: Sequence[str | Section]) -> tuple[str | Place | Section, ...]:
        known = {section.id for section in record.written}
        return tuple(part if isinstance(part, str) or part.id not in known else Place(id=part.id) for part in page)

    page = tuple(part if isinstance(part, str) else noted(part) for part in record.page)
    frame = () if outline(parts) == outline(record.page) else outline(parts)
    return record.model_copy(update={"page": page, "unmerged": frame})


def _parts(text: str, record: Record, before: Generated) -> tuple[str | Section, ...]:
    by_name: dict[str, list[Section]] = defaultdict(list)
    for section in {each.id: each for each in (*before.sections, *record.written)}.values():
        by_name[Base(section).name].append(section)
    lines, reached = text.removesuffix("\n").split("\n"), 0
    parts: list[str | Section] = []
    for tag in marked_tags(parse(text)):
        first, last = (text.count("\n", 0, edge) for edge in tag.span)
        section = by_name[tag.get(REGION_ATTRIBUTE)].pop(0)
        blank = section.fingerprint.model_copy(update={"picture": None})
        changes = {
            "markup": tuple(lines[first : last + 1]),
            "unmerged": (),
            "nodes": (),
            "adds": (),
            "fingerprint": blank,
        }
        parts += [*lines[reached:first], section.model_copy(update=changes)]
        reached = last + 1
    return (*parts, *lines[reached:])
