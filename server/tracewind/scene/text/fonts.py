"""Fonts as measuring tools: how wide a text is, and how it looks."""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import cv2
import numpy as np
import uharfbuzz
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._f_v_a_r import Axis
from numpy.typing import NDArray
from PIL import Image, ImageFont

from tracewind.core.page import Face
from tracewind.core.typefaces import file_of

EM = 32  # Pixels to the em in a drawn word.
BASELINE = 34  # The row of its baseline.
ROWS = 46
INSET = 8  # The column at which it starts.
OVERSAMPLING = 4  # Glyphs are drawn larger and shrunk, so that hinting does not bend their proportions.
SHAPING_TABLES = ("head", "maxp", "cmap", "hhea", "hmtx", "GDEF", "GPOS", "GSUB")
VARIATION_TABLES = ("fvar", "avar", "HVAR")
OUTLINE_TABLES = ("fvar", "avar", "gvar", "glyf", "loca")  # Without HVAR, advances vary with the outlines.
NO_LIGATURES = {"liga": False, "clig": False, "calt": False}
UNKNOWN_ADVANCE = 0.6  # Em, for a character that only the visitor's own fonts have.


@dataclass(frozen=True)
class Glyph:
    cover: NDArray[np.float32]  # ROWS high.
    left: int  # From the pen.

    @cached_property
    def ink(self) -> tuple[float, float]:
        """Where the ink starts and ends, in em from the pen."""
        columns = np.flatnonzero(self.cover.max(axis=0) > 0.35)
        return ((self.left + int(columns[0])) / EM, (self.left + int(columns[-1]) + 1) / EM) if columns.size else (0, 0)

    @cached_property
    def by_columns(self) -> NDArray[np.float32]:
        """Flat, so that it is added to a word in one run."""
        return self.cover.ravel("F")


def is_wide(character: str) -> bool:
    """Chinese, Japanese and Korean characters fill a square in any font."""
    return unicodedata.east_asian_width(character) in "WF"


class Font:
    """Lengths are in em."""

    def __init__(self, face: Face) -> None:
        self.face = face
        path = file_of(face)
        source = TTFont(path, lazy=True)
        axes = {axis.axisTag: _setting(axis, face) for axis in source["fvar"].axes} if "fvar" in source else {}
        varying = () if not axes else VARIATION_TABLES if "HVAR" in source else OUTLINE_TABLES
        self._tables = {tag: source.reader[tag] for tag in (*SHAPING_TABLES, *varying) if tag in source.reader}
        self._units: int = source["head"].unitsPerEm
        self.ascent: float = source["hhea"].ascent / self._units
        self.descent: float = -source["hhea"].descent / self._units
        shaper_face = uharfbuzz.Face.create_for_tables(lambda _, tag, tables: tables.get(tag, b""), self._tables)
        self._shaper = uharfbuzz.Font(shaper_face)
        self._painter = ImageFont.truetype(path, EM * OVERSAMPLING, layout_engine=ImageFont.Layout.BASIC)
        if axes:
            self._shaper.set_variations(axes)
            self._painter.set_variation_by_axes(list(axes.values()))
        self._glyphs: dict[str, Glyph] = {}
        self.advances = lru_cache(maxsize=512)(self._shape)
        self.width = lru_cache(maxsize=512)(self._width)
        self.bearings = lru_cache(maxsize=512)(self._bearings)

    def has(self, character: str) -> bool:
        return bool(self._shaper.get_nominal_glyph(ord(self._stand_in(character))))

    def _width(self, text: str) -> float:
        return float(self.advances(text).sum())

    def _bearings(self, text: str) -> tuple[float, float]:
        """The blank before the text's first letter and after its last."""
        first, last = self.glyph(text[0]), self.glyph(text[-1])
        return first.ink[0], self.width(text[-1]) - last.ink[1]

    def draw(self, text: str, pens: NDArray[np.float64]) -> NDArray[np.float32]:
        """The text's cover, with each character at its pen position."""
        columns = (pens * EM + INSET + 0.5).astype(int).tolist()
        canvas, end = np.zeros((max(columns) + 2 * EM) * ROWS, np.float32), 0
        for character, column in zip(text, columns, strict=True):
            glyph = self.glyph(character)
            start = max(column + glyph.left, 0) * ROWS
            stop = start + len(glyph.by_columns)
            canvas[start:stop] += glyph.by_columns
            end = max(end, stop)
        return np.asarray(cv2.transpose(canvas[: end + INSET * ROWS].reshape(-1, ROWS)))

    def glyph(self, character: str) -> Glyph:
        if (glyph := self._glyphs.get(character)) is None:
            glyph = self._glyphs[character] = self._paint(character) if self.has(character) else _block(character)
        return glyph

    def _stand_in(self, character: str) -> str:
        """An accented letter outside the Latin subset measures like its base letter."""
        return (
            character if self._shaper.get_nominal_glyph(ord(character)) else unicodedata.normalize("NFD", character)[0]
        )

    def _shape(self, text: str) -> NDArray[np.float64]:
        """Each character's advance, kerning included."""
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(self._stand_in(character)) for character in text])
        buffer.direction, buffer.script = "ltr", "Latn"
        uharfbuzz.shape(self._shaper, buffer, NO_LIGATURES)
        advances = np.zeros(len(text))
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            unknown = 1.0 if is_wide(text[info.cluster]) else UNKNOWN_ADVANCE
            advances[info.cluster] += position.x_advance / self._units if info.codepoint else unknown
        return advances

    def _paint(self, character: str) -> Glyph:
        mask, (left, top) = self._painter.getmask2(self._stand_in(character), "L", anchor="ls")
        width, height = mask.size
        first = left // OVERSAMPLING
        columns = min(-(-(left + width) // OVERSAMPLING) - first, 3 * EM // 2) or 1
        large = Image.new("L", (columns * OVERSAMPLING, ROWS * OVERSAMPLING))
        x, y = left - first * OVERSAMPLING, BASELINE * OVERSAMPLING + top
        if width and height:
            large.im.paste(mask, (x, y, x + width, y + height))
        return Glyph((np.asarray(large.reduce(OVERSAMPLING)) / 255).astype(np.float32), first)


def _setting(axis: Axis, face: Face) -> float:
    """As a browser sets it."""
    wanted = {"wght": face.weight, "wdth": 100}.get(axis.axisTag, axis.defaultValue)
    return float(min(max(wanted, axis.minValue), axis.maxValue))


def _block(character: str) -> Glyph:
    """An even grey block with the usual extent of a character that we have no font for."""
    wide = is_wide(character)
    cover = np.zeros((ROWS, round(EM * (0.88 if wide else 0.5))), np.float32)
    top, bottom = (0.79, 0.06) if wide else (0.6, 0)
    if not unicodedata.category(character).startswith("P"):
        cover[BASELINE - round(EM * top) : BASELINE + round(EM * bottom)] = 0.4
    else:
        cover[BASELINE - EM // 4 : BASELINE, : EM // 4] = 0.4
    return Glyph(cover, 2)


@cache
def font(face: Face) -> Font:
    return Font(face)
