"""What the parts of a run share: its designs, their baselines, and what has been measured."""

import itertools
import statistics
import tempfile
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path

from baseline import baseline_seconds
from designs import SHAPES, changed_row, draw_design

SUFFIXES = {"html": ".html", "react": ".tsx", "vue": ".vue"}
SMALL = ("component", "usual")  # The others take so long that one round is exact enough.


class FailedError(Exception):
    """Tracewind did not do what was to be timed."""


@dataclass(frozen=True)
class Case:
    """A design in a folder of its own, and the page that is made from it."""

    name: str
    design: Path
    page: Path

    def changed_section(self, sections: Sequence[tuple[str, Sequence[float]]]) -> str:
        """Of these names with their boxes, the section that a revision changes."""
        return next(name for name, box in sections if box[1] <= changed_row(self.name) < box[3])


@dataclass
class Bench:
    folder: Path
    rounds: int
    seed: int
    # It draws and runs the baseline. A child's peak memory starts at its parent's, so this process must stay small.
    helper: Executor
    seconds: dict[tuple[str, str], dict[str, float]] = field(default_factory=dict)  # By table and row, then design.
    megabytes: dict[tuple[str, str], dict[str, float]] = field(default_factory=dict)
    baselines: dict[str, float] = field(default_factory=dict)
    _revisions: itertools.count = field(default_factory=lambda: itertools.count(1))

    def case(self, name: str, stack: str = "html", variant: int = 0) -> Case:
        """Variant 0 is the one whose baseline is taken."""
        folder = Path(tempfile.mkdtemp(prefix=name, dir=self.folder))
        design = self.helper.submit(draw_design, name, folder / "design.png", self.seed + variant).result()
        if not variant and name not in self.baselines:
            timing = self.helper.submit(baseline_seconds, design, SHAPES[name].scale, self.rounds_for(name))
            self.baselines[name] = timing.result()
        return Case(name, design, folder / f"Design{SUFFIXES[stack]}")

    def revised(self, case: Case) -> Path:
        """A new export, in which one heading has changed."""
        revision = next(self._revisions)
        path = case.design.with_stem(f"design-{revision}")
        return self.helper.submit(draw_design, case.name, path, self.seed, revision).result()

    def rounds_for(self, name: str) -> int:
        return self.rounds if name in SMALL else 1

    def note(self, table: str, row: str, name: str, times: Sequence[float]) -> None:
        self.seconds.setdefault((table, row), {})[name] = statistics.median(times)

    def note_memory(self, table: str, row: str, name: str, megabytes: float) -> None:
        self.megabytes.setdefault((table, row), {})[name] = megabytes
