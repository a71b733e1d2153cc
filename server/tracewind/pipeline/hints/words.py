"""Words that may have been misread, for as long as they stand as they were read."""

import html
import re
from collections.abc import Iterator
from functools import partial

from tracewind.align.markup import Tag
from tracewind.align.tokens import Span
from tracewind.core.replacing import with_nodes
from tracewind.core.schema import Node, Schema
from tracewind.pipeline.hints.hint import Dismissal, Hint
from tracewind.pipeline.linking import Link

SHOWN_ATTRIBUTES = ("placeholder", "value")


def doubtful_words(link: Link) -> Iterator[Hint]:
    for section in link.alignment.sections:
        for node, tag in _doubted(link.record.tree.path(section.id)[-1], section.nodes, section.tag):
            for word in dict.fromkeys(node.doubts):
                if span := _find(word, tag, link.source.text):
                    shown = html.unescape(span.of(link.source.text))
                    dismissal = Dismissal(f"{node.id} {word}", f'"{shown}" is right', partial(_sure, node.id, word))
                    message = f'"{shown}" was hard to read. Compare it with the design.'
                    yield Hint("doubtful-word", span, message, dismissal=dismissal)


def _doubted(node: Node, tags: dict[str, Tag], around: Tag) -> Iterator[tuple[Node, Tag]]:
    """A node may have no tag of its own, as the lone text of a table's cell has none."""
    tag = tags.get(node.id, around)
    if node.doubts:
        yield node, tag
    for child in node.children:
        yield from _doubted(child, tags, tag)


def _find(word: str, tag: Tag, text: str) -> Span | None:
    """In any case, since capitals may have become a class."""
    spellings = "|".join(map(re.escape, (html.escape(word, quote=False), html.escape(word), word)))
    pattern = re.compile(rf"(?<![A-Za-z0-9&])(?:{spellings})(?![A-Za-z0-9])", re.IGNORECASE)
    spans = [part.span for each in tag.walk() for part in each.texts if not part.is_comment]
    spans += [each.value_span for each in tag.attributes if each.name in SHOWN_ATTRIBUTES]
    return next((Span(*match.span()) for span in sorted(spans) if (match := pattern.search(text, *span))), None)


def _sure(node_id: str, word: str, schema: Schema) -> Schema:
    node = schema.path(node_id)[-1]
    doubts = tuple(each for each in node.doubts if each != word)
    return with_nodes(schema, {node_id: node.model_copy(update={"doubts": doubts})})
