"""Cut lists apart and put them together."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

Item = TypeVar("Item")
Alike = TypeVar("Alike", bound=Hashable)


def split(items: Sequence[Item], breaks: Sequence[bool]) -> list[list[Item]]:
    """`breaks` says for each pair of neighbours whether to cut between them."""
    edges = [0, *(index + 1 for index, cut in enumerate(breaks) if cut), len(items)]
    return [list(items[start:end]) for start, end in pairwise(edges)]


def flatten(parts: Sequence[Sequence[Item]]) -> list[Item]:
    return [item for part in parts for item in part]


def commonest(items: Iterable[Alike]) -> Alike:
    """The first of them, where there is a tie."""
    return Counter(items).most_common(1)[0][0]
