"""From a project's declarations to the values that its classes have."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from tracewind.core.project_theme import (
    REM,
    SHADOWS,
    TEXT_PATTERN,
    TOKEN_PATTERN,
    VARIABLE_PATTERN,
    ProjectTheme,
    Value,
    stock_scale,
)
from tracewind.project.colours import colour_of
from tracewind.project.declarations import EVERYTHING, Declarations
from tracewind.project.values import Variables, quantity

MOST_TOKENS = 2000
ROOT_SIZES = (4, 64)  # CSS pixels.
LINE_HEIGHT = "--line-height"
SIDE_EFFECTS = ("--letter-spacing", "--font-weight")  # That a text size may bring along.
UNITS = {"leading": "", "font-weight": "", "tracking": "em"}  # All other numbers are in pixels.
HSL_TRIPLE = re.compile(r"[\d.]+(deg)?,?\s+[\d.]+%,?\s+[\d.]+%")
IN_STOCK_PIXELS = ("radius", "container", "text", "spacing")


def resolved(blank: ProjectTheme, found: Declarations, outside: Mapping[str, str]) -> ProjectTheme:
    """In the scheme that `blank` names. `outside` holds the variables that the project's code sets."""
    rem = _root_size(found.root_size)
    at_root = {**_stock_variables(rem), **outside, **found.tokens, **found.light}
    overrides = found.dark if blank.dark else {}
    light, inside = Variables(at_root), Variables(at_root | overrides)

    def css_of(name: str) -> str | None:
        if name in found.inline:
            return inside.filled(found.tokens[name])
        # A variable that names another is worked out at the root, where `dark` does not reach.
        return (inside if name in overrides else light).filled(f"var({name})")

    names = [name for name in found.tokens if re.match(TOKEN_PATTERN, name) and namespace_of(name)][:MOST_TOKENS]
    # The root's variables override Tailwind's own tokens too.
    names += [name for name in found.light if name not in found.tokens and _is_stock(name, found)]
    tokens = {name: _value(name, css_of(name), rem) for name in names}
    for name in [name for name in tokens if name.startswith("--text-")]:
        size = "--" + name[2:].partition("--")[0]
        if name.endswith(LINE_HEIGHT):
            tokens[name] = _line_height(css_of(name), tokens.get(size, stock_scale("text", rem).get(size[7:])), rem)
        elif name.endswith(SIDE_EFFECTS):
            tokens[size] = None
        elif f"{name}{LINE_HEIGHT}" not in tokens:
            tokens[f"{name}{LINE_HEIGHT}"] = None  # Tailwind's own would be a ratio to another size.
    resets = tuple(name for name in EVERYTHING if name in found.resets)
    return replace(blank, rem=rem, resets=resets, tokens=tokens, variables=_loose_colours(found, inside))


def _root_size(css: str) -> float:
    amount, unit = quantity(css, REM) or (REM, "px")
    size = amount * {"px": 1, "em": REM, "%": REM / 100}.get(unit, 0)
    return size if ROOT_SIZES[0] <= size <= ROOT_SIZES[1] else REM


def _stock_variables(rem: float) -> dict[str, str]:
    colours = {f"--color-{name}": str(value) for name, value in stock_scale("color").items()}
    return colours | {
        f"--{space}-{name}".rstrip("-"): f"{value}px"
        for space in IN_STOCK_PIXELS
        for name, value in stock_scale(space, rem).items()
    }


def namespace_of(name: str) -> str | None:
    return max((each[2:] for each in EVERYTHING if f"{name}-".startswith(f"{each}-")), key=len, default=None)


def _is_stock(name: str, found: Declarations) -> bool:
    space = namespace_of(name)
    if not space or f"--{space}" in found.resets or space in ("shadow", "breakpoint"):  # These two are always inlined.
        return False
    own = name[len(space) + 3 :]
    return own in stock_scale(space) or (space == "font" and own in ("sans", "serif", "mono"))


def _value(name: str, css: str | None, rem: float) -> Value:
    if not css or css == "initial":
        return None
    match space := namespace_of(name):
        case "color":
            return (colour := colour_of(css)) and colour.hex
        case "font":
            first = css.partition(",")[0].strip().strip("\"'")
            return first if re.match(TEXT_PATTERN, first) else None
        case "shadow":
            return next((each for each in SHADOWS.values() if each.split() == css.split()), None)
    found = quantity(css, REM if space == "breakpoint" else rem)
    return found.amount if found and (found.unit == UNITS.get(space or "", "px") or not found.amount) else None


def _line_height(css: str | None, size: Value, rem: float) -> Value:
    found = quantity(css or "", rem)
    if not found or not isinstance(size, float | int):
        return None
    return round(found.amount * {"px": 1, "%": size / 100}.get(found.unit, size), 3)


def _loose_colours(found: Declarations, variables: Variables) -> dict[str, str]:
    """The root's variables that are colours, and that no token stands for."""
    wrapped = set(re.findall(r"var\(\s*(--[\w-]+)", " ".join(found.tokens.values())))
    colours = {}
    for name in islice((each for each in found.light if each not in wrapped and each not in found.tokens), MOST_TOKENS):
        css = variables.filled(f"var({name})") or ""
        form = "hsl({})" if HSL_TRIPLE.fullmatch(css) else "{}"
        expression = form.format(f"var({name})")
        if (colour := colour_of(form.format(css))) and re.match(VARIABLE_PATTERN, expression):
            colours[expression] = colour.hex
    return colours
