"""Decode a bitmap with Pillow."""

import warnings
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError

from tracewind.design.decoded import Decoded
from tracewind.design.formats import FORMATS, OtherFormatError, damaged
from tracewind.design.limits import require_size, too_many_pixels


def decode_raster(file: BinaryIO, path: Path, scale: float | None) -> Decoded:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(file, formats=FORMATS)
            require_size(path, image.size, scale)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise too_many_pixels(path) from None
    except UnidentifiedImageError:
        raise OtherFormatError from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError) as error:
        raise damaged(path, error) from None
    return Decoded(image, image.format or "PNG")
