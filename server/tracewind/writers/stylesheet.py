"""The theme that the user edits, the CSS compiled from it, and the fonts that both name."""

import re

from tracewind.core.bundled import Subset, families, font_file, font_licence
from tracewind.core.digest import sealed
from tracewind.core.page import Element, Face, Page
from tracewind.core.record import COMPILED_CSS, FONTS_FOLDER, THEME_CSS
from tracewind.writers.tailwind import compile_css

SHOWN_ATTRIBUTES = ("alt", "placeholder", "value")
# Tailwind reads @source as a glob and knows no escapes, so a wildcard stands in for these.
GLOB_SYNTAX = re.compile(r"[\x00-\x1f\"\\*?!\[\]{}()]+")
# The text was fitted with fractional glyph advances, which browsers on Linux use only when asked to.
PRECISE_TEXT = """\
@layer base {
  html {
    text-rendering: geometricPrecision;
  }
}"""


def style_files(page: Page, page_name: str) -> dict[str, bytes]:
    """Both stylesheets, the fonts and their licences, by their paths in the assets folder."""
    fonts = _needed_fonts(page)
    theme = _theme_css(page, page_name, fonts)
    compiled = compile_css(theme, (name for element in page.body.walk() for name in element.classes))
    files = {THEME_CSS: theme.encode(), COMPILED_CSS: sealed(compiled.encode())}
    for face, subset in fonts:
        files[_font_path(face, subset)] = font_file(face, subset.name).read_bytes()
        files[f"{FONTS_FOLDER}/{face.family}-license.txt"] = font_licence(face.family).read_bytes()
    return files


def _theme_css(page: Page, page_name: str, fonts: list[tuple[Face, Subset]]) -> str:
    blocks = ['@import "tailwindcss" source(none);', f'@source "../{GLOB_SYNTAX.sub("*", page_name)}";']
    if page.theme.tokens:
        blocks.append(_block("@theme", page.theme.tokens))
    blocks += [PRECISE_TEXT, *(_font_face(face, subset) for face, subset in fonts)]
    return "\n\n".join(blocks) + "\n"


def _needed_fonts(page: Page) -> list[tuple[Face, Subset]]:
    text = "".join(map(_shown_text, page.body.walk()))
    characters = set(text + text.upper())  # CSS may capitalise a letter into another subset.
    fonts: list[tuple[Face, Subset]] = []
    for face in sorted(set(page.theme.faces)):
        latin, *others = families()[face.family].subsets
        beyond = [character for character in characters if not latin.covers(character)]
        needed = [subset for subset in others if any(map(subset.covers, beyond))]
        fonts += [(face, subset) for subset in (*needed, latin)]  # Where ranges overlap, the last rule wins.
    return fonts


def _shown_text(element: Element) -> str:
    values = (value for name, value in element.attributes if name in SHOWN_ATTRIBUTES)
    return "".join(text for text in (*element.children, *values) if isinstance(text, str))


def _font_face(face: Face, subset: Subset) -> str:
    declarations = (
        ("font-family", f'"{families()[face.family].name}"'),
        ("font-style", "italic" if face.italic else "normal"),
        ("font-weight", str(face.weight)),
        ("font-display", "swap"),
        ("src", f'url("{_font_path(face, subset)}") format("woff2")'),
        ("unicode-range", subset.unicode_range),
    )
    return _block("@font-face", declarations)


def _font_path(face: Face, subset: Subset) -> str:
    return f"{FONTS_FOLDER}/{font_file(face, subset.name).name}"


def _block(rule: str, declarations: tuple[tuple[str, str], ...]) -> str:
    return "\n".join([f"{rule} {{", *(f"  {name}: {value};" for name, value in declarations), "}"])
