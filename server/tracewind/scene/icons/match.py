"""Recognise the icons that clearly are from an open set. A wrong icon is worse than none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.core.icons import Icon
from tracewind.scene.icons.fitting import Fit, fit, usual_stroke
from tracewind.scene.icons.index import nearest
from tracewind.scene.icons.ink import MARGIN, Ink, ground_of, read_ink

SMALLEST = 8  # Pixels, of an icon's view box. Smaller ones all look alike.
CANDIDATES = 6
FARTHEST = 0.3  # Between signatures. The right icon is nearly always nearer.
FARTHER = 0.04  # Than the nearest signature, from which a candidate is not drawn.
HOPELESS = 0.25  # The error of a first drawing that no fitting will mend.
RIVAL = 1.5  # Times the best first error, within which a candidate is fitted too.
MOST_ERROR, MOST_FLAW = 0.1, 0.125
SAME_SET = 0.7  # What the error of an icon from the page's usual set is multiplied by.


@dataclass(frozen=True)
class Match:
    icon: Icon  # With the line width that was measured.
    box: Box  # A square, in the crop's pixels, in which the icon's view box is centred. It may exceed the crop.
    colour: Colour


def match_icons(crops: Sequence[tuple[Pixels, Colour | None]]) -> list[Match | None]:
    """Each crop comes with its ground, or else with a rim of it.

    Give a page's icons together: where sets draw an icon alike, the one that serves most of them is taken.
    """
    keys = [(pixels.shape, pixels.tobytes(), ground) for pixels, ground in crops]
    inks = {key: _ink(*crop) for key, crop in dict(zip(keys, crops, strict=True)).items()}
    fits = {key: _good_fits(ink) for key, ink in inks.items() if ink}
    votes = Counter(name for each in fits.values() for name in dict.fromkeys(found.icon.set for found in each))
    usual = {name for name, count in votes.items() if count == max(votes.values())}

    def cost(found: Fit) -> float:
        return found.error * (SAME_SET if found.icon.set in usual else 1)

    return [_match(min(fits[key], key=cost), ink) if (ink := inks[key]) and fits[key] else None for key in keys]


def _ink(pixels: Pixels, ground: Colour | None) -> Ink | None:
    ground = (ground or ground_of(pixels)) if pixels.size else None
    return read_ink(pixels, ground) if ground else None


def _good_fits(ink: Ink) -> list[Fit]:
    candidates = list(nearest(ink.cover, CANDIDATES))
    near = [each for each in candidates if each.distance <= min(candidates[0].distance + FARTHER, FARTHEST)]
    firsts = {each.icon: fit(each.icon, each.pose, ink.cover) for each in near}
    limit = min(RIVAL * min((first.error for first in firsts.values()), default=0), HOPELESS)
    fits = [_settled(icon, first, ink) for icon, first in firsts.items() if first.error <= limit]
    return [each for each in fits if each.error <= MOST_ERROR and each.flaw <= MOST_FLAW and _side(each) >= SMALLEST]


def _settled(icon: Icon, found: Fit, ink: Ink) -> Fit:
    if usual_stroke(found, icon) != icon:
        found = fit(found.icon, found.pose, ink.cover)
    return fit(usual_stroke(found, icon), found.pose, ink.cover, keeps_stroke=True)


def _side(found: Fit) -> float:
    return max(found.icon.width, found.icon.height) * found.pose.unit


def _match(found: Fit, ink: Ink) -> Match:
    icon, pose = found.icon, found.pose
    x, y = pose.left + icon.width * pose.unit / 2 - MARGIN, pose.top + icon.height * pose.unit / 2 - MARGIN
    return Match(icon, Box(x, y, x, y).grown(_side(found) / 2).scaled(1 / ink.zoom), ink.colour(found.strength))
