"""What the user wrote passes the sanitiser, as long as the model only copied it.

A mark stands in for each such piece until the markup is printed. Then the user's own characters take its place.
"""

import re
import secrets
from collections.abc import Sequence

from tracewind.align.markup import Tag, Text, parse
from tracewind.align.splices import Splice, indent_before, spliced
from tracewind.align.tokens import Attribute, Span
from tracewind.claude.allowed import ACTIVE_TAGS
from tracewind.core.page import REGION_ATTRIBUTE, Element

EXPRESSION = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<\?.*?\?>|<%.*?%>", re.DOTALL)
SPACE_COUNTS = re.compile(r"<(pre|textarea|script)\b", re.IGNORECASE)
LONGEST_QUOTE = 60  # Characters.


class Own:
    def __init__(self, text: str, tags: Sequence[Tag]) -> None:
        self._text = text
        self._tags = [each for tag in tags for each in tag.walk()]
        self._mark = f"kept{secrets.token_hex(8)}n"  # No reply can forge it.
        self._spans: list[Span] = []
        self.classes = {name for tag in self._tags for name in tag.get("class").split()}
        self._subtrees = {tag.signature: tag for tag in self._tags if not tag.attribute(REGION_ATTRIBUTE)}
        self._attributes = {
            (each.name, each.value): each.span for tag in self._tags for each in tag.attributes if _is_kept(each)
        }
        self._snippets = {_plain(span.of(text)): span for tag in self._tags for span in _snippets(tag)}

    def has_tag(self, name: str) -> bool:
        return any(tag.name == name for tag in self._tags)

    def element(self, tag: Tag) -> Element | None:
        """For one that the model left as it was, so that it keeps its formatting too."""
        if not (known := self._subtrees.get(tag.signature)):
            return None
        return Element(known.name, tuple(known.get("class").split()), ((self._marked(known.span), "element"),))

    def attribute(self, attribute: Attribute | None) -> tuple[str, str] | None:
        span = attribute and self._attributes.get((attribute.name, attribute.value))
        return (self._marked(span), "") if span else None

    def lines(self, text: Text) -> list[Element | str]:
        """For a comment, or for template statements that stand alone between tags."""
        pieces = [text.source] if text.is_comment else EXPRESSION.findall(text.source)
        spans = [span for piece in pieces if (span := self._snippets.get(_plain(piece)))]
        if text.is_comment and spans and indent_before(self._text, spans[0].start) is None:
            return [self._marked(spans[0])]
        if not text.is_comment and (EXPRESSION.sub("", text.source).strip() or "\n" not in text.source):
            return []
        return [Element("div", attributes=((self._marked(span), "element"),)) for span in spans]

    def expressions_in(self, source: str) -> str:
        def kept(match: re.Match[str]) -> str:
            span = self._snippets.get(_plain(match[0]))
            return self._marked(span) if span else match[0]

        return EXPRESSION.sub(kept, source)

    def restored(self, markup: str, indent: str) -> str:
        """`indent` is that of the markup's first line."""
        marks = rf'<([^\s<>]+) {self._mark}(\d+)x="element"[^>]*>(?:</\1>)?|{self._mark}(\d+)x(?:="")?'

        def original(match: re.Match[str]) -> str:
            span = self._spans[int(match[2] or match[3])]
            source, old = span.of(self._text), indent_before(self._text, span.start)
            new = indent_before(indent + markup, len(indent) + match.start())
            if old is None or new is None or SPACE_COUNTS.search(source):
                return source
            return source.replace(f"\n{old}", f"\n{new}")

        return self._respelt(re.sub(marks, original, markup))

    def _respelt(self, markup: str) -> str:
        """An opening tag that says the same as before is written as before, so that it stays out of the diff."""
        spellings = {_meaning(tag): tag.opening.of(self._text) for tag in self._tags}
        known = {tag.opening.of(self._text) for tag in self._tags}
        printed = (tag for tag in parse(markup).walk() if tag.opening.of(markup) not in known)
        same = ((tag.opening, spellings.get(_meaning(tag))) for tag in printed)
        return spliced(markup, (Splice(span, spelling) for span, spelling in same if spelling))

    def missing_from(self, markup: str, generated: Tag) -> list[str]:
        """The user's pieces that the new markup lacks. `generated` is their section as Tracewind wrote it."""
        ours = {(each.name, each.value) for tag in generated.walk() for each in tag.attributes}
        spans = [span for key, span in self._attributes.items() if key not in ours]
        spans += [*self._snippets.values(), *(tag.span for tag in self._tags if tag.name in ACTIVE_TAGS)]
        plain = _plain(markup)
        return [piece[:LONGEST_QUOTE] for span in sorted(spans) if (piece := _plain(span.of(self._text))) not in plain]

    def _marked(self, span: Span) -> str:
        self._spans.append(span)
        return f"{self._mark}{len(self._spans) - 1}x"


def _meaning(tag: Tag) -> object:
    return tag.name, tag.settings, tag.get(REGION_ATTRIBUTE)


def _is_kept(attribute: Attribute) -> bool:
    return bool(EXPRESSION.search(attribute.value)) if attribute.name == "class" else attribute.name != REGION_ATTRIBUTE


def _snippets(tag: Tag) -> list[Span]:
    """Its own comments and template expressions."""
    comments = [text.span for text in tag.texts if text.is_comment]
    found = ((text, match) for text in tag.texts if not text.is_comment for match in EXPRESSION.finditer(text.source))
    return comments + [Span(*(text.span.start + end for end in match.span())) for text, match in found]


def _plain(source: str) -> str:
    return " ".join(source.split())


NOTHING_OWN = Own("", ())
