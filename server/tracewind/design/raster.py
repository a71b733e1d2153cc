"""Decode a bitmap with Pillow."""

import warnings
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError

from tracewind.design.decoded import Decoded
from tracewind.design.formats import FORMATS, OtherFormatError, damaged
from tracewind.design.limits import require_bytes, require_size, too_many_pixels

DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError)


def decode_raster(file: BinaryIO, path: Path, scale: float | None) -> Decoded:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = _header(file, path, scale)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except UnidentifiedImageError:
        raise OtherFormatError from None
    except DECODING_ERRORS as error:
        raise damaged(path, error) from None
    return Decoded(image, image.format or "PNG")


def refuse_oversized(path: Path, scale: float | None) -> None:
    """Whatever else is wrong with the file is told when it is loaded."""
    with suppress(*DECODING_ERRORS), warnings.catch_warnings(action="ignore"):
        if path.is_file():
            require_bytes(path, path.stat().st_size)
            with path.open("rb") as file:
                _header(file, path, scale)


def _header(file: BinaryIO, path: Path, scale: float | None) -> Image.Image:
    try:
        image = Image.open(file, formats=FORMATS)
    except Image.DecompressionBombError:
        raise too_many_pixels(path) from None
    require_size(path, image.size, scale)
    return image
