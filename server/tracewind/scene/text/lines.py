"""From what the OCR read to lines of styled text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from tracewind.core.colour import Colour
from tracewind.core.geometry import Box, hull
from tracewind.core.progress import Progress
from tracewind.core.scene import Lettering, Span
from tracewind.core.schema import Marker
from tracewind.scene.text.faces import Phrase, vote
from tracewind.scene.text.fonts import font, is_wide
from tracewind.scene.text.ink import Word
from tracewind.scene.text.phrases import split_runs, split_sizes, without_icons
from tracewind.scene.text.spelling import respelt
from tracewind.scene.text.styles import fit_colours, fit_letterings

WIDE_SCRIPT = 8  # Square characters in longer words, from which a page counts as Chinese or Japanese.
TRUE_FONT = 0.91  # Likeness.
WORD_GAP = 0.55  # Em: two pieces this close on one baseline are one line that the OCR cut.


@dataclass(frozen=True, eq=False)
class Line:
    spans: tuple[Span, ...]
    words: tuple[Word, ...]
    baseline: float
    likeness: float
    marker: Marker | None = None
    number: int = 1

    @cached_property
    def ink(self) -> Box:
        return hull(word.box for word in self.words)

    @cached_property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @cached_property
    def lettering(self) -> Lettering:
        return main_look(self.spans)[0]

    @property
    def left(self) -> float:
        """Where the pen started."""
        lettering = self.spans[0].lettering
        return self.ink.left - font(lettering.face).bearings(self.text)[0] * lettering.size

    @property
    def right(self) -> float:
        lettering = self.spans[-1].lettering
        return self.ink.right + (font(lettering.face).bearings(self.text)[1] + lettering.tracking) * lettering.size


def main_look(spans: Sequence[Span]) -> tuple[Lettering, Colour]:
    letterings: Counter[Lettering] = Counter()
    colours: Counter[Colour] = Counter()
    for span in spans:
        letterings[span.lettering] += len(span.text)
        colours[span.colour] += len(span.text)
    return letterings.most_common(1)[0][0], colours.most_common(1)[0][0]


def width(text: str, lettering: Lettering) -> float:
    """As a browser will set it."""
    return (font(lettering.face).width(text) + lettering.tracking * len(text)) * lettering.size


def joined(spans: Sequence[Span]) -> tuple[Span, ...]:
    """Spans that a space or a line's end parted, with the space back and equal neighbours made one."""
    result = [spans[0]]
    for span in spans[1:]:
        last = result[-1]
        unspaced = is_wide(last.text[-1]) and is_wide(span.text[0])
        hyphenated = last.text[-1] == "-" and last.text[-2:-1].isalpha()
        text = last.text + ("" if unspaced or hyphenated else " ")
        if replace(last, text=span.text) == span:
            result[-1] = replace(last, text=text + span.text)
        else:
            result[-1:] = replace(last, text=text), span
    return tuple(result)


def fit_lines(
    found: Sequence[Phrase], progress: Progress, family: str | None, known: Sequence[Lettering], *, lossy: bool
) -> list[Line]:
    families = [family] if family else list(dict.fromkeys(each.face.family for each in known)) or vote(found, progress)
    words = [sample.word.text for phrase in found for sample in phrase.samples]
    wide_script = sum(sum(map(is_wide, word)) for word in words if len(word) > 2) >= WIDE_SCRIPT

    lines = []
    for phrase in found:
        progress.check()
        if legible := without_icons(phrase, families, wide_script=wide_script):
            lines += split_sizes(legible, families)
    runs = [split_runs(line, families) for line in respelt(_mended(lines, families), families)]
    letterings = fit_letterings([run for line in runs for run in line], families, known)
    colours = fit_colours(letterings, lossy=lossy)
    return [_line(line, letterings, colours) for line in runs]


def stand_ins(lines: Sequence[Line]) -> tuple[str, ...]:
    """The families whose lines are mostly unlike their ink."""
    likeness: dict[str, list[float]] = {}
    for line in lines:
        if not (line.words[0].on_picture or is_wide(line.text[0])):
            likeness.setdefault(line.lettering.face.family, []).extend([line.likeness] * len(line.words))
    return tuple(family for family, values in likeness.items() if median(values) < TRUE_FONT)


def _mended(phrases: list[Phrase], families: Sequence[str]) -> list[Phrase]:
    """Join the pieces of a line that the OCR cut, and drop what it read twice."""
    result: list[Phrase] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.left):
        for index, other in enumerate(result):
            if other.box.bottom < phrase.box.top or phrase.box.bottom < other.box.top:
                continue
            if other.box.overlap_y(phrase.box) < 0.5 * min(other.box.height, phrase.box.height):
                continue
            fit = other.best_fit(families)
            gap = phrase.box.left - other.box.right
            alike = 0.85 < phrase.best_fit(families).size / fit.size < 1.18
            if gap < -0.5 * fit.size or (alike and gap < (WORD_GAP + 2 * fit.tracking) * fit.size):
                new = [each for each in phrase.samples if each.word.box.right > other.box.right + 1]
                kept = [each for each in other.samples if not new or each.word.box.left < new[0].word.box.left - 1]
                result[index] = Phrase([*kept, *new])
                break
        else:
            result.append(phrase)
    return sorted(result, key=lambda phrase: (phrase.box.top, phrase.box.left))


def _line(runs: list[Phrase], letterings: dict[Phrase, Lettering], colours: dict[Phrase, Colour]) -> Line:
    longest = max(runs, key=lambda run: len(run.text))
    fit = longest.fit(letterings[longest].face)
    spans = []
    for run in runs:
        lettering, main = letterings[run], letterings[longest]
        if lettering.face.is_like(main.face):
            lettering = main  # A run differs in colour or clearly in weight; the rest is noise.
        first = run.samples[0].word
        spans.append(Span(run.text, replace(main, face=lettering.face), colours[run], first.underline, first.strike))
    words = tuple(sample.word for run in runs for sample in run.samples)
    # No font of ours can vouch for square characters, so the OCR's own confidence must.
    likeness = TRUE_FONT * median(word.confidence for word in words) if longest.foreign else fit.likeness
    return Line(joined(spans), words, median(match.baseline for match in longest.matches(fit)), likeness)
