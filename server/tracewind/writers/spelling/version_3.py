"""What Tailwind 3 has other words for. Its own scales are in the theme."""

import re
from collections.abc import Sequence

from tracewind.writers.spelling.utilities import split

RENAMED = {
    "order-0": ("order-none",),
    "outline-2": ("outline", "outline-2"),
    "decoration-current/25": ("decoration-[color:color-mix(in_srgb,currentColor_25%,transparent)]",),
}
# The numbers that have a class. Any other is an arbitrary value.
NUMBERED = {
    r"border(-[trblxy])?": ((0, 2, 4, 8), "[{}px]"),
    r"grid-cols": (range(1, 13), "[repeat({},minmax(0,1fr))]"),
    r"line-clamp": (range(1, 7), "[{}]"),
    r"-?order": (range(1, 13), "[{}]"),
    r"(col|row)-(start|end)": (range(1, 8), "[{}]"),
}
SCALES = (0, 50, 75, 90, 95, 100, 105, 110, 125, 150)
DENOMINATORS = (2, 3, 4, 5, 6, 12)
CORNERS = {f"object-{y}-{x}": f"object-{x}-{y}" for y in ("top", "bottom") for x in ("left", "right")}
PADDED_TAGS = ("td", "th")
FILLED_TAGS = ("input", "select", "textarea")


def in_version_3(utility: str) -> Sequence[str]:
    stem, _, value = utility.rpartition("-")
    if utility in RENAMED:
        return RENAMED[utility]
    if utility.startswith("size-"):
        return [utility.replace("size", side, 1) for side in "hw"]
    if gradient := re.fullmatch(r"bg-linear-(to-[a-z]+)(/srgb)?", utility):
        return [f"bg-gradient-{gradient[1]}"]
    if corner := CORNERS.get(utility):
        return [corner]
    if fraction := re.fullmatch(r"(\d+)/(\d+)", value):
        part, whole = map(int, fraction.groups())
        if stem == "aspect":
            return [f"aspect-[{value}]"]
        return [utility if whole in DENOMINATORS else f"{stem}-[{100 * part / whole:.5g}%]"]
    if stem == "scale" and value.isdigit() and int(value) not in SCALES:
        return [f"scale-[{int(value) / 100:g}]"]
    for pattern, (numbers, form) in NUMBERED.items():
        if re.fullmatch(pattern, stem) and re.fullmatch(r"[\d.]+", value) and float(value) not in numbers:
            return [f"{stem}-{form.format(value)}"]
    return [utility]


def resets(tag: str, classes: Sequence[str]) -> list[str]:
    """What only version 4's base styles do."""
    stems = {split(name)[1].partition("-")[0] for name in classes if not split(name)[0]}
    if tag in PADDED_TAGS and "p" not in stems and not {"px", "py"} <= stems:
        return ["p-0"]
    return ["bg-transparent"] * (tag in FILLED_TAGS and not stems & {"bg", "accent"})
