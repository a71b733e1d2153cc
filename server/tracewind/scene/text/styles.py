"""Fit a few shared text styles and colours to all the page's phrases, instead of one to each."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from tracewind.core.colour import WHITE, Colour
from tracewind.core.page import Face
from tracewind.core.scene import Lettering
from tracewind.scene.text.faces import Phrase, hairline_gain, letters

# Costs are squared standard errors.
WIDTH_ERROR = (0.8, 0.004)  # CSS pixels, and a share of the width.
HEIGHT_ERROR = (0.55, 0.025)  # CSS pixels, but at least this share of the size.
TIGHT_FROM = 20  # CSS pixels.
FRACTION_COST = 2.0  # Of a size that is not a whole pixel.
TRACKING_COST = 4.0
ODD_TRACKING_COST = 2.0
SCORE_ERROR = 0.012  # Of a face's score.
EXACT_FIT = 0.92
SHARING_COST = 7.0  # What a phrase gives up in order to share a style.
STOCK_TRACKING = (-0.05, -0.025, 0.025, 0.05, 0.1)
TRACKINGS = np.array([0, *STOCK_TRACKING, *(step / 100 for step in range(-8, 51) if step not in (-5, 0, 5, 10))])
TRACKING_COSTS = np.array([0, *[TRACKING_COST] * 5, *[TRACKING_COST + ODD_TRACKING_COST] * (len(TRACKINGS) - 6)])
# JPEG lets a strong ground bleed into white letters. As lightness and chroma:
TINTED_WHITE, STRONG_GROUND = 90, 25
HAIRLINE_ERROR = 0.22  # Of the contrast of text in a light face.
SAME_COLOUR = 3.0  # Colour distance, for text with thick strokes; thin ones get up to twice as much.


def fit_letterings(
    phrases: Sequence[Phrase], families: Sequence[str], known: Sequence[Lettering]
) -> dict[Phrase, Lettering]:
    groups: list[tuple[Lettering, list[Phrase]]] = [(each, []) for each in known if each.face.family in families]
    for phrase in sorted(phrases, key=lambda phrase: -letters(phrase.text)):
        best = phrase.best_fit(families)
        own, own_cost = _solve([phrase], best.face)
        near = [group for group in groups if 0.8 < group[0].size / best.size < 1.25]
        costs = [_sharing_cost(phrase, lettering, best.score) for lettering, _ in near]
        if costs and min(costs) < own_cost + SHARING_COST:
            near[costs.index(min(costs))][1].append(phrase)
        else:
            groups.append((own, [phrase]))
    letterings: dict[Phrase, Lettering] = {}
    for first, members in groups:
        letterings |= dict.fromkeys(members, first if first in known else _solve(members, first.face)[0])
    return letterings


def fit_colours(letterings: dict[Phrase, Lettering], *, lossy: bool) -> dict[Phrase, Colour]:
    """The surest measurements found the palette; the others join it where they can."""
    measured = {phrase: _colour(phrase, lettering) for phrase, lettering in letterings.items()}
    for phrase, colour in measured.items() if lossy else ():
        if colour.lightness > TINTED_WHITE and Colour.of(phrase.samples[0].word.ground).chroma > STRONG_GROUND:
            measured[phrase] = WHITE

    def sureness(phrase: Phrase) -> float:
        lettering = letterings[phrase]
        return min(letters(phrase.text), 20) * min(lettering.size * lettering.face.weight / 9000, 1) ** 2

    groups: list[list[Phrase]] = []
    for phrase in sorted(letterings, key=lambda phrase: -sureness(phrase)):
        distances = [measured[group[0]].distance(measured[phrase]) for group in groups]
        if distances and min(distances) < SAME_COLOUR * (2 - sureness(phrase) / 20) ** 0.8:
            groups[distances.index(min(distances))].append(phrase)
        elif letterings[phrase].face.weight <= 300 and (
            surer := next((each[0] for each in groups if _may_be(phrase, measured[phrase], measured[each[0]])), None)
        ):
            measured[phrase] = measured[surer]
            next(each for each in groups if each[0] is surer).append(phrase)
        else:
            groups.append([phrase])
    colours: dict[Phrase, Colour] = {}
    for group in groups:
        mean = np.average([measured[each] for each in group], 0, [sureness(each) + 0.01 for each in group])
        colours |= dict.fromkeys(group, Colour.of(mean))
    return colours


def _may_be(phrase: Phrase, measured: Colour, other: Colour) -> bool:
    """Hairlines show their colour's hue well, but its strength only roughly."""
    own, theirs = (np.subtract(each, phrase.samples[0].word.ground) for each in (measured, other))
    return bool(
        np.abs(own - theirs).max() <= HAIRLINE_ERROR * np.abs(theirs).max()
        and own @ theirs > 0.995 * np.linalg.norm(own) * np.linalg.norm(theirs)
    )


