"""Draw an image file as a browser would. The file is not trusted, and one that cannot be drawn is simply no picture."""

import io
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import resvg_py
from PIL import Image, ImageCms, ImageOps

from tracewind.core.design import Pixels

FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF")
MOST_PIXELS = 60_000_000
LARGEST_SVG = 3_000_000  # Bytes.
SVG = "{http://www.w3.org/2000/svg}"
LENGTH = re.compile(r"\s*([0-9]*\.?[0-9]+)\s*(px|pt|mm|cm|in|em|rem|)\s*")
UNITS = {"": 1, "px": 1, "pt": 4 / 3, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16, "rem": 16}
ORIENTATION = 0x0112  # The EXIF tag. From 5 on, its values swap width and height.


@dataclass(frozen=True, eq=False)
class Raster:
    pixels: Pixels  # RGBA, with the colours multiplied by alpha.
    size: tuple[float, float]  # The file's own.


def is_vector(path: Path) -> bool:
    return path.suffix.lower() == ".svg"


def decode(path: Path, longest: int) -> Raster | None:
    """With at most so many pixels on its longer side."""
    try:
        return _vector(path, longest) if is_vector(path) else _bitmap(path, longest)
    except (OSError, ValueError, SyntaxError, LookupError, ArithmeticError, EOFError, RuntimeError):
        return None


def _bitmap(path: Path, longest: int) -> Raster | None:
    with suppress(Image.DecompressionBombError), warnings.catch_warnings(action="ignore"):  # noqa: SIM117
        with Image.open(path, formats=FORMATS) as file:
            if file.width * file.height > MOST_PIXELS:
                return None
            size = file.size[::-1] if file.getexif().get(ORIENTATION) in (5, 6, 7, 8) else file.size
            file.draft(None, _fitted(file.size, longest))
            image, profile = ImageOps.exif_transpose(file), file.info.get("icc_profile")
            if image.mode.startswith("I"):  # Pillow clips 16-bit grey instead of scaling it.
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
            if max(size) > longest:
                image = image.resize(_fitted(size, longest), Image.Resampling.HAMMING)
            return Raster(_premultiplied(_in_srgb(image, profile) if profile else image), size)
    return None


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    with suppress(ImageCms.PyCMSError):  # Browsers, too, ignore a profile that does not fit its image.
        return ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB")) or image
    return image


def _vector(path: Path, longest: int) -> Raster | None:
    if path.stat().st_size > LARGEST_SVG or (root := ElementTree.fromstring(path.read_bytes())).tag != f"{SVG}svg":
        return None
    size = _size_of(root)
    # In an <img>, a browser loads nothing that an SVG names. The renderer would.
    for element in root.iter():
        outside = (name for name, value in element.items() if name.endswith("href") and not _is_own(value))
        for name in list(outside):
            del element.attrib[name]
    width, height = _fitted(size, longest)
    root.attrib = {"viewBox": f"0 0 {size[0]} {size[1]}", **root.attrib, "width": str(width), "height": str(height)}
    root.set("style", re.sub(r"(?<![\w-])(width|height)\s*:[^;]*;?", "", root.get("style", "")))
    has_text = next(root.iter(f"{SVG}text"), None) is not None
    png = resvg_py.svg_to_bytes(ElementTree.tostring(root, "unicode"), skip_system_fonts=not has_text)
    with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
        return Raster(_premultiplied(image), size)


def _is_own(reference: str) -> bool:
    return reference.startswith("#") or bool(re.match(r"data:image/(png|jpe?g|webp|gif);base64,", reference))


def _size_of(root: ElementTree.Element) -> tuple[float, float]:
    width, height = (LENGTH.fullmatch(root.get(name, "")) for name in ("width", "height"))
    if width and height:
        size = float(width[1]) * UNITS[width[2]], float(height[1]) * UNITS[height[2]]
    else:
        _, _, across, down = map(float, root.get("viewBox", "").replace(",", " ").split())
        size = across, down
    if not all(0 < side < np.inf for side in size):
        raise ValueError("It has no size.")
    return size


def _fitted(size: tuple[float, float], longest: int) -> tuple[int, int]:
    width, height = (max(round(side * longest / max(size)), 1) for side in size)
    return width, height


def _premultiplied(image: Image.Image) -> Pixels:
    return np.asarray(image.convert("RGBA").convert("RGBa"))
