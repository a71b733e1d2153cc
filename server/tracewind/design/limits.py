"""How large a design may be. Its file's size and header tell, so nothing larger is ever decoded."""

from pathlib import Path

from tracewind.core.errors import TracewindError

MOST_MEGABYTES = 1000
MOST_MEGAPIXELS = 150
LONGEST_SIDE = 65_000  # Image pixels, about as many as a JPEG can have.
MOST_CSS_MEGAPIXELS = 60  # Measuring needs memory by these. A page of 1920 x 31,000 has as many.
SCALES = (0.25, 8.0)


def require_scale(scale: float) -> None:
    if not SCALES[0] <= scale <= SCALES[1]:
        raise TracewindError(f"A scale of {scale:g} is out of range. Give one from {SCALES[0]:g} to {SCALES[1]:g}.")


def require_bytes(path: Path, size: int) -> None:
    if size > MOST_MEGABYTES * 1e6:
        raise TracewindError(f"{path} has over {MOST_MEGABYTES} megabytes. Export it as PNG, or in parts.")


def require_size(path: Path, size: tuple[float, float], scale: float | None = None) -> None:
    if size[0] * size[1] > MOST_MEGAPIXELS * 1e6:
        raise too_many_pixels(path)
    if max(size) > LONGEST_SIDE:
        raise TracewindError(f"{path} is over {LONGEST_SIDE:,} pixels long. Export it at a smaller scale, or in parts.")
    if scale and not is_measurable(size, scale):
        raise TracewindError(
            f"At this scale, {path} is a page of over {MOST_CSS_MEGAPIXELS} megapixels. "
            "Give a larger scale, or export it in parts."
        )


def too_many_pixels(path: Path) -> TracewindError:
    return TracewindError(f"{path} has over {MOST_MEGAPIXELS} megapixels. Export it at a smaller scale, or in parts.")


def is_measurable(size: tuple[float, float], scale: float) -> bool:
    return size[0] * size[1] / scale**2 <= MOST_CSS_MEGAPIXELS * 1e6
