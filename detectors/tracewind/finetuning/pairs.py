"""ScreenCoder's data engine: keep the good pairs of a folder of designs, once each, split by their source."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tracewind.browser.rendering import launched
from tracewind.check.likeness import CLEARLY_OTHER
from tracewind.core.errors import TracewindError
from tracewind.evaluation.folder import Folder, digest
from tracewind.finetuning.candidates import Candidate, candidates_of
from tracewind.finetuning.inputs import Input, inputs_in
from tracewind.finetuning.samples import SHARES, Sample, Split, write_samples

REPORT = "report.json"


@dataclass(frozen=True)
class Limits:
    likeness: float
    characters: int


@dataclass(frozen=True)
class Dropped:
    input: str
    section: str | None  # None for the whole input.
    reason: str
    detail: str


@dataclass
class Report:
    pairs: dict[Split, int] = field(default_factory=dict)
    same_as_draft: int = 0
    sources: dict[str, Split] = field(default_factory=dict)
    dropped: list[Dropped] = field(default_factory=list)

    @property
    def summary(self) -> str:
        kept = ", ".join(f"{count} {split}" for split, count in self.pairs.items())
        reasons = Counter(each.reason for each in self.dropped).most_common()
        dropped = ", ".join(f"{count} {reason}" for reason, count in reasons) or "none"
        return f"{sum(self.pairs.values())} pairs ({kept}); dropped: {dropped}"


def make_pairs(designs: Path, out: Path, limits: Limits, tell: Callable[[str], None]) -> Report:
    inputs = inputs_in(designs, out)
    with launched():  # Without a browser, every design would be dropped in turn.
        folder = Folder.claimed(out, "data pairs")
    earlier, report = folder.recall(REPORT, Report) or Report(), Report()
    inputs.sort(key=lambda each: each.source not in earlier.sources)  # So that a newcomer is the duplicate.
    samples = []
    for given, pair in _kept(_candidates(inputs, folder, report, tell), limits, report):
        samples.append(Sample(given.source, given.name, pair.page, pair.section, pair.images, pair.messages))
        report.same_as_draft += pair.is_draft
    report.sources = split_sources({each.source for each in samples}, earlier.sources)
    by_split = {split: [each for each in samples if report.sources[each.source] == split] for split in SHARES}
    report.pairs = {split: len(members) for split, members in by_split.items()}
    folder.write(REPORT, json.dumps(report, default=vars, indent=2).encode())
    for split, members in by_split.items():
        write_samples(folder, split, members)
    return report


def split_sources(sources: Iterable[str], earlier: Mapping[str, Split]) -> dict[str, Split]:
    """A source never changes its split, so what a model was trained on is never held out later."""
    splits = dict(earlier)
    for source in sorted(set(sources) - set(earlier), key=digest):
        counts = Counter(splits.values())
        needs = {
            split: (not counts[split], share * (len(splits) + 1) - counts[split]) for split, share in SHARES.items()
        }
        splits[source] = max(needs, key=needs.__getitem__)
    return splits


def _candidates(
    inputs: Sequence[Input], folder: Folder, report: Report, tell: Callable[[str], None]
) -> Iterator[tuple[Input, Candidate]]:
    """One bad design does not stop the others, and the next run tries it again."""
    for number, given in enumerate(inputs, 1):
        tell(f"{number} of {len(inputs)}: {given.name}")
        try:
            found, problem = candidates_of(given, folder), "It has no sections."
        except OSError:  # A full disk says nothing about the design.
            raise
        except Exception as error:
            found, problem = (), str(error) if isinstance(error, TracewindError) else f"A bug in Tracewind: {error!r}"
        if not found:
            report.dropped.append(Dropped(given.name, None, "not converted", problem))
        yield from ((given, each) for each in found)


def _kept(
    candidates: Iterable[tuple[Input, Candidate]], limits: Limits, report: Report
) -> Iterator[tuple[Input, Candidate]]:
    by_words = defaultdict[str, list[tuple[Input, Candidate]]](list)
    for given, pair in candidates:
        namesakes = by_words[pair.words.casefold()]
        if objection := next(_objections(pair, limits, namesakes), None):
            report.dropped.append(Dropped(given.name, pair.section, *objection))
        else:
            namesakes.append((given, pair))
            yield given, pair


def _objections(
    pair: Candidate, limits: Limits, namesakes: Iterable[tuple[Input, Candidate]]
) -> Iterator[tuple[str, str]]:
    if not pair.words:
        yield "without text", "it would teach the model to show the design's own pixels"
    if pair.characters > limits.characters:
        yield "too long", f"{pair.characters} characters, over {limits.characters}"
    if pair.flaws:
        yield "unclean", "; ".join(pair.flaws)
    if pair.likeness < limits.likeness:
        yield "unlike the design", f"likeness {pair.likeness:.3f}, under {limits.likeness:g}"
    for given, other in namesakes:
        if np.abs(np.subtract(pair.thumbnail, other.thumbnail)).max() <= CLEARLY_OTHER:
            yield "duplicate", f"of {other.section} in {given.name}"
