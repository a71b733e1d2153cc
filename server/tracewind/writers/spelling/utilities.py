"""The parts of a class name."""

import re
from collections.abc import Mapping

VARIANT_END = re.compile(r":(?![^\[]*\])")


def split(name: str) -> tuple[list[str], str]:
    """Its variants, and its utility."""
    *variants, utility = VARIANT_END.split(name)
    return variants, utility


def joined(stem: str, name: str) -> str:
    return f"{stem}-{name}" if name else stem


def arbitrary(value: str) -> str:
    return f"[{value.replace(', ', ',').replace(' / ', '/').replace(' ', '_')}]"


def pixels(length: float) -> str:
    return f"[{round(length, 2):g}px]"


def nearest(scale: Mapping[str, float | str], wanted: float, slack: float, usual: str = "") -> str | None:
    """The name of the closest value within the slack. Of several, the usual one."""
    errors = {name: abs(value - wanted) for name, value in scale.items() if not isinstance(value, str)}
    names = [name for name, error in errors.items() if error <= slack]
    return min(names, key=lambda name: (round(errors[name], 3), name != usual, not name), default=None)