def _colour(phrase: Phrase, lettering: Lettering) -> Colour:
    """Thin strokes never reach their true colour, so it is solved from how much of a pixel they cover."""
    fit = phrase.fit(lettering.face)
    gain = math.exp(hairline_gain(lettering.face, fit.boldness))
    colours = [
        sample.colour(sample.peak if phrase.foreign or sample.word.on_picture else match.contrast * gain)
        for sample, match in zip(phrase.witnesses, phrase.matches(fit), strict=True)
    ]
    return Colour.of(np.average(colours, 0, [len(sample.word.text) for sample in phrase.witnesses]))


def _width_misfit(phrase: Phrase, face: Face, sizes: np.ndarray, trackings: np.ndarray) -> np.ndarray:
    """The cost of each size (rows) and tracking (columns) for one phrase."""
    extent = phrase.extent(face)
    width = sizes[:, None] * (extent.natural + trackings * extent.joints)
    # A font that is only like the design's gives each phrase a width of its own.
    error = WIDTH_ERROR[0] + (WIDTH_ERROR[1] + 0.1 * max(0.94 - phrase.fit(face).likeness, 0)) * phrase.box.width
    return np.asarray(((width - extent.seen) / error) ** 2)


def _height_misfit(phrases: Sequence[Phrase], face: Face, sizes: np.ndarray) -> np.ndarray:
    """Hinting rounds the height of all a style's letters alike, so many phrases are no surer than one."""
    size = fmean([phrase.fit(face).size for phrase in phrases], [len(phrase.text) for phrase in phrases])
    error = max(HEIGHT_ERROR[0] / size, HEIGHT_ERROR[1]) * (1 + 1 / len(phrases[0].text)) * (1 + phrases[0].foreign)
    return np.asarray((np.log(sizes / size)[:, None] / error) ** 2)


def _solve(phrases: Sequence[Phrase], face: Face) -> tuple[Lettering, float]:
    rough = fmean(phrase.fit(face).size for phrase in phrases)
    steps = 5 if rough < 24 else 1
    sizes = np.arange(max(round(rough * 0.8 * steps), 1), round(rough * 1.2 * steps) + 1) / steps
    widths = np.mean([np.minimum(_width_misfit(each, face, sizes, TRACKINGS), 50) for each in phrases[:12]], axis=0)
    heights = _height_misfit(phrases, face, sizes)
    costs = widths * min(len(phrases), 2) + heights + FRACTION_COST * (sizes % 1 > 0)[:, None]
    # Capitals are often spaced out, and small text is seldom set tight.
    costs += TRACKING_COSTS * np.where((TRACKINGS > 0) & phrases[0].text.isupper(), 0.2, 1)
    costs += TRACKING_COST * (TRACKINGS < 0) * (rough < TIGHT_FROM)
    row, column = np.unravel_index(costs.argmin(), costs.shape)
    return Lettering(face, float(sizes[row]), float(TRACKINGS[column])), float(widths[row, column] + heights[row, 0])


def _sharing_cost(phrase: Phrase, lettering: Lettering, best_score: float) -> float:
    size = np.array([lettering.size])
    misfit = _width_misfit(phrase, lettering.face, size, np.array([lettering.tracking]))
    misfit += _height_misfit([phrase], lettering.face, size)
    loss = max(best_score - phrase.fit(lettering.face).score, 0) * min(letters(phrase.text) / 10, 1) ** 0.5
    # Where no family is the design's own, which of them comes closest to one phrase is largely chance.
    error = SCORE_ERROR + 0.4 * max(EXACT_FIT - best_score, 0)
    return float(misfit[0, 0] + (loss / error) ** 2 * (0.1 if phrase.foreign else 1))
