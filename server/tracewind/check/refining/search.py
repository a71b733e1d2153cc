"""Try remedies fault by fault, from the top of the page, and keep each that measures better."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Protocol

from tracewind.check.refining.faults import Fault, Faults
from tracewind.core.progress import Progress
from tracewind.core.schema import Schema

MOST_TRIALS = 150  # For each pass. Not a time, so that the same input gives the same page.
LEAST_GAIN = 0.5  # In the faults' cost: about one edge that was 5 px off.
CLASS_COST = 0.7  # So a further class must mend more than a changed one.


@dataclass(frozen=True)
class Trial:
    schema: Schema
    faults: Faults
    clutter: int  # Of its code, in classes.


class Bench(Protocol):
    def tried(self, schemas: Sequence[Schema]) -> list[Trial]:
        """Without those whose code would be worse to read."""

    def suits_a_phone(self, schema: Schema) -> bool: ...


def refined(schema: Schema, bench: Bench, progress: Progress) -> tuple[Schema, int]:
    """With the count of its changes."""
    [first] = bench.tried([schema])
    evened, early = _mended(first, lambda faults: faults.steps, bench, progress)
    placed, late = _mended(evened, lambda faults: faults.places, bench, progress)
    if _total(placed.faults.places) < _total(first.faults.places):
        return placed.schema, early + late
    return schema, 0


def _mended(best: Trial, view: Callable[[Faults], list[Fault]], bench: Bench, progress: Progress) -> tuple[Trial, int]:
    def cost(trial: Trial) -> float:
        return _total(view(trial.faults)) + CLASS_COST * trial.clutter

    seen: set[Hashable] = set()
    trials = changes = 0
    while trials < MOST_TRIALS:
        progress.check()
        fault = next((each for each in view(best.faults) if each.remedies and each.key not in seen), None)
        if not fault:
            break
        remedies = [each for each in fault.remedies if each.key not in seen]
        seen |= {fault.key, *(each.key for each in remedies)}
        trials += len(remedies)
        winner = min(bench.tried([each.applied(best.schema) for each in remedies]), key=cost, default=best)
        if cost(winner) < cost(best) - LEAST_GAIN and bench.suits_a_phone(winner.schema):
            best, changes = winner, changes + 1
    return best, changes


def _total(faults: Sequence[Fault]) -> float:
    return sum(fault.cost for fault in faults)
