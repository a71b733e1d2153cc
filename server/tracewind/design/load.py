"""Decode an image file into upright, opaque sRGB pixels."""

import hashlib
import io
import math
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from tracewind.core.design import Design, Pixels
from tracewind.core.errors import TracewindError
from tracewind.design.scale import infer_scale

FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
MOST_MEGAPIXELS = 150
SCALES = (0.25, 8.0)
# Content this light (of 255) would vanish on white, so it was drawn for a dark ground.
LIGHT_CONTENT = 225
DARK_GROUND = (24, 24, 27)


def load(path: Path, scale: float | None = None) -> Design:
    if scale is not None and not SCALES[0] <= scale <= SCALES[1]:
        raise TracewindError(f"A scale of {scale:g} is out of range. Give one from {SCALES[0]:g} to {SCALES[1]:g}.")
    data = _read(path)
    image = _decode(data, path)
    density = float(image.info.get("dpi", (0,))[0])
    pixels = _opaque_srgb(image)
    scale = scale or infer_scale(pixels, path.stem, density if math.isfinite(density) else 0)
    return Design(path.stem, pixels, scale, hashlib.sha256(data).hexdigest(), image.format in ("JPEG", "MPO"))


def _read(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        raise TracewindError(f"{path} does not exist. Check the path.") from None
    except IsADirectoryError:
        raise TracewindError(f"{path} is a folder. Name an image file.") from None
    except OSError as error:
        raise TracewindError(f"{path} cannot be read: {error.strerror}. Check the file's permissions.") from None
    if not data:
        raise TracewindError(f"{path} is empty. Export the design again.")
    return data


def _decode(data: bytes, path: Path) -> Image.Image:
    too_large = TracewindError(f"{path} has over {MOST_MEGAPIXELS} megapixels. Export it at a smaller scale.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise too_large
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise TracewindError(
            f"{path} is not an image that Tracewind reads. Export the design as PNG, JPEG or WebP."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise TracewindError(f"{path} is truncated or damaged ({error}). Export the design again.") from None
    return image


def _opaque_srgb(image: Image.Image) -> Pixels:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Pillow clips 16-bit grey instead of scaling it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    alpha = None
    if image.has_transparency_data:
        alpha = image.convert("RGBA").getchannel("A")
        image = image.convert("LA" if image.mode in ("L", "LA") else "RGBA")
    if image.mode not in ("RGB", "L", "CMYK"):
        image = image.convert("L" if image.mode == "LA" else "RGB")
    image = _to_srgb(image, profile) if profile else image.convert("RGB")
    if alpha is not None and not np.all(np.asarray(alpha) == 255):
        image = Image.composite(image, Image.new("RGB", image.size, _ground(image, alpha)), alpha)
    return np.asarray(image)


def _to_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    try:
        converted = ImageCms.profileToProfile(
            image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except ImageCms.PyCMSError:  # Browsers, too, ignore a profile that does not fit its image.
        converted = None
    return converted or image.convert("RGB")


def _ground(image: Image.Image, alpha: Image.Image) -> tuple[int, int, int]:
    """White, unless all that is drawn is so light that it would be lost there."""
    drawn = np.asarray(image.convert("L"))[np.asarray(alpha) > 127]
    sparse = 0 < drawn.size < alpha.width * alpha.height / 2
    return DARK_GROUND if sparse and np.percentile(drawn, 2) > LIGHT_CONTENT else (255, 255, 255)
