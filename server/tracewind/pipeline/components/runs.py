"""Which part of the files each stretch of the changed HTML has come from."""

import html
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tracewind.align.alignment import marked_tags
from tracewind.align.markup import Tag, parse
from tracewind.align.matching import Pairs, pair
from tracewind.align.splices import Splice, in_order
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.pipeline.components.parts import MARKER, Code, Element, Group, Part
from tracewind.pipeline.components.values import Scope
from tracewind.pipeline.components.view import View

Partners = Mapping[Tag, Element]


@dataclass(frozen=True, eq=False)
class Bit:
    """A tag, some words, or a piece of the user's code."""

    source: str
    tag: Tag | None = None
    is_code: bool = False

    @property
    def words(self) -> str | None:
        return None if self.tag or self.is_code else html.unescape(self.source)


@dataclass(frozen=True)
class Run:
    part: Part | None  # None for what is new.
    bits: list[Bit]


def bits_in(tag: Tag, text: str) -> list[Bit]:
    return [
        bit
        for part in tag.content
        for bit in ([bit_of(part, text)] if isinstance(part, Tag) else _split(part.source, is_comment=part.is_comment))
    ]


def bit_of(tag: Tag, text: str) -> Bit:
    return Bit(tag.span.of(text), tag)


def runs_in(bits: Sequence[Bit], holder: Part, scope: Scope, partners: Partners) -> list[Run]:
    """Only a part that was written with the same names in reach can stand in the holder."""
    own = [each for each in _within_reach(holder) if isinstance(each, Code)]
    codes = own + [each for each in [*holder.lineage()][-1].walk() if isinstance(each, Code) and each not in own]
    markers = {bit.source for bit in bits if bit.is_code}

    def part_of(bit: Bit) -> Part | None:
        part: Part | None = partners.get(bit.tag) if bit.tag else None
        if bit.is_code and (part := next((each for each in codes if each.marker == bit.source), None)):
            codes.remove(part)
        while (
            part and (above := part.parent) and above is not holder and above.parent and not isinstance(above, Element)
        ):
            first = above.children[0]
            if (
                isinstance(above, Group)
                and isinstance(first, Code)
                and first.span == above.span
                and first.marker not in markers
            ):
                break  # The condition around it is to go.
            part = above
        return part if part and (part.scope is scope or part.parent is holder) else None

    parts, runs, start = [*map(part_of, bits)], [], 0
    while start < len(bits):
        end = len(parts) - parts[::-1].index(parts[start]) if parts[start] else start + 1
        runs.append(Run(parts[start], list(bits[start:end])))
        start = end
    return runs


def partners_after(view: View, splices: Sequence[Splice], text: str) -> Partners:
    """A tag that no splice replaces is the same one. The others are paired as in any alignment."""
    old, new = parse(view.text), parse(text)
    starts = {tag.span.start: tag for tag in new.walk() if tag.name}
    pairs: Pairs = {}
    for tag in list(old.walk())[1:]:
        start = tag.span.start
        if not any(span.start <= start < span.end for span, _ in splices):
            shift = sum(len(new) - (span.end - span.start) for span, new in in_order(splices) if span.end <= start)
            pairs |= {tag: starts[start + shift]} if start + shift in starts else {}
    names = {tag.get(REGION_ATTRIBUTE): tag for tag in marked_tags(new) if tag not in pairs.values()}
    for tag in marked_tags(old):
        if tag not in pairs and tag.get(REGION_ATTRIBUTE) in names:
            pairs[tag] = names.pop(tag.get(REGION_ATTRIBUTE))
    sections = [(tag, pairs[tag]) for tag in marked_tags(old) if tag in pairs]
    for first, second in sections:
        pairs |= _completed(first, second, pairs, set())
    settled = {each for tag in (*marked_tags(old), *marked_tags(new)) for each in tag.walk()}
    return as_partners(view, pairs | _completed(old, new, pairs, settled))


def as_partners(view: View, pairs: Pairs) -> Partners:
    elements = {part.shown.start: part for part in view.body.walk() if isinstance(part, Element)}
    return {new: elements[old.span.start] for old, new in pairs.items() if old.name and old.span.start in elements}


def _completed(old: Tag, new: Tag, known: Pairs, settled: set[Tag]) -> Pairs:
    pairs = dict(known) | {old: new}
    for tag in old.walk():
        if tag in pairs and any(child not in pairs and child not in settled for child in tag.children):
            taken = {*pairs.values()}
            found = pair(tag, pairs[tag], pairs, settled)
            pairs |= {ours: theirs for ours, theirs in found.items() if ours not in pairs and theirs not in taken}
    return pairs


def _within_reach(holder: Part) -> Iterator[Part]:
    for child in holder.children:
        yield child
        yield from () if isinstance(child, Element) else _within_reach(child)


def _split(source: str, *, is_comment: bool) -> list[Bit]:
    if is_comment:
        return [Bit(source, is_code=True)]
    edges = [0, *(edge for match in MARKER.finditer(source) for edge in match.span()), len(source)]
    stretches = (source[start:end] for start, end in pairwise(edges))
    return [Bit(each, is_code=bool(index % 2)) for index, each in enumerate(stretches) if each]
