"""Small pictures for hovers, as data URLs that stay under an editor's size limit."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.core.record import DesignSource
from tracewind.design.formats import FORMATS
from tracewind.design.load import load_recorded
from tracewind.originals.decoding import decode
from tracewind.pipeline.designs import Stamp, stamp

LARGEST = (444, 154)  # Pixels. With its frame and text, it fits VS Code's lowest hover.
MOST_BYTES = 60_000  # VS Code cuts a hover at 100,000 characters, and Base64 adds a third.
QUALITIES = (85, 60, 30, 10)
KEPT_WIDTH = 960  # Pixels, of a design that is held in memory for cropping.
# Mid greys, on which both white and black drawings show, whatever the editor's theme.
CHECKS = (150, 175)
CHECK_SIDE = 8  # Pixels, which is also the width of the frame.


@dataclass(frozen=True)
class Thumbnail:
    url: str | None  # None for a file that cannot be shown.
    size: tuple[int, int] | None  # Of the original, in pixels.
    file_size: int


def picture_thumbnail(path: Path) -> Thumbnail:
    return _picture(path, stamp(path))


def design_thumbnail(path: Path, source: DesignSource, box: Box) -> str | None:
    return _crop(path, stamp(path), source, box)


def crop_and_file(design: Path, source: DesignSource, box: Box, file: Path) -> str | None:
    """A part of the design, and beside it a file at the same height."""
    return _beside(design, source, box, file, (stamp(design), stamp(file)))


def side_by_side(images: Sequence[Image.Image]) -> str:
    """At one scale, with the frame's check between them."""
    gaps, room = CHECK_SIDE * (len(images) - 1), LARGEST
    scale = min(1, (room[0] - gaps) / sum(each.width for each in images), room[1] / max(each.height for each in images))
    parts = [
        each.resize([max(round(side * scale), 1) for side in each.size], Image.Resampling.LANCZOS) for each in images
    ]
    row, left = Image.new("RGBA", (sum(each.width for each in parts) + gaps, max(each.height for each in parts))), 0
    for part in parts:
        row.paste(part, (left, 0))
        left += part.width + CHECK_SIDE
    return _encoded(row)


@lru_cache(maxsize=512)
def _picture(path: Path, seen: Stamp) -> Thumbnail:
    file_size = seen[2]
    if path.suffix.lower() == ".svg":
        return Thumbnail(_framed_svg(path.read_bytes()) if file_size < MOST_BYTES * 3 / 4 else None, None, file_size)
    try:
        with Image.open(path, formats=(*FORMATS, "ICO")) as image:
            size = image.size
            image.thumbnail(LARGEST)
            return Thumbnail(_encoded(ImageOps.exif_transpose(image)), size, file_size)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return Thumbnail(None, None, file_size)


@lru_cache(maxsize=256)
def _crop(path: Path, seen: Stamp, source: DesignSource, box: Box) -> str | None:
    if not (part := _part(path, seen, source, box)):
        return None
    part.thumbnail(LARGEST)
    return _encoded(part)


@lru_cache(maxsize=256)
def _beside(design: Path, source: DesignSource, box: Box, file: Path, seen: tuple[Stamp, Stamp]) -> str | None:
    part, raster = _part(design, seen[0], source, box), decode(file, LARGEST[0])
    if not part or not raster:
        return None
    drawn = Image.frombytes("RGBa", raster.pixels.shape[1::-1], raster.pixels.tobytes()).convert("RGBA")
    room = LARGEST[0], min(max(part.height, LARGEST[1] // 2), LARGEST[1])
    return side_by_side([ImageOps.contain(each, room) for each in (part, drawn)])


def _part(path: Path, seen: Stamp, source: DesignSource, box: Box) -> Image.Image | None:
    if not (design := _reduced(path, seen, source)):
        return None
    area = box.scaled(design.width / source.box.width).clipped(Box(0, 0, *design.size)).rounded()
    return design.crop(area) if area.area >= 1 else None


@lru_cache(maxsize=4)
def _reduced(path: Path, _seen: Stamp, source: DesignSource) -> Image.Image | None:
    try:
        image = Image.fromarray(load_recorded(path, source, source.scale).pixels)
    except TracewindError:
        return None
    return image.reduce(max(image.width // KEPT_WIDTH, 1))


def _encoded(image: Image.Image) -> str:
    rows, columns = np.indices((image.height + 2 * CHECK_SIDE, image.width + 2 * CHECK_SIDE)) // CHECK_SIDE
    framed = Image.fromarray(np.array(CHECKS, np.uint8)[(rows + columns) % 2]).convert("RGB")
    drawn = image.convert("RGBA")
    framed.paste(drawn, (CHECK_SIDE, CHECK_SIDE), drawn)
    for quality in QUALITIES:
        file = io.BytesIO()
        framed.save(file, "JPEG", quality=quality, subsampling=0)
        if file.tell() <= MOST_BYTES:
            break
    return _data_url("jpeg", file.getvalue())


def _framed_svg(data: bytes) -> str:
    """As an image within an image, where it can run and load nothing."""
    side, inner = LARGEST[1], LARGEST[1] - 2 * CHECK_SIDE
    ground = f'<rect width="{side}" height="{side}" fill="rgb{(CHECKS[1],) * 3}"/>'
    url = _data_url("svg+xml", data)
    drawing = f'<image x="{CHECK_SIDE}" y="{CHECK_SIDE}" width="{inner}" height="{inner}" href="{url}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{ground}{drawing}</svg>'
    return _data_url("svg+xml", svg.encode())


def _data_url(subtype: str, data: bytes) -> str:
    return f"data:image/{subtype};base64,{base64.b64encode(data).decode()}"
