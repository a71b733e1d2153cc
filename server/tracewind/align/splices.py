"""Change a source by replacing stretches of it, laid out as the file is."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from tracewind.align.markup import Tag, parse
from tracewind.align.tokens import Span
from tracewind.core.tags import INDENT

# The only line ends of HTML and of the protocol. Python also splits at U+2028 and form feed.
LINE_END = re.compile(r"\r\n|\r|\n")
LEADING_SPACE = re.compile(r"^[ \t]*(?=<)", re.MULTILINE)
REST_OF_LINE = re.compile(r"[ \t]*(\r\n|\r|\n|\Z)")
PIECE = re.compile(r"[^>\n]*[>\n]|[^>\n]+")
# A section cannot stand in these.
NO_ROOM = {
    "a", "b", "button", "code", "dl", "em", "h1", "h2", "h3", "h4", "h5", "h6", "i", "label", "ol", "p", "picture",
    "pre", "script", "select", "small", "span", "strong", "style", "svg", "textarea", "ul",
}  # fmt: skip
TABLE_PARTS = {"table", "thead", "tbody", "tfoot", "tr"}


class Splice(NamedTuple):
    span: Span
    text: str


def spliced(text: str, splices: Iterable[Splice]) -> str:
    for span, new in reversed(in_order(splices)):
        text = text[: span.start] + new + text[span.end :]
    return text


def in_order(splices: Iterable[Splice]) -> list[Splice]:
    return sorted(splices, key=lambda splice: splice.span)


def line_end_of(text: str) -> str:
    found = LINE_END.search(text)
    return found[0] if found else "\n"


def replacing(text: str, span: Span, lines: Sequence[str]) -> Splice:
    """`lines` are as our printer gives them. Markup that differs only in its formatting stays as the user has it."""
    if _signatures(parse(span.of(text))) == _signatures(parse("\n".join(lines))):
        return Splice(span, span.of(text))
    indent = indent_before(text, span.start)
    if not lines and indent is not None and (rest := REST_OF_LINE.match(text, span.end)):
        return Splice(Span(span.start - len(indent), rest.end()), "")
    return Splice(span, laid_out(lines, text, indent))


def laid_out(lines: Sequence[str], text: str, indent: str | None) -> str:
    """For a place that has this indentation already, or for the middle of a line if that is None."""
    if indent is None:
        return "".join(line.lstrip(" ") for line in lines)
    unit = _indent_unit(text)
    nested = (unit * ((len(line) - len(line.lstrip(" "))) // len(INDENT)) + line.lstrip(" ") for line in lines)
    return f"{line_end_of(text)}{indent}".join(nested)


def inserting(text: str, offset: int, lines: Sequence[str]) -> Splice:
    """On lines of their own, unless the offset is amid other markup."""
    end, before = line_end_of(text), indent_before(text, offset)
    rest = REST_OF_LINE.match(text, offset)
    if before is None and not rest:
        return Splice(Span(offset, offset), laid_out(lines, text, None))
    indent = child_indent(text, offset)
    markup = indent + laid_out(lines, text, indent)
    if before is None:
        return Splice(Span(offset, offset), end + markup)
    start = offset - len(before)
    return Splice(Span(start, offset), markup) if rest else Splice(Span(start, start), markup + end)


def room_near(text: str, offset: int, sections: Sequence[Span]) -> int:
    """The nearest place where a section may stand: not in a tag, a comment, prose or another section."""
    root = parse(text)
    if body := root.find("body"):
        offset = min(max(offset, body.opening.end), body.closing.start)
    around = _parent_at(root, offset)
    for tag in reversed(list(around.lineage())[:-1]):
        in_content = tag.opening.end <= offset <= tag.closing.start
        if tag.span in sections and offset - tag.span.start < tag.span.end - offset:
            return tag.span.start
        if tag.span in sections or tag.name in NO_ROOM or not in_content:
            return tag.span.end
    if around.name in TABLE_PARTS:
        return next((tag for tag in around.lineage() if tag.name == "table"), around).span.end
    inside = next((part for part in around.texts if part.span.start < offset < part.span.end), None)
    if inside and text[inside.span.start : offset].strip() and text[offset : inside.span.end].strip():
        return inside.span.start + len(inside.source.rstrip())
    return offset


def carried(offset: int, old: str, new: str) -> int:
    """Where a place in the old text is in the new."""
    if old[:offset] == new[:offset]:
        return offset
    before, after = PIECE.findall(old), PIECE.findall(new)
    old_starts, new_starts = ([0, *accumulate(map(len, pieces))] for pieces in (before, after))
    for kind, first, last, new_first, new_last in SequenceMatcher(None, before, after).get_opcodes():
        if offset <= old_starts[last]:
            return new_starts[new_first] + offset - old_starts[first] if kind == "equal" else new_starts[new_last]
    return len(new)


def _signatures(root: Tag) -> tuple[int, list[str]]:
    return root.signature, [tag.get("src") for tag in root.walk()]


def _parent_at(root: Tag, offset: int) -> Tag:
    child = next((tag for tag in root.children if tag.span.start < offset < tag.span.end), None)
    return _parent_at(child, offset) if child else root


def indent_before(text: str, offset: int) -> str | None:
    """None if something else stands before the offset on its line."""
    start = max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1
    lead = text[start:offset] if start else text[:offset].removeprefix("\ufeff")
    return None if lead.strip(" \t") else lead


def child_indent(text: str, offset: int) -> str:
    parent = _parent_at(parse(text), offset)
    indents = (indent_before(text, child.span.start) for child in parent.children)
    if (known := next((indent for indent in indents if indent is not None), None)) is not None:
        return known
    return (indent_before(text, parent.span.start) or "") + _indent_unit(text) if parent.parent else ""


def _indent_unit(text: str) -> str:
    indents = LEADING_SPACE.findall(text)
    steps = Counter(later[len(earlier) :] for earlier, later in pairwise(indents) if len(later) > len(earlier))
    return max(steps, key=lambda step: steps[step], default=INDENT)
