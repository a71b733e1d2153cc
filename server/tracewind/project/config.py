"""What a tailwind.config file spells out, as the tokens that version 4 would have for it."""

from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from tracewind.core.project import Bounds
from tracewind.core.project_theme import SHADOWS
from tracewind.project.declarations import Declarations
from tracewind.project.literals import Data, Module
from tracewind.project.tokens import LINE_HEIGHT, MOST_TOKENS

ENDINGS = (".js", ".cjs", ".mjs", ".ts", ".cts", ".mts")
MOST_MODULES = 20
DEEPEST_NAME = 4
PALETTE = "tailwindcss/colors"
INSTALLED_PALETTE = "node_modules/tailwindcss/src/public/colors.js"
NAMESPACES = {
    "colors": "--color", "fontFamily": "--font", "fontWeight": "--font-weight", "fontSize": "--text",
    "lineHeight": "--leading", "letterSpacing": "--tracking", "spacing": "--spacing", "maxWidth": "--container",
    "borderRadius": "--radius", "boxShadow": "--shadow", "screens": "--breakpoint",
}  # fmt: skip
STEPS = (0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, *range(4, 13), 14, *range(16, 65, 4), 72, 80, 96)
# Where version 3's own theme differs from version 4's, apart from the palette.
VERSION_3 = {
    "--color-*": "initial", "--color-white": "#fff", "--color-black": "#000",
    "--spacing-*": "initial", **{f"--spacing-{step}": f"{step / 4}rem" for step in STEPS},
    "--radius-xs": "initial", "--radius-sm": "0.125rem", "--radius": "0.25rem", "--radius-4xl": "initial",
    "--shadow-sm": "initial", "--shadow": SHADOWS["sm"], "--container-3xs": "initial", "--container-2xs": "initial",
}  # fmt: skip


def find_config(folder: Path, bounds: Bounds) -> Path | None:
    names = [f"tailwind.config{ending}" for ending in ENDINGS]
    return next(filter(None, (bounds.file(each, name) for each in (folder, *folder.parents) for name in names)), None)


class Config:
    def __init__(self, path: Path | None, folder: Path, bounds: Bounds) -> None:
        """`folder` is the entry stylesheet's."""
        self._folder, self._bounds = folder, bounds
        self._modules: dict[Path, Data] = {}
        own = _table(self._module(path))
        presets = own.get("presets")
        self._layers = [*map(_table, presets if isinstance(presets, list) else ()), own]

    @property
    def prefix(self) -> str:
        return next((each for layer in reversed(self._layers) if isinstance(each := layer.get("prefix"), str)), "")

    @property
    def content(self) -> tuple[str, ...] | None:
        found = self._layers[-1].get("content")
        globs = found.get("files") if isinstance(found, Mapping) else found
        is_plain = isinstance(globs, list) and all(isinstance(each, str) for each in globs)
        return tuple(map(str, globs)) if is_plain and globs is not None else None

    def declare_version_3(self, found: Declarations) -> None:
        for name, value in (*VERSION_3.items(), *_tokens("--color", self._palette())):
            found.declare(name, value, inline=True)

    def declare(self, found: Declarations) -> None:
        themes = [_table(layer.get("theme")) for layer in self._layers]
        for key, namespace in NAMESPACES.items():
            replacing = [theme[key] for theme in themes if key in theme][-1:]
            extending = [table[key] for theme in themes if key in (table := _table(theme.get("extend")))]
            if replacing:
                found.declare(f"{namespace}-*", "initial", inline=True)
            for scale in (*replacing, *extending):
                for name, value in islice(_tokens(namespace, _table(scale)), MOST_TOKENS):
                    found.declare(name, value, inline=True)

    def _palette(self) -> Data:
        """Version 3 has other colours than version 4 under the same names."""
        paths = (self._bounds.file(each, INSTALLED_PALETTE) for each in (self._folder, *self._folder.parents))
        return {name: each for name, each in _table(self._module(next(filter(None, paths), None))).items() if each}

    def _module(self, path: Path | None) -> Data:
        if path and path not in self._modules and len(self._modules) < MOST_MODULES:
            self._modules[path] = None  # Should it import itself.
            self._modules[path] = Module(path, lambda name: self._required(path.parent, name)).exported
        return self._modules.get(path) if path else None

    def _required(self, folder: Path, name: str) -> Data:
        if not name.startswith("."):
            return self._palette() if name.removesuffix(".js") == PALETTE else None
        paths = (self._bounds.file(folder, f"{name}{ending}") for ending in ("", *ENDINGS))
        return self._module(next(filter(None, paths), None))


def _table(data: Data) -> Mapping[str, Data]:
    return data if isinstance(data, Mapping) else {}


def _tokens(name: str, data: Data, depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(data, Mapping) and (depth == 0 or (name.startswith("--color") and depth < DEEPEST_NAME)):
        for key, value in data.items():
            yield from _tokens(name if key == "DEFAULT" else f"{name}-{key}", value, depth + 1)
        return
    first, *rest = data if isinstance(data, list) and data else [data]
    yield name, first.replace("<alpha-value>", "1") if isinstance(first, str) else "initial"
    if name.startswith("--text-") and rest:
        options = rest[0] if isinstance(rest[0], Mapping) else {"lineHeight": rest[0]}
        height = options.get("lineHeight")
        yield f"{name}{LINE_HEIGHT}", height if isinstance(height, str) else "initial"
        yield from [(name, "initial")] * bool(options.keys() - {"lineHeight"})
