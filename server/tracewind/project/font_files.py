"""What a font file says of itself."""

import hashlib
import io
import logging
import re
import string
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tracewind.core.bundled import Generic

FONT_ENDINGS = (".woff2", ".woff", ".ttf", ".otf")  # The best first.
LARGEST_FONT = 12 * 2**20  # Bytes.
NORMAL_WIDTH = 5
LONGEST_NAME = 48
REGULAR = 400
WEIGHT_ENDING = re.compile(r" (?:(?:extra|ultra|semi|demi) ?)?(thin|light|regular|medium|bold|heavy|black)$", re.I)
GENERICS: tuple[tuple[str, Generic], ...] = (
    ("mono|code", "monospace"), ("sans", "sans-serif"), ("serif|slab", "serif"), ("script|hand", "cursive"),
)  # fmt: skip
SERIF_STYLES = range(2, 11)  # In PANOSE.

logging.getLogger("fontTools").setLevel(logging.ERROR)  # It remarks on harmless oddities, such as a font's dates.


@dataclass(frozen=True)
class Description:
    family: str
    generic: Generic
    weights: tuple[int, int]
    italic: bool
    optical: bool
    digest: str


def described(path: Path) -> Description | None:
    """None for a file that is damaged, and for a font without the Latin alphabet, such as one of icons."""
    try:
        status = path.stat()
    except OSError:
        return None
    return _described(path, status.st_size, status.st_mtime_ns) if status.st_size <= LARGEST_FONT else None


def hundreds(weight: float) -> int:
    return min(max(int(weight / 100 + 0.5), 1), 9) * 100


def _family_name(name: str, weight: int) -> str:
    """Old formats count each weight as a family, such as "Lora SemiBold". "Archivo Black" is a regular, and stays."""
    words = " ".join(re.findall(r"[A-Za-z0-9]+", name))[:LONGEST_NAME].strip()
    ending = WEIGHT_ENDING.search(words)
    is_weight = ending and (ending[1].lower() == "regular" or hundreds(weight) != REGULAR)
    return (words[: ending.start()] if ending and is_weight else words) or "Own"


@lru_cache(maxsize=256)
def _described(path: Path, _size: int, _changed: int) -> Description | None:
    from fontTools.ttLib import TTFont
    from PIL import ImageFont

    try:
        data = path.read_bytes()
        font = TTFont(io.BytesIO(data), lazy=True)
        font.setGlyphOrder([f"glyph{index}" for index in range(font["maxp"].numGlyphs)])  # Names are slow to read.
        if not set(map(ord, string.ascii_letters + string.digits)) <= font.getBestCmap().keys():
            return None
        ImageFont.truetype(io.BytesIO(data)).getmask("Ag")
        metrics = font["OS/2"]
        axes = {axis.axisTag: axis for axis in font["fvar"].axes} if "fvar" in font else {}
        ends = (axes["wght"].minValue, axes["wght"].maxValue) if "wght" in axes else (metrics.usWeightClass,) * 2
        name = _family_name(font["name"].getBestFamilyName() or "", metrics.usWeightClass)
        name += f" W{metrics.usWidthClass}" * (metrics.usWidthClass != NORMAL_WIDTH and " " not in name)
        by_shape: Generic = "serif" if metrics.panose.bSerifStyle in SERIF_STYLES else "sans-serif"
        generic = next((generic for words, generic in GENERICS if re.search(words, name.lower())), by_shape)
        weights = (hundreds(min(ends)), hundreds(max(ends)))
        digest = hashlib.sha256(data).hexdigest()
        return Description(name, generic, weights, bool(metrics.fsSelection & 1), "opsz" in axes, digest)
    except Exception:  # fontTools raises whatever a damaged table happens to lead to.
        return None
