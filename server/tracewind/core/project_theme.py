"""The theme of a project that builds Tailwind itself, as far as it differs from Tailwind's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from tracewind.core import steps
from tracewind.core.bundled import stock_colours
from tracewind.core.colour import Colour

REM = 16  # CSS pixels, unless the project says otherwise.
# These reach class names and CSS, and the record that stores them is not trusted.
TOKEN_PATTERN = r"^--[A-Za-z0-9_.-]{1,80}$"
TEXT_PATTERN = r"^[A-Za-z0-9 #.,()/_-]{1,200}$"
VARIABLE_PATTERN = r"^(var\(--[A-Za-z0-9-]{1,80}\)|hsl\(var\(--[A-Za-z0-9-]{1,80}\)\))$"
PREFIX_PATTERN = r"^[A-Za-z0-9_-]{0,20}:?$"
Token = Annotated[str, StringConstraints(pattern=TOKEN_PATTERN)]
Hex = Annotated[str, StringConstraints(pattern=r"^#[0-9a-f]{6}$")]
LocalPath = Annotated[str, StringConstraints(pattern=r"^(\.\./)*[^/\\\x00-\x1f]+(/[^/\\\x00-\x1f]+)*$")]
# A length in CSS pixels, a ratio, a tracking in em or a weight; a colour in hex, a family's name or a shadow; or None
# for a token that is removed, or whose value only a browser could tell.
Value = float | Annotated[str, StringConstraints(pattern=TEXT_PATTERN)] | None

SHADOWS = {
    "sm": "0 1px 3px 0 rgb(0 0 0 / 0.1), 0 1px 2px -1px rgb(0 0 0 / 0.1)",
    "md": "0 4px 6px -1px rgb(0 0 0 / 0.1), 0 2px 4px -2px rgb(0 0 0 / 0.1)",
    "lg": "0 10px 15px -3px rgb(0 0 0 / 0.1), 0 4px 6px -4px rgb(0 0 0 / 0.1)",
    "xl": "0 20px 25px -5px rgb(0 0 0 / 0.1), 0 8px 10px -6px rgb(0 0 0 / 0.1)",
}
SCREENS = {"sm": 640, **steps.BREAKPOINTS, "xl": 1280, "2xl": 1536}


@dataclass(frozen=True)
class ProjectTheme:
    entry: LocalPath  # The project's Tailwind stylesheet, from the page's folder.
    output: LocalPath | None = None  # What the project's scripts build from it.
    version: Literal[3, 4] = 4
    prefix: Annotated[str, StringConstraints(pattern=PREFIX_PATTERN)] = ""  # Such as "tw:", or "tw-" in version 3.
    rem: Annotated[float, Field(gt=0)] = REM
    dark: bool = False  # The values are those that hold under the class `dark`.
    resets: tuple[Token, ...] = ()  # Namespaces without Tailwind's own tokens, such as "--color".
    tokens: dict[Token, Value] = field(default_factory=dict)
    # Colours that are no tokens, by the expression that gives them, such as "var(--brand)".
    variables: dict[Annotated[str, StringConstraints(pattern=VARIABLE_PATTERN)], Hex] = field(default_factory=dict)
    earlier: dict[Token, Hex] = field(default_factory=dict)  # Colours as they were when the page was first written.

    def scale(self, namespace: str) -> dict[str, float | str]:
        """The names that classes can use, with their values. The namespace's own token, as `--radius`, is named ""."""
        stock = {} if f"--{namespace}" in self.resets else stock_scale(namespace, self.rem)
        values = {**stock, **self.declared(namespace)}
        return {name: value for name, value in values.items() if value is not None}

    def declared(self, namespace: str) -> dict[str, Value]:
        start = f"--{namespace}-"
        names = (name for name in self.tokens if f"{name}-".startswith(start))
        return {name[len(start) :]: self.tokens[name] for name in names}

    def has(self, namespace: str, name: str) -> bool:
        """Whether the name is taken, even if by a value that we cannot read."""
        return name in self.declared(namespace) or name in self.scale(namespace)


def stock_scale(namespace: str, rem: float = REM) -> Mapping[str, float | str]:
    def in_rem(lengths: Mapping[str, float]) -> dict[str, float]:
        return {name: length * rem / REM for name, length in lengths.items()}

    match namespace:
        case "color":
            return {name: Colour(*channels).hex for name, channels in stock_colours().items()}
        case "text":
            sizes = {name: size for name, (size, _) in steps.TEXT_SIZES.items()}
            return in_rem(sizes | {f"{name}--line-height": height for name, (_, height) in steps.TEXT_SIZES.items()})
        case "font-weight":
            return {name: weight for weight, name in steps.WEIGHTS.items()}
    scales: dict[str, Mapping[str, float | str]] = {
        "spacing": in_rem({"": steps.UNIT}),
        "container": in_rem(steps.CONTAINERS),
        "radius": in_rem(steps.RADII),
        "leading": steps.LEADINGS,
        "tracking": steps.TRACKINGS,
        "breakpoint": SCREENS,
        "shadow": SHADOWS,
    }
    return scales.get(namespace, {})
