"""A variable font that no bundled one resembles: Lora, narrowed and leaning back, and wider as it gets heavier."""

import io
import string
from functools import cache

from fontTools import subset, varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.ttLib import TTFont

from tracewind.core.bundled import font_file
from tracewind.core.page import Face

NAME = "Acme Serif"
WIDTHS = {400: 0.8, 700: 1.1}
LEAN = -0.12


@cache
def variable_font(flavour=None):
    space = DesignSpaceDocument()
    space.addAxisDescriptor(name="Weight", tag="wght", minimum=400, default=400, maximum=700)
    for weight, width in WIDTHS.items():
        space.addSourceDescriptor(font=_master(width), location={"Weight": weight})
    font, file = varLib.build(space)[0], io.BytesIO()
    font.flavor = flavour
    font.save(file)
    return file.getvalue()


def _master(width):
    font, cutter = TTFont(font_file(Face("lora", 400))), subset.Subsetter(subset.Options(hinting=False))
    cutter.populate(text=string.ascii_letters + string.digits + " .,")
    cutter.subset(font)
    for tag in {"GDEF", "GPOS", "GSUB", "STAT"} & {*font.keys()}:
        del font[tag]
    for name in font.getGlyphOrder():
        glyph = font["glyf"][name]
        if glyph.numberOfContours > 0:
            glyph.coordinates.transform(((width, 0), (LEAN, 1)))
            glyph.coordinates.toInt()
    for name in font.getGlyphOrder():
        font["glyf"][name].recalcBounds(font["glyf"])
        font["hmtx"][name] = (round(font["hmtx"][name][0] * width), getattr(font["glyf"][name], "xMin", 0))
    font["name"].names = []
    font["name"].setName(NAME, 1, 3, 1, 0x409)
    return font
