"""Lend the bundled fonts to an SVG whose text is not outlined."""

from pathlib import Path

from fontTools.ttLib import TTFont

from tracewind.core.bundled import families, font_file

SANS, SERIF, MONOSPACE = "Inter", "Tinos", "Cousine"
FAMILY_NAMES = (1, 16)  # In a font's table of names.


def unpack_fonts(source: str, folder: Path) -> list[str]:
    """Those that the source names, in a form that resvg reads: it knows no WOFF2."""
    named = f"{source} {SANS} {SERIF * ('serif' in source)} {MONOSPACE * ('monospace' in source)}"
    paths: list[str] = []
    for family in (each for each in families().values() if each.name in named):
        for face in (each for each in family.faces if "italic" in source or not each.italic):
            paths.append(str(folder / f"{len(paths)}.ttf"))
            with TTFont(font_file(face), recalcBBoxes=False) as font:
                for entry in (each for each in font["name"].names if each.nameID in FAMILY_NAMES):
                    entry.string = family.name  # Some are named for a weight, such as "Nunito ExtraLight".
                font.flavor, font["OS/2"].usWeightClass = None, face.weight
                font.save(paths[-1])
    return paths
