"""The steps of Tailwind's default theme, in pixels. The planner snaps to them, and the writers name them."""

import math

UNIT = 4  # One step of the spacing scale.
HALF_STEPS_UNTIL = 16  # Below this, half steps are usual too.
WHOLE_STEP_PULL = 1.4  # Measuring is no more exact than this.

# Name: size and line height.
TEXT_SIZES = {
    "xs": (12, 16), "sm": (14, 20), "base": (16, 24), "lg": (18, 28), "xl": (20, 28), "2xl": (24, 32),
    "3xl": (30, 36), "4xl": (36, 40), "5xl": (48, 48), "6xl": (60, 60), "7xl": (72, 72), "8xl": (96, 96),
    "9xl": (128, 128),
}  # fmt: skip
WEIGHTS = {
    100: "thin", 200: "extralight", 300: "light", 400: "normal", 500: "medium", 600: "semibold", 700: "bold",
    800: "extrabold", 900: "black",
}  # fmt: skip
LEADINGS = {"none": 1.0, "tight": 1.25, "snug": 1.375, "normal": 1.5, "relaxed": 1.625, "loose": 2.0}
TRACKINGS = {"tighter": -0.05, "tight": -0.025, "normal": 0.0, "wide": 0.025, "wider": 0.05, "widest": 0.1}
CONTAINERS = {
    "3xs": 256, "2xs": 288, "xs": 320, "sm": 384, "md": 448, "lg": 512, "xl": 576, "2xl": 672, "3xl": 768,
    "4xl": 896, "5xl": 1024, "6xl": 1152, "7xl": 1280,
}  # fmt: skip
RADII = {"xs": 2, "sm": 4, "md": 6, "lg": 8, "xl": 12, "2xl": 16, "3xl": 24, "4xl": 32}
BREAKPOINTS = {"md": 768, "lg": 1024}


def _step(length: float) -> int:
    return UNIT // 2 if abs(length) < HALF_STEPS_UNTIL else UNIT


def nearest(length: float) -> int:
    """The nearest length on the spacing scale, leaning to whole steps."""
    whole = math.floor(length / UNIT + 0.5) * UNIT
    return whole if abs(whole - length) <= WHOLE_STEP_PULL else math.floor(length / _step(length) + 0.5) * _step(length)


def at_most(length: float) -> int:
    return math.floor(length / _step(length)) * _step(length)


def at_least(length: float) -> int:
    return math.ceil(length / _step(length)) * _step(length)


def stock_line_height(size: float) -> int | None:
    return next((height for stock, height in TEXT_SIZES.values() if stock == size), None)
