"""The markup around a page's sections: its body, and the wrappers in it."""

from collections.abc import Iterator, Mapping

from tracewind.align.alignment import marked_tags
from tracewind.align.markup import Tag, parse
from tracewind.align.matching import edits, pair
from tracewind.align.splices import Splice
from tracewind.align.tokens import Span
from tracewind.core.record import Record


class Frame:
    """As it was generated, without the sections that were inserted later."""

    def __init__(self, record: Record) -> None:
        inserted = {node.id for node in record.tree.sections if node.design}
        own = tuple(part for part in record.page if isinstance(part, str) or part.id not in inserted)
        record = record.model_copy(update={"page": own})
        self.text = record.page_text
        self.body = parse(self.text).find("body") or parse(self.text)
        ids = (section.id for section in record.written)
        self.sections: Mapping[Tag, str] = dict(zip(marked_tags(self.body), ids, strict=False))

    @property
    def wrappers(self) -> list[Tag]:
        return [tag for tag in self.body.walk() if not any(each in self.sections for each in tag.lineage())]

    @property
    def shape(self) -> object:
        """The same for two frames that differ only in their classes."""

        def of(tag: Tag) -> object:
            settings = [each for each in tag.settings if each[0] != "class"]
            return self.sections.get(tag) or (tag.name, settings, [*map(of, tag.children)])

        return of(self.body)

    def edits_in(self, body: Tag) -> list[Span]:
        """Of the source's body, its sections included."""
        return list(edits(body, pair(self.body, body)))

    def restyled(self, new: "Frame", body: Tag) -> Iterator[Splice]:
        """Gives the source's wrappers the classes of a new frame of this shape, and keeps the user's."""
        pairs = pair(self.body, body)
        for old, fresh in zip(self.wrappers, new.wrappers, strict=True):
            if tag := pairs.get(old):
                before, after, theirs = (each.get("class").split() for each in (old, fresh, tag))
                merged = [name for name in after if name in theirs or name not in before]
                merged += [name for name in theirs if name not in before and name not in after]
                if set(merged) != set(theirs):
                    yield _setting_classes(tag, merged)


def _setting_classes(tag: Tag, classes: list[str]) -> Splice:
    value = " ".join(classes).replace('"', "&quot;")
    attribute = f'class="{value}"'
    if old := tag.attribute("class"):
        return Splice(old.span, attribute)
    end = tag.opening.start + len(f"<{tag.name}")
    return Splice(Span(end, end), f" {attribute}")
