"""The CSS that a project's own build would give a page, for looking at it. It is never written."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import quote

import tinycss2

from tracewind.align.inert import rebased_css
from tracewind.core.project import Bounds, Tailwind
from tracewind.core.project_theme import ProjectTheme
from tracewind.deliver.destination import relative_path
from tracewind.project.fonts import served_file
from tracewind.project.next_fonts import font_variables
from tracewind.project.tokens import UNITS, namespace_of
from tracewind.writers.stylesheet import css_block
from tracewind.writers.tailwind import ThemeError, compile_css

CLASS_SELECTOR = re.compile(r"(?<![\w\\])\.((?:\\[0-9a-f]+ |\\.|[A-Za-z_-])(?:\\.|[\w-])*)")
# Version 3 gives every border this colour.
VERSION_3_BASE = "@layer base { *, ::before, ::after { border-color: #e5e7eb; } }"


def project_css(tailwind: Tailwind, classes: Collection[str], assets: Path, bounds: Bounds, *, dark: bool) -> str:
    """With URLs that start at the assets folder. Our compiler is version 4, and is taught version 3's scales."""
    theme = tailwind.dark if dark else tailwind.theme
    is_old = theme.version == 3
    start = '@import "tailwindcss"' + (f" prefix({theme.prefix[:-1]});" if theme.prefix and not is_old else ";")
    own = [_rebased(each.css, each.path, assets, bounds) for each in tailwind.sheets]
    fonts = css_block(":root", font_variables(tailwind.entry, bounds).items())
    settled = [start, *[VERSION_3_BASE] * is_old, css_block("@theme", theme_declarations(theme))]
    names = {_unprefixed(name, theme.prefix) if is_old else name: name for name in classes}
    whole = [*(settled if is_old or tailwind.config else [start]), *own, fonts]
    try:
        css = _compile("\n".join(whole), frozenset(names))
    except ThemeError:  # Its rules apply a plugin's classes, and plugins are code. Its tokens still hold.
        variables = css_block(":root", _variables(theme))
        css = _compile("\n".join([*settled, variables]), frozenset(names))
    return _prefixed(css, names) if is_old and theme.prefix else css


def theme_declarations(theme: ProjectTheme) -> Iterator[tuple[str, str]]:
    yield from ((f"{namespace}-*", "initial") for namespace in theme.resets)
    for name, value in theme.tokens.items():
        space = namespace_of(name) or ""
        if isinstance(value, str):
            yield name.replace(".", "_"), f'"{value}"' if space == "font" else value
        else:
            yield name.replace(".", "_"), "initial" if value is None else f"{value:g}{UNITS.get(space, 'px')}"


def _variables(theme: ProjectTheme) -> Iterator[tuple[str, str]]:
    yield "font-size", f"{theme.rem:g}px"
    yield from ((name[4:-1], value) for name, value in theme.variables.items() if name.startswith("var("))


def _rebased(css: str, sheet: Path, assets: Path, bounds: Bounds) -> str:
    return rebased_css(css, partial(_url, sheet, assets, bounds)) if "url(" in css else css


def _url(sheet: Path, assets: Path, bounds: Bounds, url: str) -> str | None:
    if url.startswith(("data:", "#")):
        return url
    path = served_file(sheet, url, bounds)
    return quote(relative_path(path, assets), errors="replace") if path else None


def _unprefixed(name: str, prefix: str) -> str:
    return re.sub(rf"(^|:)(-?){re.escape(prefix)}", r"\1\2", name, count=1)


def _prefixed(css: str, names: dict[str, str]) -> str:
    escaped = {tinycss2.serialize_identifier(name): tinycss2.serialize_identifier(own) for name, own in names.items()}
    return CLASS_SELECTOR.sub(lambda match: f".{escaped.get(match[1], match[1])}", css)


_compile = lru_cache(maxsize=8)(compile_css)
