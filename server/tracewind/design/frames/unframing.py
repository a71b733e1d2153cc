"""Cut a window's shadow and a browser's toolbar off a screenshot."""

from dataclasses import dataclass

import numpy as np

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.design.frames.buttons import window_buttons
from tracewind.design.frames.outline import window_on_backdrop, without_outline
from tracewind.design.frames.toolbar import toolbar_height

SMALLEST = 200  # Image pixels, either way.
OPAQUE = 254  # Of 255. The hairline around a window on macOS is nearly so.
# Without a toolbar, only size tells a window from a card that has a shadow of its own. In CSS pixels:
SMALLEST_BARE_WINDOW = (900, 300)
WIDEST_SHADOW = 150
SHADOW_FROM = 3  # Below the window, clear of its rim.
DEEP_SHADOW = 0.7  # Of the backdrop's lightness. The deepest in Tailwind leaves more.


@dataclass(frozen=True, eq=False)
class Inside:
    pixels: Pixels
    unit: float | None = None  # The screen's scale, as a toolbar's buttons show it.


def without_frame(pixels: Pixels, alpha: Pixels | None, scale: float) -> Inside | None:
    """None if there is no frame. A window that has anything beside it is a picture on the page."""
    if min(pixels.shape[:2]) < SMALLEST:
        return None
    evidence = pixels if alpha is None else (alpha >= OPAQUE)[..., None] * np.uint8(255)
    window = window_on_backdrop(evidence)
    inside = without_outline(evidence, pixels, window, scale) if window else pixels
    buttons = window_buttons(inside, scale)
    if buttons and (height := toolbar_height(inside, buttons)):
        return Inside(inside[height:], buttons.unit)
    return Inside(inside) if window and _casts_a_windows_shadow(window, pixels, alpha, scale) else None


def _casts_a_windows_shadow(window: Box, pixels: Pixels, alpha: Pixels | None, scale: float) -> bool:
    height, width = pixels.shape[:2]
    margins = (window.left, window.top, width - window.right, height - window.bottom)
    is_large = window.width >= SMALLEST_BARE_WINDOW[0] * scale and window.height >= SMALLEST_BARE_WINDOW[1] * scale
    if not is_large or not all(SHADOW_FROM * scale + 1 < margin <= WIDEST_SHADOW * scale for margin in margins):
        return False
    under = round(window.bottom + SHADOW_FROM * scale), round(window.centre_x)
    if alpha is not None:
        return bool(alpha[under] > alpha[-1, under[1]])
    return bool(pixels[under].mean() < DEEP_SHADOW * pixels[-1, under[1]].mean())
