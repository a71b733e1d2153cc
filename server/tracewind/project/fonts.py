"""Gather a project's font files into families."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import tinycss2

from tracewind.core.bundled import is_bundled_font
from tracewind.core.own_fonts import FAMILY_PATTERN, FontFile, OwnFamily
from tracewind.core.project import Bounds, Sheet
from tracewind.project.declarations import declared, top_rules
from tracewind.project.font_files import FONT_ENDINGS, Description, described, hundreds
from tracewind.project.packages import packages_around
from tracewind.project.sheets import url_of

MOST_FILES = 120
MOST_FAMILIES = 12  # Each adds to the time of fitting.
WEIGHT_WORDS = {"normal": "400", "bold": "700"}
SERVED_FOLDERS = ("public", "static", "")


def own_families(paths: Sequence[Path], sheets: Sequence[Sheet], assets: Path, bounds: Bounds) -> dict[str, OwnFamily]:
    """By slugs that change with their files. What the stylesheets load comes first, under the names that they give."""
    loaded = list(_loaded(sheets, bounds))
    named = {path.resolve().with_suffix("") for path, _ in loaded}
    loose = [path for path in paths if path.with_suffix("") not in named and not is_bundled_font(path)][:MOST_FILES]
    groups: dict[str, dict[tuple[tuple[int, int], bool], tuple[Path, Description]]] = {}
    served = {font.family for _, font in loaded}
    others = [(path, font) for path in loose if (font := described(path)) and font.family not in served]
    order = list(dict.fromkeys(font.family for _, font in others))
    others.sort(key=lambda pair: (order.index(pair[1].family), FONT_ENDINGS.index(pair[0].suffix.lower())))
    for path, font in (*loaded, *others):
        groups.setdefault(font.family, {}).setdefault((font.weights, font.italic), (path, font))
    families = {}
    for name, faces in list(groups.items())[:MOST_FAMILIES]:
        members = [faces[key] for key in sorted(faces)]
        files = tuple(
            FontFile(Path(os.path.relpath(path, assets.resolve())).as_posix(), font.weights, font.italic)
            for path, font in members
        )
        fonts = [font for _, font in members]
        digest = hashlib.sha256(repr((name, fonts)).encode()).hexdigest()[:6]
        slug = "-".join([*re.findall(r"[a-z0-9]+", name.lower()), digest])
        families[slug] = OwnFamily(name, fonts[0].generic, files, name in served, any(each.optical for each in fonts))
    return families


def served_file(sheet: Path, url: str, bounds: Bounds) -> Path | None:
    """The file that a URL in a stylesheet leads to, in the project as it is served."""
    path = unquote(re.split(r"[?#]", url)[0])
    if not path or "//" in path or ":" in path:
        return None
    if not path.startswith(("/", "@/")):
        return bounds.file(sheet.parent, path)
    root = next((package.root for package in packages_around(sheet.parent, bounds)), bounds.root)
    folders = SERVED_FOLDERS if path.startswith("/") else ("src", "")
    return next(filter(None, (bounds.file(root / each, path.partition("/")[2]) for each in folders)), None)


def _loaded(sheets: Sequence[Sheet], bounds: Bounds) -> Iterator[tuple[Path, Description]]:
    rules = [(sheet, rule) for sheet in sheets for rule in top_rules([sheet]) if rule.type == "at-rule"]
    for sheet, rule in [each for each in rules if each[1].lower_at_keyword == "font-face"][:MOST_FILES]:
        face = dict(declared(rule.content))
        urls = filter(None, map(url_of, tinycss2.parse_component_value_list(face.get("src", ""))))
        paths = filter(None, (served_file(sheet.path, url, bounds) for url in urls))
        found = next(((path, font) for path in paths if (font := described(path))), None)
        name = face.get("font-family", "").strip("\"'")
        if found and re.match(FAMILY_PATTERN, name):
            path, font = found
            words = (WEIGHT_WORDS.get(each, each) for each in face.get("font-weight", "").split())
            ends = [hundreds(int(each)) for each in words if re.fullmatch(r"[0-9]{1,4}", each)]
            is_variable = font.weights[0] != font.weights[1]
            ends = (ends if is_variable else ends[:1]) or list(font.weights if is_variable else [400])
            italic = face.get("font-style", "normal").startswith(("italic", "oblique"))
            yield path, replace(font, family=name, weights=(min(ends), max(ends)), italic=italic)
