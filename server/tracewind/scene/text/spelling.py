"""Once the font is known, check doubtful words against the pixels, and mend the slips that OCR is prone to."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from tracewind.scene.text.faces import Fit, Phrase
from tracewind.scene.text.match import Sample

TRUSTED_FONT = 0.9  # Likeness of a page's usual line, from which its font can overrule the OCR.
DOUBTFUL = 0.06  # Likeness below the usual.
WIDTH_COST = 0.5  # Likeness lost by a word that is too long or short for its line.
GAIN = 0.06  # That another spelling must add.
LONGEST_WORD = 24


def respelt(phrases: Sequence[Phrase], families: Sequence[str]) -> list[Phrase]:
    usual = median([phrase.best_fit(families).likeness for phrase in phrases if not phrase.foreign] or [0])
    if usual < TRUSTED_FONT:
        return list(phrases)
    result = []
    for phrase in phrases:
        fit = phrase.best_fit(families)
        size = median(match.size * match.stretch for match in phrase.matches(fit))  # By the width of its words.
        samples = tuple(_best_spelling(sample, fit, size, usual) for sample in phrase.samples)
        result.append(phrase if samples == phrase.samples else Phrase(samples))
    return result


def _best_spelling(sample: Sample, fit: Fit, size: float, usual: float) -> Sample:
    def likeness(each: Sample) -> float:
        match = each.match(fit.face, fit.tracking)
        return match.likeness - WIDTH_COST * abs(math.log(match.stretch * match.size / size))

    if not 2 < len(sample.word.text) <= LONGEST_WORD or likeness(sample) > usual - DOUBTFUL or fit.size > 100:
        return sample
    best = max(
        (Sample(replace(sample.word, text=text)) for text in _slips(sample.word.text)), key=likeness, default=sample
    )
    return best if likeness(best) > max(likeness(sample) + GAIN, usual - 1.5 * DOUBTFUL) else sample


def _slips(text: str) -> Iterator[str]:
    for index, character in enumerate(text):
        if index and " " not in text[index - 1 : index + 1] and character.isalnum():
            yield f"{text[:index]} {text[index:]}"
        for other in _lookalikes(text, index):
            yield text[:index] + other + text[index + 1 :]


def _lookalikes(text: str, index: int) -> str:
    """The pixels barely tell these apart, so each is tried only where it would make sense."""
    character, rest = text[index], text[:index] + text[index + 1 :]
    plain = unicodedata.normalize("NFD", character)[0]
    options = plain * (plain != character)
    options += "!" * (character in "lI1" and index == len(text) - 1)
    options += "I" * (character == "l" and rest.isupper()) + "l" * (character == "I" and text[:index].islower())
    return options + "O" * (character == "0" and rest.isalpha()) + "0" * (character == "O" and rest.isdigit())
