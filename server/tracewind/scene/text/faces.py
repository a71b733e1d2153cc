"""Choose the page's few font families, and the face in which a phrase is set."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracewind.core.bundled import families
from tracewind.core.geometry import Box, hull
from tracewind.core.page import Face
from tracewind.core.progress import Progress
from tracewind.core.typefaces import family_of, offered
from tracewind.scene.text.fonts import font, is_wide
from tracewind.scene.text.match import Match, Sample

NEUTRAL = "noto-sans"  # Takes the first measurements, before the families are known.
WITNESSES = 3  # The longest words of a phrase speak for it.
WEIGHT_STEP = 0.13  # The boldness that 100 more in weight adds.
BOLDNESS_COST = 0.15  # Likeness lost for each unit of wrong boldness.
STRETCH_COST = 0.25  # Likewise for wrong proportions, beyond what hinting explains.
HINTING = 0.04
LOOSE_TRACKING = 0.05  # Em. Below this, letters are matched as if they had none.
TRACKING_COST = 0.015
HOME_ADVANTAGE = 0.008  # Of the page's first family.
OWN_ADVANTAGE = 0.012  # Of the project's own families: enough to beat a twin, and too little for a look-alike.
RHYTHM_COST = 0.035  # For each CSS pixel by which the words' ends are off, beyond the noise.
RHYTHM_NOISE = 0.45
RARE_WEIGHT_COSTS = {300: 0.006, 500: 0.006, 800: 0.003, 900: 0.003}
HAIRLINE_GAIN = 0.25  # At most, as a logarithm.
STRETCHED = 1.35  # Spaces this much wider than the face's own were set by margins or by justifying.
SURE_OF_SLANT = 0.93  # Likeness.
ITALIC_GAIN = 0.04  # Likeness.
LEAST_VOTER = 0.3  # Likeness to the neutral family.
VOTING_GROUPS = 12
VOTERS_IN_GROUP = 2
FINALISTS = 8
MOST_FAMILIES = 3
FAMILY_GAIN = 0.018  # Likeness that another family must add, for text with enough letters to tell.
PLAIN_GAIN = 0.12  # As from a sans to a script, which few letters show.
ENOUGH_LETTERS = 36
GOOD_FIT = 0.9  # With fewer letters, a family must score this to be believed.


@dataclass(frozen=True)
class Fit:
    face: Face
    score: float  # Likeness, less the costs.
    likeness: float
    size: float  # By height alone.
    boldness: float
    tracking: float  # With which the words were drawn.


class Extent(NamedTuple):
    seen: float  # The width of the ink in the design, in CSS pixels.
    natural: float  # Its width in a face with no tracking, in em.
    joints: int  # The places between letters that tracking widens.


class Phrase:
    """Consecutive words of one line, and how they fit each face that was tried."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = tuple(samples)
        self.text = " ".join(sample.word.text for sample in samples)
        self.box: Box = hull(sample.word.box for sample in samples)
        self._fits: dict[Face, Fit] = {}
        self._best_fits: dict[tuple[str, ...], Fit] = {}
        self._extents: dict[Face, Extent] = {}

    @cached_property
    def witnesses(self) -> list[Sample]:
        ranked = sorted(self.samples, key=lambda sample: -letters(sample.word.text))
        return [sample for sample in ranked[:WITNESSES] if sample is ranked[0] or letters(sample.word.text) > 2]

    @cached_property
    def foreign(self) -> bool:
        """Written in a script that no bundled font draws, so that only its extent can be measured."""
        text = self.witnesses[0].word.text
        return sum(not font(Face(NEUTRAL, 400)).has(character) for character in text) > len(text) / 3

    @cached_property
    def rough(self) -> Fit:
        upright = self._heaviest_fit(NEUTRAL, 400, italic=False)
        slanted = self.fit(nearest_face(NEUTRAL, upright.face.weight, italic=True))
        return slanted if slanted.likeness > upright.likeness + ITALIC_GAIN and len(self.text) > 2 else upright

    def extent(self, face: Face) -> Extent:
        if face not in self._extents:
            self._extents[face] = self._extent(face)
        return self._extents[face]

    def _extent(self, face: Face) -> Extent:
        """Without the spaces, if the design has stretched them."""
        measure, words = font(face), [sample.word for sample in self.samples]
        whole = Extent(self.box.width, measure.width(self.text) - sum(measure.bearings(self.text)), len(self.text) - 1)
        if len(words) == 1:
            return whole
        unspaced = Extent(
            sum(word.box.width for word in words),
            sum(measure.width(word.text) - sum(measure.bearings(word.text)) for word in words),
            sum(len(word.text) - 1 for word in words),
        )
        expected = (whole.natural - unspaced.natural) * unspaced.seen / max(unspaced.natural, 0.01)
        return unspaced if whole.seen - unspaced.seen > STRETCHED * expected + 1.5 else whole

    def matches(self, fit: Fit) -> list[Match]:
        return [sample.match(fit.face, fit.tracking) for sample in self.witnesses]

    def fit(self, face: Face) -> Fit:
        if face not in self._fits:
            surest = max(self._fits.values(), key=lambda fit: fit.score, default=None)
            size = surest.size if surest else self.witnesses[0].match(face).size
            extent = self.extent(face)
            spare = (extent.seen / size - extent.natural) / max(extent.joints, 1)
            tracking = round(min(spare, 0.6), 2) if spare > LOOSE_TRACKING and len(self.text) > 2 else 0
            matches = [sample.match(face, tracking) for sample in self.witnesses]
            weights = [len(sample.word.text) for sample in self.witnesses]
            likeness = fmean([match.likeness for match in matches], weights)
            boldness = fmean([match.boldness for match in matches], weights)
            stretch = abs(fmean([math.log(match.stretch) for match in matches], weights))
            gain = min(hairline_gain(face, boldness), self.witnesses[0].headroom(matches[0].contrast))
            cost = BOLDNESS_COST * abs(boldness - gain) + STRETCH_COST * max(stretch - HINTING, 0)
            cost += TRACKING_COST * bool(tracking) + RARE_WEIGHT_COSTS.get(face.weight, 0) + self._rhythm_cost(face)
            score = likeness - cost
            self._fits[face] = Fit(face, score, likeness, median(match.size for match in matches), boldness, tracking)
        return self._fits[face]

    def _rhythm_cost(self, face: Face) -> float:
        """In the right font, one size and tracking put every word's two ends where the design has them."""
        if len(self.samples) < 3:
            return 0
        measure = font(face)
        pens = [0, *measure.advances(self.text).cumsum().tolist()]
        ends, start = [], 0
        for sample in self.samples:
            before, after = measure.bearings(sample.word.text)
            end = start + len(sample.word.text)
            ends += [pens[start] + before, pens[end] - after]
            start = end + 1
        untracked, seen = self._rhythm
        natural = untracked @ ends
        misses = seen - natural * (natural @ seen / max(float(natural @ natural), 1e-12))
        error = math.sqrt(float(misses @ misses) / (len(ends) - 3))
        return RHYTHM_COST * min(max(error - RHYTHM_NOISE, 0), 1.2)

    @cached_property
    def _rhythm(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """A matrix that takes out of the words' ends what a shift and a tracking explain, and the design's ends so."""
        joints, start = [], 0
        for sample in self.samples:
            joints += [start, start + len(sample.word.text) - 1]
            start += len(sample.word.text) + 1
        centred = np.array(joints) - fmean(joints)
        untracked = np.eye(len(joints)) - 1 / len(joints) - np.outer(centred, centred) / (centred @ centred)
        return untracked, untracked @ [edge for sample in self.samples for edge in sample.word.box[::2]]

    def first_fit(self, family: str) -> Fit:
        return self.fit(nearest_face(family, self.rough.face.weight, italic=self.rough.face.italic))

    def best_fit(self, candidates: Sequence[str]) -> Fit:
        if (key := tuple(candidates)) not in self._best_fits:
            self._best_fits[key] = self._best_fit(candidates)
        return self._best_fits[key]

    def _best_fit(self, candidates: Sequence[str]) -> Fit:
        weight, italic = self.rough.face.weight, self.rough.face.italic
        fits = [self._heaviest_fit(family, weight, italic=italic) for family in candidates]
        if len(self.text) > 2 and not self.foreign and max(fit.likeness for fit in fits) < SURE_OF_SLANT:
            fits += [self._heaviest_fit(family, weight, italic=not italic) for family in candidates]
        home = fits[0].face.family
        return max(fits, key=lambda fit: fit.score + HOME_ADVANTAGE * ((fit.face.family == home) - 2 * fit.face.italic))

    def _heaviest_fit(self, family: str, weight: float, *, italic: bool) -> Fit:
        """Steps towards the weight that the ink asks for, instead of trying each."""
        best = self.fit(nearest_face(family, weight, italic=italic))
        for _ in range(3):
            wanted = best.face.weight + 100 * best.boldness / WEIGHT_STEP
            face = nearest_face(family, wanted, italic=italic)
            if face == best.face and abs(best.boldness) > WEIGHT_STEP / 3:
                face = nearest_face(family, wanted + math.copysign(110, best.boldness), italic=italic)
            if (fit := self.fit(face)).score <= best.score:
                break
            best = fit
        return best


def hairline_gain(face: Face, boldness: float) -> float:
    """A light face's strokes are thinner than a pixel, so more ink than its peak explains is a stronger colour."""
    return min(max(boldness, 0), HAIRLINE_GAIN) if face.weight <= 300 else 0


@lru_cache(maxsize=4096)
def letters(text: str) -> int:
    return sum(character.isalnum() * (1 + is_wide(character)) for character in text)


def nearest_face(family: str, weight: float, *, italic: bool) -> Face:
    return min(family_of(family).faces, key=lambda face: (face.italic != italic, abs(face.weight - weight)))


def vote(phrases: Sequence[Phrase], progress: Progress) -> list[str]:
    """The fewest families that explain the page's text, the commonest first."""
    groups = _voting_groups(phrases)
    if not groups:
        return [NEUTRAL]
    own = offered()
    names = [*own, *families()]
    scores = np.zeros((len(groups), len(names)))
    for row, (voters, _) in zip(scores, groups, strict=True):
        progress.check()
        row[:] = [voters[0].first_fit(name).score + OWN_ADVANTAGE * (name in own) for name in names]
    # Every group then tries its own finalists and the page's, with more words and the best weight.
    weights = np.array([math.sqrt(count) for _, count in groups])
    finalists = {int(column) for column in np.argsort(-(weights @ scores), kind="stable")[:FINALISTS]}
    finalists |= {int(column) for row in scores for column in np.argsort(-row, kind="stable")[:2]}
    names = [names[column] for column in sorted(finalists)]
    scores = np.array(
        [[_agreed([voter.best_fit([name]).score for voter in voters]) for name in names] for voters, _ in groups]
    )
    scores += OWN_ADVANTAGE * np.array([name in own for name in names])

    chosen = [int(np.argmax(weights @ scores))]
    sureness = np.array([min(count / ENOUGH_LETTERS, 1) for _, count in groups])
    while len(chosen) < MOST_FAMILIES:
        gains = np.maximum(scores - scores[:, chosen].max(axis=1, keepdims=True), 0)
        gains *= (scores > GOOD_FIT) | (sureness[:, None] >= 1) | (gains > PLAIN_GAIN)
        worthy = (sureness[:, None] * gains).max(axis=0) > FAMILY_GAIN * len(chosen) ** 1.3
        if not worthy.any():
            break
        chosen.append(int(np.argmax((weights @ gains) * worthy)))
        # The first choice may have been a compromise between two families that are now both at hand.
        others = scores[:, chosen[1:]].max(axis=1, keepdims=True)
        chosen[0] = int(np.argmax(weights @ np.maximum(scores, others)))
    return list(dict.fromkeys(names[column] for column in chosen))


def _agreed(scores: list[float]) -> float:
    """Leans to the worst, since a group of logos has a font for each voter and none for all."""
    return (fmean(scores) + min(scores)) / 2


def _voting_groups(phrases: Sequence[Phrase]) -> list[tuple[list[Phrase], int]]:
    """Phrases that look alike vote together: the clearest of each group, and the letters that they stand for."""
    alike: dict[tuple[int, bool, bool], list[Phrase]] = defaultdict(list)
    for phrase in phrases:
        if letters(phrase.text) >= 3 and not phrase.foreign and phrase.rough.likeness > LEAST_VOTER:
            rough = phrase.rough
            alike[round(math.log(rough.size) / 0.2), rough.face.weight >= 600, rough.face.italic].append(phrase)
    groups = []
    for members in alike.values():
        members.sort(key=lambda phrase: -sum(min(letters(each.word.text), 8) for each in phrase.witnesses))
        groups.append((members[:VOTERS_IN_GROUP], sum(letters(phrase.text) for phrase in members)))
    return sorted(groups, key=lambda group: -group[1] * group[0][0].rough.size ** 2)[:VOTING_GROUPS]
