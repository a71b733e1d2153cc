"""Find each text of the desktop design among the phone design's words."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tracewind.core.colour import Colour
from tracewind.core.schema import Node, Schema
from tracewind.schema.pairing.words import Word, key_of

ALIKE = 0.72  # The share of letter pairs that two readings of one text have in common.
OTHER_LENGTH = 0.2  # The share by which their lengths may differ.
OTHER_COLOUR = 35  # Colour distance. Words in so different a colour stand on another ground.
PART_OF_A_TEXT = 0.8  # What a match is worth for each end of it that is not a text's end.
SHORTEST_PART = 12  # Characters. Fewer are found in the middle of a paragraph by chance.
WORD_GAP, LINE_GAP = 1.5, 2.3  # Em, within one text.
MOST_PLACES = 12  # That are weighed for one text.


class Match(NamedTuple):
    text: int  # Its number among the desktop's.
    start: int
    end: int
    worth: float


def match_texts(nodes: Sequence[Node], schema: Schema, words: Sequence[Word]) -> dict[str, Sequence[Word]]:
    """By node id. Order decides between equal texts, and what has moved takes the nearest place that is left."""
    finder, options = _Finder(words), list[Match]()
    for number, node in enumerate(nodes):
        colour = Colour.from_hex(schema.colours[node.main_run.colour])
        places = [
            each for each in finder.places(number, key_of(node.text)) if _has(colour, words[each.start : each.end])
        ]
        expected = len(words) * number / len(nodes)
        options += sorted(places, key=lambda each: abs(each.start - expected))[:MOST_PLACES]
    chosen = {each.text: each for each in _best_in_order(options)}
    in_order = sorted(chosen.values())
    taken = {index for each in in_order for index in range(each.start, each.end)}

    def detour(match: Match) -> int:
        return abs(match.start - next((each.end for each in reversed(in_order) if each.text < match.text), 0))

    left = [each for each in options if each.text not in chosen]
    for match in sorted(left, key=lambda each: (-round(each.worth), detour(each))):
        if match.text not in chosen and taken.isdisjoint(range(match.start, match.end)):
            chosen[match.text] = match
            taken.update(range(match.start, match.end))
    return {nodes[number].id: words[match.start : match.end] for number, match in sorted(chosen.items())}


class _Finder:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words
        self._letters = "".join(word.key for word in words)
        self._offsets = list(accumulate((len(word.key) for word in words), initial=0))
        parted = (index for index, (one, other) in enumerate(pairwise(words), 1) if one.text is not other.text)
        self._bounds = {0, *parted, len(words)}

    def places(self, number: int, key: str) -> Iterator[Match]:
        pairs = _letter_pairs(key)
        for start, word in enumerate(self._words):
            if start in self._bounds or key.startswith(word.key):
                options = [Match(number, start, end, self._worth(start, end, pairs)) for end in self._ends(start, key)]
                if (best := max(options, key=lambda each: each.worth, default=None)) and best.worth:
                    yield best

    def _ends(self, start: int, key: str) -> list[int]:
        wanted, slack = self._offsets[start] + len(key), OTHER_LENGTH * len(key) + 1
        near = range(
            max(bisect_left(self._offsets, wanted - slack), start + 1), bisect_left(self._offsets, wanted + slack + 0.5)
        )
        return [end for end in near if end in self._bounds or abs(self._offsets[end] - wanted) <= 1]

    def _worth(self, start: int, end: int, pairs: Counter[str]) -> float:
        words, letters = self._words[start:end], self._letters[self._offsets[start] : self._offsets[end]]
        loose_ends = (start not in self._bounds) + (end not in self._bounds)
        if loose_ends == 2 and len(letters) < SHORTEST_PART and words[0].text.pitch:
            return 0
        if not all(_follows(*pair) for pair in pairwise(words)):
            return 0
        theirs = _letter_pairs(letters)
        likeness = 2 * (pairs & theirs).total() / (pairs.total() + theirs.total())
        return likeness**2 * pairs.total() * PART_OF_A_TEXT**loose_ends if likeness >= ALIKE else 0


def _letter_pairs(key: str) -> Counter[str]:
    return Counter(map("".join, pairwise(f" {key} ")))


def _follows(before: Word, after: Word) -> bool:
    if before.text is after.text:
        return True
    size, down = before.text.lettering.size, after.baseline - before.baseline
    if abs(down) < size / 2:
        return -size < after.left - before.right < WORD_GAP * size
    return 0 < down < LINE_GAP * size and after.text.box(0).overlap_x(before.text.box(0)) > 0


def _has(colour: Colour, words: Sequence[Word]) -> bool:
    return any(
        span.colour.distance(colour) < OTHER_COLOUR for word in (words[0], words[-1]) for span in word.text.spans
    )


def _best_in_order(options: Sequence[Match]) -> list[Match]:
    """The matches of the greatest worth that are in the same order in both designs."""
    totals: list[tuple[float, int]] = []  # Of the best chain that ends with each option, and the option before it.
    for match in options:
        earlier = (
            (total, index)
            for index, (other, (total, _)) in enumerate(zip(options, totals, strict=False))
            if other.end <= match.start and other.text < match.text
        )
        total, before = max(earlier, default=(0, -1))
        totals.append((total + match.worth, before))
    chain, last = [], max(range(len(totals)), key=lambda index: totals[index][0], default=-1)
    while last >= 0:
        chain.append(options[last])
        last = totals[last][1]
    return chain
