"""The theme that the user edits, the CSS compiled from it, and the fonts that both name."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from urllib.parse import quote

from tinycss2.serializer import serialize_string_value

from tracewind.core.bundled import Family, Subset, families, font_file, font_licence
from tracewind.core.digest import sealed
from tracewind.core.own_fonts import OwnFamily
from tracewind.core.page import Element, Face, Page, Theme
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
ONE_OPTICAL_SIZE = "@layer base {\n  html {\n    font-optical-sizing: none;\n  }\n}"
FONTS_ONLY = "/* The fonts that this page needs. Its classes are built by the project's own Tailwind. */"
FONT_FORMATS = {".woff2": "woff2", ".woff": "woff", ".ttf": "truetype"}
# Without the inner rule, Tailwind drops the whole scope.
SCOPED_TAILWIND = """\
/* Tailwind reaches only the generated sections, so the rest of the page keeps its look. */
@scope (:has(> [data-region])) to (:scope > :not([data-region])) {
  & {
    @import "tailwindcss" source(none) theme(inline) important;
  }

  @layer base {
    [data-region] {
      text-rendering: geometricPrecision;
    }
  }
}"""
GUEST_SUFFIX = " Web"
FAMILY_NAME = re.compile(r'^"(.*?)"')

Font = tuple[Face, Subset]


def style_files(page: Page, page_name: str) -> dict[str, bytes]:
    """The stylesheets, the fonts and their licences, by their paths in the assets folder.

    Nothing is compiled in a project, nor from a theme that imports another page's, which takes reading a file.
    """
    fonts, shared = needed_fonts(page.theme, [page.body]), page.theme.shared
    theme = _theme_css(page.theme, page_name, fonts)
    files = {THEME_CSS: theme.encode()}
    if not (page.theme.project_stylesheet or shared):
        compiled = compile_css(theme, (name for element in page.body.walk() for name in element.classes))
        files[COMPILED_CSS] = sealed(compiled.encode())
    return files | font_files(font for font in fonts if not shared or font_path(*font) not in shared.fonts)


def font_files(fonts: Iterable[Font]) -> dict[str, bytes]:
    files = {}
    for face, subset in fonts:
        files[font_path(face, subset)] = font_file(face, subset.name).read_bytes()
        files[f"{FONTS_FOLDER}/{face.family}-license.txt"] = font_licence(face.family).read_bytes()
    return files


def source_rule(page_from_assets: str) -> str:
    return f'@source "{GLOB_SYNTAX.sub("*", page_from_assets)}";'


def guest_theme_css(page_name: str) -> str:
    """For a page that is not ours, without tokens yet."""
    return f"{SCOPED_TAILWIND}\n\n{source_rule(f'../{page_name}')}\n"


def guest_tokens(theme: Theme) -> Theme:
    """Fonts go by names of their own there, lest ours stand in for one that the page names."""
    tokens = ((name, FAMILY_NAME.sub(rf'"\1{GUEST_SUFFIX}"', value)) for name, value in theme.tokens)
    return replace(theme, tokens=tuple(tokens))


def _theme_css(theme: Theme, page_name: str, fonts: list[Font]) -> str:
    shared, source = theme.shared, source_rule(f"../{page_name}")
    tokens = [token for token in theme.tokens if not shared or token[0] not in shared.tokens]
    added = [css_block("@theme", tokens)] * bool(tokens)
    if theme.project_stylesheet:
        blocks = [FONTS_ONLY]
    elif shared:
        blocks = [f'@import "{serialize_string_value(shared.folder)}/{THEME_CSS}";', source, *added]
    else:
        blocks = ['@import "tailwindcss" source(none);', source, *added, PRECISE_TEXT]
    # Tailwind's CLI leaves an import's URLs as they are, so shared fonts are named here again.
    folders = (shared.folder if shared and font_path(*font) in shared.fonts else "" for font in fonts)
    rules = (font_face(*font, folder=folder) for font, folder in zip(fonts, folders, strict=True))
    return "\n\n".join([*blocks, *theme.rules, *rules]) + "\n"


def own_font_rules(own: Collection[OwnFamily], *, in_project: bool) -> tuple[str, ...]:
    """For those that the project's stylesheet does not load itself."""
    rules = [
        _font_face(family.name, " ".join(map(str, dict.fromkeys(file.weights))), file.path, italic=file.italic)
        for family in own
        for file in (() if family.loaded else family.files)
    ]
    return (*rules, *[ONE_OPTICAL_SIZE] * (not in_project and any(family.optical for family in own)))


def needed_fonts(theme: Theme, elements: Iterable[Element]) -> list[Font]:
    text = "".join(_shown_text(each) for element in elements for each in element.walk())
    return [font for face in sorted(set(theme.faces)) for font in fonts_for(face, text)]


def fonts_for(face: Face, text: str) -> list[Font]:
    characters = set(text + text.upper())  # CSS may capitalise a letter into another subset.
    latin, *others = families()[face.family].subsets
    beyond = [character for character in characters if not latin.covers(character)]
    needed = [subset for subset in others if any(map(subset.covers, beyond))]
    return [(face, subset) for subset in (*needed, latin)]  # Where ranges overlap, the last rule wins.


def served_families(theme_css: str, tokens: Mapping[str, str]) -> dict[str, tuple[Family, str]]:
    """For each font token whose family the theme loads from our files: that family, and what its name ends in."""
    ours = [each for each in families().values() if f"{FONTS_FOLDER}/{each.slug}-latin-" in theme_css]
    by_name = {f"{each.name}{suffix}": (each, suffix) for each in ours for suffix in ("", GUEST_SUFFIX)}
    firsts = {name: value.partition(",")[0].strip("\"'") for name, value in tokens.items()}
    return {name.removeprefix("--font-"): by_name[first] for name, first in firsts.items() if first in by_name}


def _shown_text(element: Element) -> str:
    values = (value for name, value in element.attributes if name in SHOWN_ATTRIBUTES)
    return "".join(text for text in (*element.children, *values) if isinstance(text, str))


def font_face(face: Face, subset: Subset, suffix: str = "", folder: str = "") -> str:
    name, path = families()[face.family].name + suffix, posixpath.join(folder, font_path(face, subset))
    return _font_face(name, str(face.weight), path, ("unicode-range", subset.unicode_range), italic=face.italic)


def _font_face(family: str, weight: str, path: str, *more: tuple[str, str], italic: bool) -> str:
    kind = FONT_FORMATS.get(posixpath.splitext(path)[1].lower(), "opentype")
    url = quote(path, safe="/@", errors="surrogateescape")
    declarations = (
        ("font-family", f'"{family}"'),
        ("font-style", "italic" if italic else "normal"),
        ("font-weight", weight),
        ("font-display", "swap"),
        ("src", f'url("{url}") format("{kind}")'),
    )
    return css_block("@font-face", (*declarations, *more))


def font_path(face: Face, subset: Subset) -> str:
    return f"{FONTS_FOLDER}/{font_file(face, subset.name).name}"


def css_block(rule: str, declarations: Iterable[tuple[str, str]]) -> str:
    return "\n".join([f"{rule} {{", *(f"  {name}: {value};" for name, value in declarations), "}"])
