"""What a decoder makes of a file."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from tracewind.design.limits import LONGEST_SIDE, MOST_MEGAPIXELS, require_size


@dataclass(frozen=True)
class Decoded:
    image: Image.Image
    format: str  # Such as "PNG" or "PDF".
    zoom: int | None = None  # Of a vector drawing: the pixels that were drawn for each of its CSS pixels.
    page: int = 1
    pages: int = 1


def zoom_for(path: Path, size: tuple[float, float]) -> int:
    """As on a dense screen, unless a drawing of so many CSS pixels would then be beyond the limits."""
    require_size(path, size, 1)
    return 2 if 4 * size[0] * size[1] <= MOST_MEGAPIXELS * 1e6 and 2 * max(size) <= LONGEST_SIDE else 1
