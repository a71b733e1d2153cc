"""Read a project's Tailwind build, from its entry stylesheet."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from tracewind.core.errors import TracewindError
from tracewind.core.project import Bounds, Tailwind
from tracewind.core.project_theme import PREFIX_PATTERN, ProjectTheme
from tracewind.project.config import Config, find_config
from tracewind.project.declarations import Declarations
from tracewind.project.entry import built_from
from tracewind.project.next_fonts import font_variables
from tracewind.project.packages import packages_around
from tracewind.project.sheets import TAILWIND, Imports
from tracewind.project.tokens import resolved


def read_tailwind(entry: Path, folder: Path, bounds: Bounds, buffers: Mapping[Path, str]) -> Tailwind:
    """For a page in this folder."""
    imports, found = Imports(bounds, buffers).follow(entry), Declarations()
    is_old = imports.version == 3 and _installed_major(entry.parent, bounds) != "4"
    path = imports.config or (find_config(entry.parent, bounds) if is_old else None)
    config = Config(path, entry.parent, bounds)
    if is_old:
        config.declare_version_3(found)
    config.declare(found)
    found.read(imports.sheets)
    prefix = config.prefix if is_old else f"{imports.prefix}:" * bool(imports.prefix)
    if not re.match(PREFIX_PATTERN, prefix):
        raise TracewindError(f'The prefix "{prefix}" of {path or entry} cannot begin a class. Use plain letters.')
    output = built_from(entry, bounds)
    blank = ProjectTheme(_from(folder, entry), _from(folder, output) if output else None, 3 if is_old else 4, prefix)
    outside = font_variables(entry, bounds)
    light, dark = (resolved(replace(blank, dark=dark), found, outside) for dark in (False, True))
    return Tailwind(entry, tuple(imports.sheets), light, dark, path, config.content if is_old else None)


def _installed_major(folder: Path, bounds: Bounds) -> str | None:
    spans = (package.dependencies.get(TAILWIND) for package in packages_around(folder, bounds))
    major = re.search(r"\d+", next(filter(None, spans), ""))
    return major[0] if major else None


def _from(folder: Path, path: Path) -> str:
    return Path(os.path.relpath(path, folder.resolve())).as_posix()
