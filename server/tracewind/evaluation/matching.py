"""Pair the blocks of a generated page with the reference's, joining neighbours where that makes better pairs."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from tracewind.evaluation.blocks import Block

LEAST_GAIN = 0.05  # In mean cost, for which two neighbours are joined.
ALIKE = 0.5  # The similarity that a pair needs.
CONTEXT_WEIGHT = 0.1  # Of the two best neighbouring pairs, so that equal texts are paired in their order.

Costs = NDArray[np.float64]
Similarity = Callable[[str, str], float]


@dataclass(frozen=True)
class Pair:
    generated: Block
    reference: Block
    similarity: float


@dataclass(frozen=True)
class Matching:
    pairs: tuple[Pair, ...]
    extra: tuple[Block, ...]  # Only in the generated page.
    missing: tuple[Block, ...]  # Only in the reference.


def match(generated: Sequence[Block], reference: Sequence[Block]) -> Matching:
    if not generated or not reference:
        return Matching((), tuple(generated), tuple(reference))
    similarity, count = _remembering_similarity(), None
    while count != len(generated) + len(reference):
        count = len(generated) + len(reference)
        generated = _with_joins(generated, reference, similarity, np.asarray)
        reference = _with_joins(reference, generated, lambda ours, theirs: similarity(theirs, ours), np.transpose)
    costs = _costs(generated, reference, similarity)
    assigned = zip(*linear_sum_assignment(_with_context(costs)), strict=True)
    kept = {int(row): int(column) for row, column in assigned if -costs[row, column] >= ALIKE}
    return Matching(
        tuple(Pair(generated[row], reference[column], -float(costs[row, column])) for row, column in kept.items()),
        tuple(block for row, block in enumerate(generated) if row not in kept),
        tuple(block for column, block in enumerate(reference) if column not in kept.values()),
    )


def _remembering_similarity() -> Similarity:
    @cache
    def matcher(reference: str) -> SequenceMatcher[str]:  # It indexes its second text once.
        return SequenceMatcher(None, "", reference)

    @cache
    def similarity(generated: str, reference: str) -> float:
        matcher(reference).set_seq1(generated)
        return matcher(reference).ratio()

    return similarity


def _costs(rows: Sequence[Block], columns: Sequence[Block], similarity: Similarity) -> Costs:
    return -np.array([[similarity(row.text, column.text) for column in columns] for row in rows])


def _with_joins(
    blocks: Sequence[Block], others: Sequence[Block], similarity: Similarity, upright: Callable[[Costs], Costs]
) -> list[Block]:
    """`upright` puts the generated blocks in the rows, which decides between equally good assignments."""
    costs = _costs(blocks, others, similarity)
    before = _assigned_costs(upright(costs))
    texts, other_texts = (Counter(block.text for block in each) for each in (blocks, others))
    gains = {}
    for index in range(len(blocks) - 1):
        first, second = blocks[index : index + 2]
        joined = first.joined(second)
        new_texts = texts - Counter((first.text, second.text)) + Counter((joined.text,))
        # A join that must lose a perfect pair can never count, and on a good page that is nearly every one.
        if (new_texts & other_texts).total() >= before[-1.0]:
            rows = np.vstack([costs[:index], _costs([joined], others, similarity), costs[index + 2 :]])
            gains[index] = _gain(before, _assigned_costs(upright(rows)))
    chosen: set[int] = set()
    for index in sorted(gains, key=lambda index: -gains[index]):
        if gains[index] > LEAST_GAIN and chosen.isdisjoint((index - 1, index + 1)):
            chosen.add(index)
    return [
        block.joined(blocks[index + 1]) if index in chosen else block
        for index, block in enumerate(blocks)
        if index - 1 not in chosen
    ]


def _assigned_costs(costs: Costs) -> Counter[float]:
    return Counter(costs[linear_sum_assignment(costs)].tolist())


def _gain(before: Counter[float], after: Counter[float]) -> float:
    old, new = [*(before - after).elements()], [*(after - before).elements()]
    return fmean(old) - fmean(new) if old and new and min(old) > min(new) else 0


def _with_context(costs: Costs) -> Costs:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(costs, 1), (3, 3)).reshape(*costs.shape, 9)
    lowest = np.sort(np.delete(windows, 4, axis=2), axis=2)[..., :2].sum(axis=2)
    return np.where(costs < -ALIKE, costs + CONTEXT_WEIGHT * lowest, costs)
