"""The variables through which a Next.js layout hands its fonts to the theme."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from tracewind.core.project import Bounds
from tracewind.project.font_files import described
from tracewind.project.literals import Data, Module, text_of
from tracewind.project.packages import packages_around

MODULES = ("app/layout", "pages/_app", "app/fonts", "lib/fonts")
ENDINGS = (".tsx", ".jsx", ".ts", ".js")


def font_variables(entry: Path, bounds: Bounds) -> dict[str, str]:
    """Each with its family's name, as a theme would hold it."""
    package = next(packages_around(entry.parent, bounds), None)
    if not package or package.framework != "next":
        return {}
    names = (f"{source}{module}{ending}" for source in ("", "src/") for module in MODULES for ending in ENDINGS)
    paths = filter(None, (bounds.file(package.root, name) for name in names))
    return {variable: f'"{family}"' for path in paths for variable, family in _loaded(path, bounds)}


def _loaded(path: Path, bounds: Bounds) -> Iterator[tuple[str, str]]:
    module = Module(path, lambda _: None)
    for call in module.bindings.values():
        loader, options = call.child_by_field_name("function"), module.data(call)
        if loader and isinstance(options, Mapping) and isinstance(variable := options.get("variable"), str):
            if "src" not in options:
                yield variable, text_of(loader).replace("_", " ")
            elif (file := bounds.file(path.parent, _first_source(options["src"]))) and (font := described(file)):
                yield variable, font.family


def _first_source(source: Data) -> str:
    first = source[0] if isinstance(source, list) and source else source
    path = first.get("path") if isinstance(first, Mapping) else first
    return path if isinstance(path, str) else ""
