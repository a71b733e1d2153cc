"""Once the font is known, check doubtful words against the pixels, and mend the slips that OCR is prone to."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from tracewind.scene.text.faces import Fit, Phrase
from tracewind.scene.text.match import Sample

TRUSTED_FONT = 0.9  # Likeness of a page's usual line, from which its font can overrule the OCR.
DOUBTFUL = 0.07  # Likeness below the usual.
GAIN = 0.06  # That another spelling must add.
LONGEST_WORD = 24
LOOKALIKES = {"l": "I!", "I": "l", "1": "lI", "0": "O", "O": "0", "i": "!"}


def respelt(phrases: Sequence[Phrase], families: Sequence[str]) -> list[Phrase]:
    usual = median([phrase.best_fit(families).likeness for phrase in phrases if not phrase.foreign] or [0])
    if usual < TRUSTED_FONT:
        return list(phrases)
    result = []
    for phrase in phrases:
        fit = phrase.best_fit(families)
        samples = tuple(_best_spelling(sample, fit, usual) for sample in phrase.samples)
        result.append(phrase if samples == phrase.samples else Phrase(samples))
    return result


def _best_spelling(sample: Sample, fit: Fit, usual: float) -> Sample:
    def likeness(each: Sample) -> float:
        return each.match(fit.face, fit.tracking).likeness

    if not 2 < len(sample.word.text) <= LONGEST_WORD or likeness(sample) > usual - DOUBTFUL or fit.size > 100:
        return sample
    best = max((Sample(replace(sample.word, text=text)) for text in _slips(sample.word.text)), key=likeness)
    return best if likeness(best) > max(likeness(sample) + GAIN, usual - DOUBTFUL) else sample


def _slips(text: str) -> Iterator[str]:
    for index, character in enumerate(text):
        if index and " " not in text[index - 1 : index + 1] and character.isalnum():
            yield f"{text[:index]} {text[index:]}"
        plain = unicodedata.normalize("NFD", character)[0]
        for other in LOOKALIKES.get(character, "") + plain * (plain != character):
            yield text[:index] + other + text[index + 1 :]
    yield from (text + mark for mark in ".,:")
