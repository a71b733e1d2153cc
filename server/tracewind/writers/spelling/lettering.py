"""Fonts, sizes, leadings and trackings, in a project's theme."""

import re

from tracewind.core import steps
from tracewind.core.project_theme import REM, ProjectTheme
from tracewind.core.schema import TypeTokens
from tracewind.writers.spelling.lengths import Lengths
from tracewind.writers.spelling.utilities import arbitrary, nearest, pixels

SIZE = re.compile(r"text-([a-z0-9-]+|\[[\d.]+px\])(?:/([a-z0-9.-]+|\[[\d.]+px\]))?")
LINE_HEIGHT = "--line-height"
SLACK = 0.06  # CSS pixels. Ratios are written with few digits.
TRACKING_SLACK = 0.001  # Em.
WEIGHTS = {name: weight for weight, name in steps.WEIGHTS.items()}
VERSION_3_LEADINGS = range(3, 11)

Lack = tuple[str, str]  # A token's namespace, and the page's name for it.


class Lettering:
    def __init__(self, theme: ProjectTheme, tokens: TypeTokens, lengths: Lengths, lacking: set[Lack]) -> None:
        """What the theme has no token for is added to `lacking`."""
        self._theme, self._tokens, self._lengths, self._lacking = theme, tokens, lengths, lacking
        self._text = theme.scale("text")
        # A colour wins over a size of its name.
        self._sizes = {name: each for name, each in self._text.items() if "--" not in name and name}
        self._sizes = {name: each for name, each in self._sizes.items() if not theme.has("color", name)}
        self._known = steps.TEXT_SIZES | {name: (each.size, each.line_height) for name, each in tokens.sizes.items()}

    def spelt(self, utility: str) -> str | None:
        """None if the utility is none of these."""
        stem, _, name = utility.partition("-")
        trackings = steps.TRACKINGS | self._tokens.trackings
        if (size := SIZE.fullmatch(utility)) and (size[1] in self._known or size[1][0] == "["):
            return f"text-{self._size(size[1], size[2])}"
        if stem == "font" and name in self._tokens.fonts:
            return f"font-{self._font(name)}"
        if stem == "font" and name in WEIGHTS:
            return f"font-{nearest(self._theme.scale('font-weight'), WEIGHTS[name], 0, name) or [WEIGHTS[name]]}"
        if stem == "tracking" and name in trackings:
            found = nearest(self._theme.scale("tracking"), trackings[name], TRACKING_SLACK, name)
            return f"tracking-{found or self._lacks('tracking', name, f'[{trackings[name]:g}em]')}"
        return None

    def _font(self, name: str) -> str:
        family = self._tokens.family(self._tokens.fonts[name])
        names = [each for each, first in self._theme.scale("font").items() if str(first).lower() == family.name.lower()]
        if found := min(filter(None, names), key=lambda each: each != name, default=None):
            return found
        # Version 3 takes several words without quotes for a weight.
        spelt = family.name if family.name.isalpha() else f"'{family.name}'"
        return self._lacks("font", name, arbitrary(f"{spelt}, {family.generic}"))

    def _size(self, name: str, leading: str | None) -> str:
        size, height = self._known.get(name) or (_pixels_in(name), 0)
        height = self._line_height(leading, size) if leading else height
        found = nearest(self._sizes, size, SLACK, name)
        brought = self._text.get(f"{found}{LINE_HEIGHT}")
        if not height or (isinstance(brought, float | int) and abs(brought - height) <= SLACK):
            return found or pixels(size)
        return f"{found or self._lacks('text', name, pixels(size))}/{self._leading(size, height, leading or '')}"

    def _line_height(self, leading: str, size: float) -> float:
        ratios = steps.LEADINGS | self._tokens.leadings
        if leading in ratios:
            return round(ratios[leading] * size, 2)
        return _pixels_in(leading) if leading[0] == "[" else float(leading) * steps.UNIT

    def _leading(self, size: float, height: float, usual: str) -> str:
        named = nearest(self._theme.scale("leading"), height / size, SLACK / size, usual)
        step = self._lengths.spacing(height) if height % steps.UNIT == 0 else None
        if self._theme.version == 3:
            count = height * REM / self._theme.rem / steps.UNIT
            step = f"{count:g}" if count in VERSION_3_LEADINGS and "--leading" not in self._theme.resets else None
        step = step if step and step[0].isdigit() and not self._theme.has("leading", step) else None
        return step or named or self._lacks("leading", usual, pixels(height))

    def _lacks(self, namespace: str, name: str, value: str) -> str:
        self._lacking.add((namespace, name))
        return value


def _pixels_in(value: str) -> float:
    return float(value[1:].removesuffix("px]"))
