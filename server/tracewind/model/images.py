"""Fit pixels to the API's limits, so that it never shrinks or refuses them."""

import io
import math
from dataclasses import dataclass

import PIL.Image

from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box

PATCH = 28  # Pixels each way that make one token.
MOST_BYTES = 1_000_000  # Of one file. Twenty of them, in Base64, stay under a request's 32 MB.
JPEG_QUALITY = 88


@dataclass(frozen=True)
class Detail:
    """How large a part of a design is shown. The API takes 2576 pixels a side and 4,784 tokens an image."""

    widest: int
    tallest: int  # Of one slice.
    most_slices: int
    most_zoom: float  # Image pixels to a CSS pixel.


CLOSE_UP = Detail(widest=1792, tallest=2000, most_slices=5, most_zoom=2)
OVERVIEW = Detail(widest=1024, tallest=2000, most_slices=4, most_zoom=1)


@dataclass(frozen=True)
class Image:
    data: bytes
    media_type: str
    width: int
    height: int

    @property
    def tokens(self) -> int:
        return math.ceil(self.width / PATCH) * math.ceil(self.height / PATCH)


@dataclass(frozen=True)
class Strip:
    """One picture, as slices from top to bottom."""

    slices: tuple[Image, ...]
    zoom: float  # Its pixels to a CSS pixel.

    @property
    def description(self) -> str:
        width, height = self.slices[0].width, sum(each.height for each in self.slices)
        cut = f", cut into {len(self.slices)} images from top to bottom, each {self.slices[0].height} px tall"
        return f"{width}x{height} px{cut if len(self.slices) > 1 else ''}; {self.zoom:.3g} px to a CSS pixel"


def part_of(design: Design, box: Box, detail: Detail = CLOSE_UP) -> Strip:
    pixels = design.pixels[box.scaled(design.scale).window]
    return sliced(pixels if pixels.size else design.pixels, design.scale, detail)


def sliced(pixels: Pixels, scale: float, detail: Detail = CLOSE_UP) -> Strip:
    """`scale` is the pixels to a CSS pixel."""
    height, width = pixels.shape[:2]
    factor = min(1, detail.most_zoom / scale, detail.widest / width, detail.tallest * detail.most_slices / height)
    size = max(round(width * factor), 1), max(round(height * factor), 1)
    whole = PIL.Image.fromarray(pixels).resize(size, PIL.Image.Resampling.LANCZOS, reducing_gap=3)
    step = math.ceil(whole.height / math.ceil(whole.height / detail.tallest))
    windows = ((0, top, whole.width, min(top + step, whole.height)) for top in range(0, whole.height, step))
    return Strip(tuple(_encoded(whole.crop(window)) for window in windows), scale * factor)


def _encoded(image: PIL.Image.Image) -> Image:
    """Lossless, unless it is too photographic for that."""
    file, kind, quality = io.BytesIO(), "png", JPEG_QUALITY
    image.save(file, kind, compress_level=3)
    while file.tell() > MOST_BYTES and quality:
        file, kind = io.BytesIO(), "jpeg"
        image.save(file, kind, quality=quality)
        quality //= 2
    return Image(file.getvalue(), f"image/{kind}", *image.size)
