"""Find the stylesheet from which a project builds Tailwind."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tracewind.core.project import Bounds, Package
from tracewind.core.record import THEME_CSS
from tracewind.project.packages import packages_around, read_json, read_text, strings
from tracewind.project.sheets import TAILWIND, Imports

STYLESHEET_ENDINGS = (".css", ".pcss", ".postcss", ".scss")
USUAL_NAMES = ("globals", "global", "app", "index", "main", "tailwind", "input", "styles", "style")
MOST_CANDIDATES = 50
MAY_BE_ENTRY = re.compile(r"@(import|tailwind)\b")
PAGES_OWN = re.compile(r'@source "\.\./[^"]*";')  # In the theme of a page that has no project.
COMMAND = re.compile(r"[^&;|]*\b(?:tailwindcss|postcss)\b[^&;|]*")
INPUT = re.compile(r"""(?:\s-i|--input|\bpostcss)[\s=]+\\?["']?([^\s"'\\]+)""")
OUTPUT = re.compile(r"""(?:\s-o|--output)[\s=]+\\?["']?([^\s"'\\]+\.css)""")


def find_entry(folder: Path, stylesheets: Sequence[Path], bounds: Bounds) -> Path | None:
    """For a page in this folder. A package that depends on Tailwind and has no entry uses that of the one around it."""
    packages = list(packages_around(folder, bounds))
    if not packages and (bounds.root / ".git").exists():
        packages = [Package(bounds.root)]  # Tailwind's standalone program needs no package.json.
    for package in packages:
        named = (path for path in _named(package, bounds) if Imports(bounds).follow(path).version)
        if entry := next(named, None) or _likeliest(folder.resolve(), package, stylesheets, bounds):
            return entry
        if TAILWIND not in package.dependencies:
            break
    return None


def built_from(entry: Path, bounds: Bounds) -> Path | None:
    """Where one of the package's scripts has Tailwind write its CSS. The file need not exist yet."""
    package = next(packages_around(entry.parent, bounds), None)
    for source, output in _builds(package) if package else ():
        if package and bounds.file(package.root, source) == entry and output:
            path = Path(os.path.normpath(package.root / output))
            return path if path.is_relative_to(bounds.root) else None
    return None


def _builds(package: Package) -> Iterator[tuple[str, str | None]]:
    for command in (each for script in package.scripts for each in COMMAND.findall(script)):
        if source := INPUT.search(command):
            yield source[1], (output := OUTPUT.search(command)) and output[1]


def _named(package: Package, bounds: Bounds) -> Iterator[Path]:
    """By shadcn's settings, or by a script."""
    settings = bounds.file(package.root, "components.json")
    names = [strings(read_json(settings), "tailwind").get("css")] if settings else []
    names += [source for source, _ in _builds(package)]
    return filter(None, (bounds.file(package.root, name) for name in names if name))


def _likeliest(folder: Path, package: Package, stylesheets: Sequence[Path], bounds: Bounds) -> Path | None:
    def rank(path: Path) -> tuple[int, int, int]:
        usual = USUAL_NAMES.index(path.stem) if path.stem in USUAL_NAMES else len(USUAL_NAMES)
        return -len(Path(os.path.commonpath([path, folder])).parts), usual, len(path.parts)

    def is_own(path: Path) -> bool:
        inside = (each.root for each in packages_around(path.parent, bounds))
        return path.is_relative_to(package.root) and next(inside, package.root) == package.root

    candidates = sorted(filter(_may_be_entry, filter(is_own, stylesheets)), key=rank)[:MOST_CANDIDATES]
    entries = {path: found for path in candidates if (found := Imports(bounds).follow(path)).version}
    imported = {each for path, found in entries.items() for each in found.seen - {path}}
    return min(entries, key=lambda path: path in imported, default=None)


def _may_be_entry(path: Path) -> bool:
    css = read_text(path)
    is_ours = path.name == THEME_CSS and (path.parent.suffix == ".assets" or PAGES_OWN.search(css))
    return bool(MAY_BE_ENTRY.search(css)) and not is_ours and ".module." not in path.name
