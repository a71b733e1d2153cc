"""Bring an image of any mode and profile to opaque sRGB."""

import io

import cv2
import numpy as np
from PIL import Image, ImageCms

from tracewind.core.design import Pixels

WHITE_GROUND = (255, 255, 255)
DARK_GROUND = (24, 24, 27)
# Lightness, of 255. Letters this light were drawn for a dark ground, and so were shapes that would vanish on white.
LIGHT_LETTERS = 160
LIGHT_SHAPES = 225
LETTER_HEIGHTS = (5, 200)  # Image pixels.
FEWEST_LETTERS = 10


def opaque_srgb(image: Image.Image) -> tuple[Pixels, Pixels | None]:
    """With the alpha channel that it had, if anything was transparent."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Pillow clips 16-bit grey instead of scaling it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    alpha = None
    if image.has_transparency_data:
        image = image.convert("LA" if image.mode in ("L", "LA") else "RGBA")
        alpha = image.getchannel("A")
    if image.mode not in ("RGB", "L", "CMYK"):
        image = image.convert("L" if image.mode == "LA" else "RGB")
    image = (profile and _to_srgb(image, profile)) or (image if image.mode == "RGB" else image.convert("RGB"))
    if alpha is None or alpha.getextrema()[0] == 255:
        return np.asarray(image), None
    flat = Image.new("RGB", image.size, _ground(np.asarray(image.convert("L")), np.asarray(alpha) > 127))
    flat.paste(image, mask=alpha)
    return np.asarray(flat), np.asarray(alpha)


def _to_srgb(image: Image.Image, profile: bytes) -> Image.Image | None:
    try:
        return ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB")
    except ImageCms.PyCMSError:  # Browsers, too, ignore a profile that does not fit its image.
        return None


def _ground(grey: Pixels, drawn: np.typing.NDArray[np.bool_]) -> tuple[int, int, int]:
    """White, unless what stands on the bare ground would be lost there."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(drawn.view(np.uint8))
    width, height, area = stats.T[2:]
    lettery = (height >= LETTER_HEIGHTS[0]) & (height <= LETTER_HEIGHTS[1]) & (width <= 2 * height)
    lettery &= area < 0.85 * width * height
    lettery[0] = False
    if lettery.sum() >= FEWEST_LETTERS:
        is_light = np.median(grey[lettery[labels]]) > LIGHT_LETTERS
    else:
        is_light = 0 < drawn.mean() < 0.5 and np.percentile(grey[drawn], 2) > LIGHT_SHAPES
    return DARK_GROUND if is_light else WHITE_GROUND
