"""Cut what the OCR took for a line into true lines and their runs, and drop the icons that it read as letters."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from tracewind.core.sequences import split
from tracewind.scene.text.faces import Fit, Phrase, letters
from tracewind.scene.text.fonts import font, is_wide
from tracewind.scene.text.ink import InkLine
from tracewind.scene.text.match import Sample

COLUMN_GAP = 0.72  # Em, beyond the gap between letters: wider than any space.
SIZE_JUMP = 1.3  # Between two words that cannot share a line box.
LEGIBLE = 0.62  # Likeness below which the letters that were read are not what the design shows.
LEGIBLE_IF_SURE = 0.35  # For words that the OCR was sure of, set in a font unlike any of ours.
SURE = 0.95
SHORT = 2  # Characters. A word this short may be an icon.
SHORT_LIKENESS = 0.82
LONE_LIKENESS = 0.88
SMALLEST_TEXT = 6.5  # CSS pixels.
DARKNESS_JUMP = 0.2  # Logarithm: one word has this much more ink than the last when it is bolder or darker.
HUE_JUMP = 0.22  # Between tints whose strongest channel is 1.
CODE_SPACE = 0.5  # Em: only a font of fixed pitch has a space this wide.
BEARINGS = 0.3  # Em that the letters beside a space may add to it.
ONE_LETTER_WORDS = ("A", "I", "a")  # Too few strokes for a likeness to go by.
SEPARATORS = ("·", "•", "|", "/")
SIGNS = "$€£¥%&+#@©®™*?!.,:;()\"'“”\u2018\u2019-\u2013—/"


def split_columns(line: InkLine) -> list[Phrase]:
    """Menu entries and table cells that lie close together are found as one line."""
    samples = [Sample(word) for word in line.words]
    size = Phrase(samples).rough.size
    gaps = [after.box.left - before.box.right for before, after in pairwise(line.words)]
    widest = COLUMN_GAP * size + 1.5 * line.letter_gap
    parted = [before.text in SEPARATORS or after.text in SEPARATORS for before, after in pairwise(line.words)]
    if (
        len(gaps) >= 4 and not any(parted) and max(gaps) < min(1.35 * median(gaps), 1.3 * size)
    ):  # Justified, or of fixed pitch.
        widest = math.inf
    return _cut(samples, [gap > widest * (0.75 if mark else 1) for gap, mark in zip(gaps, parted, strict=True)])


def without_icons(phrase: Phrase, families: Sequence[str], *, wide_script: bool) -> Phrase | None:
    """`wide_script` says that the page is in Chinese or Japanese, where one square character can be a word."""
    samples = list(phrase.samples)
    for end in (0, -1):
        while len(samples) > 1 and len(samples[end].word.text) <= SHORT:
            rest = Phrase(samples[1:] if end == 0 else samples[:-1])
            if _belongs(samples[end], rest, families, wide_script=wide_script):
                break
            samples.pop(end)
    phrase = phrase if len(samples) == len(phrase.samples) else Phrase(samples)
    return phrase if _legible(phrase, families, wide_script=wide_script) else None


def split_sizes(phrase: Phrase, families: Sequence[str]) -> list[Phrase]:
    fit = phrase.best_fit(families)
    sizes = [sample.match(fit.face, fit.tracking) for sample in phrase.samples]
    return _cut(
        phrase.samples,
        [
            min(first.likeness, second.likeness) > LEGIBLE
            and min(letters(before.word.text), letters(after.word.text)) > 1
            and not 1 / SIZE_JUMP < first.size / second.size < SIZE_JUMP
            for (before, first), (after, second) in pairwise(zip(phrase.samples, sizes, strict=True))
        ],
    )


def split_runs(phrase: Phrase, families: Sequence[str]) -> list[Phrase]:
    """Cut where colour, weight or underline changes."""
    fit = phrase.best_fit(families)
    breaks = []
    run = [phrase.samples[0]]
    for sample in phrase.samples[1:]:
        breaks.append(_stands_out(sample, run, fit, foreign=phrase.foreign))
        run = [sample] if breaks[-1] else [*run, sample]
    return _cut(phrase.samples, breaks) if any(breaks) else [phrase]


def _cut(samples: Sequence[Sample], breaks: Sequence[bool]) -> list[Phrase]:
    return [Phrase(part) for part in split(samples, breaks)]


def _stands_out(sample: Sample, run: list[Sample], fit: Fit, *, foreign: bool) -> bool:
    def darkness(each: Sample) -> float:
        match = each.match(fit.face, fit.tracking)
        return math.log(max(match.contrast, 1)) + match.boldness

    spelt = [each for each in run if letters(each.word.text)]
    if not spelt or not letters(sample.word.text):
        return bool(spelt) and run[-1].word.underline and not sample.word.underline and sample.word.text in SEPARATORS
    if (sample.word.underline, sample.word.strike) != (run[-1].word.underline, run[-1].word.strike):
        return True
    least = min(letters(sample.word.text), sum(letters(each.word.text) for each in spelt))
    doubt = (1 + 1 / least**2) * (1 + sample.word.on_picture)
    tint = np.median([each.word.tint for each in spelt], axis=0)
    if np.abs(sample.word.tint - tint).max() * min(sample.peak / 100, 1) > HUE_JUMP * doubt:
        return True
    return not foreign and abs(darkness(sample) - median(map(darkness, spelt))) > DARKNESS_JUMP * doubt


def _belongs(sample: Sample, rest: Phrase, families: Sequence[str], *, wide_script: bool) -> bool:
    """Whether a short word at a line's end is of a piece with the rest."""
    word, alone = sample.word, Phrase([sample])
    if alone.foreign:
        return wide_script and all(map(is_wide, word.text)) and word.confidence > 0.9
    fit = rest.best_fit(families)
    space = font(fit.face).width(" ")
    is_code = space > CODE_SPACE and word.text.isascii() and word.confidence > SURE
    if not (is_code or all(character.isalnum() or character in SIGNS for character in word.text)):
        return False
    neighbour = min(rest.samples, key=lambda each: abs(each.word.box.centre_x - word.box.centre_x))
    same_ink = bool(np.abs(word.tint - neighbour.word.tint).max() < HUE_JUMP)
    close = -word.box.overlap_x(neighbour.word.box) < (space + BEARINGS + 2 * fit.tracking) * fit.size
    if not letters(word.text):
        return word.box.height < 1.1 * fit.size and close and (same_ink or is_code or word.text == "*")
    own = alone.best_fit(families)
    baseline = median(match.baseline for match in rest.matches(fit))
    on_line = abs(alone.matches(own)[0].baseline - baseline) < max(0.1 * fit.size, 1.2)
    if word.text in ONE_LETTER_WORDS and word.confidence > SURE and on_line and same_ink and close:
        return word.box.height < fit.size
    if abs(math.log(own.size / fit.size)) < 0.15 and on_line and same_ink and close:
        return own.likeness > (LEGIBLE if word.confidence > SURE else SHORT_LIKENESS) or rest.foreign
    return on_line and own.likeness > LONE_LIKENESS and (len(word.text) > 1 or word.text.isdigit())


def _legible(phrase: Phrase, families: Sequence[str], *, wide_script: bool) -> bool:
    confidence = median(sample.word.confidence for sample in phrase.samples)
    if not letters(phrase.text) or phrase.rough.size < SMALLEST_TEXT:
        return False
    if phrase.foreign:
        extent = phrase.extent(phrase.rough.face)
        fills = 0.7 < extent.natural * phrase.rough.size / extent.seen < 1.4
        return fills and confidence > 0.7 and (len(phrase.text) > 1 or (wide_script and confidence > 0.99))
    fit = phrase.best_fit(families)
    if len(phrase.text) == 1:
        upright = abs(math.log(phrase.matches(fit)[0].stretch)) < 0.17
        return phrase.text.isdigit() and upright and fit.likeness > LONE_LIKENESS and confidence > 0.9
    if len(phrase.text) <= SHORT:
        return fit.likeness > SHORT_LIKENESS and confidence > 0.7
    is_sure = confidence > SURE and letters(phrase.text) > (8 if phrase.samples[0].word.on_picture else 4)
    return fit.likeness > (LEGIBLE_IF_SURE if is_sure else LEGIBLE)
