"""Work out the values of CSS variables, as far as that needs no browser."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import tinycss2
from tinycss2.ast import Node

from tracewind.project.sheets import significant

DEEPEST = 12  # Variables that name one another, which also ends a cycle.
LONGEST_VALUE = 1000  # Characters.


class Quantity(NamedTuple):
    amount: float
    unit: str  # "px", "em", "%", or "" for a number.


class Variables:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values
        self._known: dict[str, str | None] = {}

    def filled(self, css: str, depth: int = 0) -> str | None:
        """With each `var()` replaced. None if one of them has no value."""
        if len(css) > LONGEST_VALUE:
            return None
        text = self._filled(tinycss2.parse_component_value_list(css, skip_comments=True), depth)
        return text.strip() if text and len(text) <= LONGEST_VALUE else None

    def _filled(self, tokens: Sequence[Node], depth: int) -> str | None:
        parts = [self._part(token, depth + 1) for token in tokens] if depth < 3 * DEEPEST else [None]
        return None if None in parts else "".join(filter(None, parts))

    def _part(self, token: Node, depth: int) -> str | None:
        if token.type == "function" and token.lower_name == "var":
            name, *rest = significant(token.arguments) or [token]
            fallback = token.arguments[token.arguments.index(rest[0]) + 1 :] if rest else ()
            return self._value(name.serialize(), depth) or self._filled(fallback, depth) or None
        if token.type in ("function", "() block"):
            name, inside = (token.name, token.arguments) if token.type == "function" else ("", token.content)
            inner = self._filled(inside, depth)
            return inner and f"{name}({inner})"
        return None if token.type == "error" else str(token.serialize())

    def _value(self, name: str, depth: int) -> str | None:
        if name in self._values and name not in self._known:
            self._known[name] = None
            self._known[name] = self.filled(self._values[name], depth)
        return self._known.get(name)


def quantity(css: str, rem: float) -> Quantity | None:
    """Of a number, a length or a `calc()` of them."""
    try:
        result = _sum(significant(tinycss2.parse_component_value_list(css)), rem)
    except (ValueError, ArithmeticError):
        return None
    return Quantity(round(result.amount, 4), result.unit) if math.isfinite(result.amount) else None


def _sum(tokens: Sequence[Node], rem: float) -> Quantity:
    for signs in ("+-", "*/"):
        places = [at for at, token in enumerate(tokens) if token.type == "literal" and token.value in signs]
        if places:
            at = places[-1]
            return _combined(_sum(tokens[:at], rem), tokens[at].value, _sum(tokens[at + 1 :], rem))
    (token,) = tokens
    if token.type == "() block" or (token.type == "function" and token.lower_name == "calc"):
        return _sum(significant(token.arguments if token.type == "function" else token.content), rem)
    if token.type in ("number", "percentage"):
        return Quantity(float(token.value), "%" * (token.type == "percentage"))
    if token.type == "dimension" and token.lower_unit in ("px", "em", "rem"):
        is_rem = token.lower_unit == "rem"
        return Quantity(token.value * rem, "px") if is_rem else Quantity(float(token.value), token.lower_unit)
    raise ValueError(token)


def _combined(left: Quantity, sign: str, right: Quantity) -> Quantity:
    if sign in "+-" and left.unit == right.unit:
        return Quantity(left.amount + right.amount * (1 if sign == "+" else -1), left.unit)
    if sign == "*" and not (left.unit and right.unit):
        return Quantity(left.amount * right.amount, left.unit or right.unit)
    if sign == "/" and not right.unit:
        return Quantity(left.amount / right.amount, left.unit)
    raise ValueError(sign)
