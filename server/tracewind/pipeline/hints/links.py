"""Links that lead nowhere yet. A design never says where one leads, so each section gets only one hint."""

from collections.abc import Iterator

from tracewind.pipeline.hints.hint import Hint
from tracewind.pipeline.linking import Link


def empty_links(link: Link) -> Iterator[Hint]:
    for section in link.alignment.sections:
        hrefs = ((tag, tag.attribute("href")) for tag in section.tag.walk() if tag.name == "a")
        empty = [(href.span, tag.words or "A link") for tag, href in hrefs if href and href.value.strip() == "#"]
        if empty:
            (span, _), *others = empty
            message = (
                f"This link and {len(others)} more in {section.name} lead nowhere. Give each its address."
                if others
                else "This link leads nowhere. Give it its address."
            )
            yield Hint("empty-link", span, message, tuple(others))
