"""Spacings, widths, radii, shadows and breakpoints, in a project's theme."""

import re

from tracewind.core import steps
from tracewind.core.project_theme import REM, SCREENS, SHADOWS, ProjectTheme
from tracewind.writers.spelling.utilities import arbitrary, joined, nearest, pixels

SPACED = re.compile(
    r"(-?(?:[mp][trblxy]?|gap(?:-[xy])?|size|(?:m(?:in|ax)-)?[wh]|top|right|bottom|left|inset(?:-[xy])?|indent|basis"
    r"|translate-[xy]))-(\d+(?:\.\d+)?)"
)
LIMITS = ("min-w", "max-w", "min-h")  # They take no spacing before version 3.4.
EXACT = 0.01  # CSS pixels.
FINEST_STEP = 0.25  # Of the spacing unit.
RADIUS_SLACK = 1 / 6  # Of a radius. Snapping it to Tailwind's own has moved it as far.


class Lengths:
    def __init__(self, theme: ProjectTheme) -> None:
        self._theme = theme
        self._spacings, self._radii = theme.scale("spacing"), theme.scale("radius")
        hidden = self._spacings if theme.version == 4 else {}  # A spacing wins over a container of its name.
        self._containers = {name: each for name, each in theme.scale("container").items() if name not in hidden}

    def spelt(self, utility: str) -> str | None:
        """None if the utility is none of these."""
        stem, _, name = utility.rpartition("-")
        spaced = SPACED.fullmatch(utility)
        if stem == "max-w" and (spaced or name in steps.CONTAINERS):
            width = float(name) * steps.UNIT if spaced else steps.CONTAINERS[name]
            return f"{stem}-{nearest(self._containers, width, EXACT, name) or self._limit(width)}"
        if spaced:
            length = float(name) * steps.UNIT
            return f"{stem}-{self._limit(length) if stem in LIMITS else self.spacing(length) or pixels(length)}"
        if stem == "rounded" and name in steps.RADII:
            found = nearest(self._radii, steps.RADII[name], steps.RADII[name] * RADIUS_SLACK, name)
            return joined(stem, pixels(steps.RADII[name]) if found is None else found)
        if stem == "shadow" and name in SHADOWS:
            names = (each for each, value in self._theme.scale("shadow").items() if value == SHADOWS[name])
            return joined(stem, next(names, arbitrary(SHADOWS[name])))
        return None

    def spacing(self, length: float) -> str | None:
        unit, named = self._spacings.get(""), {name: each for name, each in self._spacings.items() if name}
        if unit and not isinstance(unit, str):
            count = round(length / unit / FINEST_STEP) * FINEST_STEP
            if abs(count * unit - length) <= EXACT and not self._theme.has("spacing", f"{count:g}"):
                return f"{count:g}"
        return nearest(named, length, EXACT, f"{length / steps.UNIT:g}")

    def variant(self, variant: str) -> str:
        bound, _, name = variant.rpartition("-")
        if bound not in ("", "max") or name not in SCREENS:
            return variant
        if found := nearest(self._theme.scale("breakpoint"), SCREENS[name], EXACT, name):
            return f"{bound}-{found}" if bound else found
        # Tailwind can order breakpoints only if they have the unit of its own.
        if self._theme.version == 3:
            return f"{bound or 'min'}-{pixels(SCREENS[name] - 0.1 * bool(bound))}"
        return f"{bound or 'min'}-[{SCREENS[name] / REM:g}rem]"

    def _limit(self, length: float) -> str:
        return (self.spacing(length) if self._theme.version == 4 or not length else None) or pixels(length)
