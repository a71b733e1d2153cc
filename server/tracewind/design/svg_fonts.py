"""Lend the bundled fonts to an SVG whose text is not outlined."""

import io
import re
from functools import lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont

from tracewind.core.bundled import families, font_file
from tracewind.core.page import Face

SANS, SERIF, MONOSPACE = "Inter", "Tinos", "Cousine"
FAMILY_NAMES = (1, 16)  # In a font's table of names.
WEIGHT = re.compile(r"font(?:-weight)?\W+(?:italic\s+)?([1-9]00|bold)")


def unpack_fonts(source: str, folder: Path) -> list[str]:
    """Those that the source names, in a form that resvg reads: it knows no WOFF2."""
    fallbacks = (SANS, SERIF if "serif" in source else SANS, MONOSPACE if "monospace" in source else SANS)
    weights = {400, *(700 if each == "bold" else int(each) for each in WEIGHT.findall(source))}
    faces = {
        family.nearest_face(weight, italic=italic): family.name
        for family in families().values()
        if family.name in fallbacks or family.name in source
        for weight in sorted(weights)
        for italic in (False, "italic" in source)
    }
    paths = [folder / f"{number}.ttf" for number in range(len(faces))]
    for path, (face, name) in zip(paths, faces.items(), strict=True):
        path.write_bytes(_unpacked(face, name))
    return list(map(str, paths))


@lru_cache(maxsize=32)
def _unpacked(face: Face, family_name: str) -> bytes:
    file = io.BytesIO()
    with TTFont(font_file(face), recalcBBoxes=False) as font:
        for entry in (each for each in font["name"].names if each.nameID in FAMILY_NAMES):
            entry.string = family_name  # Some are named for a weight, such as "Nunito ExtraLight".
        font.flavor, font["OS/2"].usWeightClass = None, face.weight
        font.save(file)
    return file.getvalue()
