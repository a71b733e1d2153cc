"""What the workspace around a page offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from tracewind.core.own_fonts import OwnFamily
from tracewind.core.project_theme import ProjectTheme

Framework = Literal["next", "nuxt", "react", "vue"]


class Bounds(Protocol):
    """The workspace. Its files are not trusted, so every path that one of them names is looked up here."""

    @property
    def root(self) -> Path: ...

    def file(self, folder: Path, path: str) -> Path | None: ...


@dataclass(frozen=True)
class Package:
    root: Path  # The folder of its package.json, without symbolic links.
    dependencies: Mapping[str, str] = field(default_factory=dict)  # Of every kind, with their version ranges.
    scripts: tuple[str, ...] = ()  # Their command lines.

    @property
    def framework(self) -> Framework | None:
        frameworks: tuple[Framework, ...] = ("next", "nuxt", "react", "vue")
        return next((name for name in frameworks if name in self.dependencies), None)


@dataclass(frozen=True)
class Sheet:
    """One file's rules, without its imports and without what would run code or search for files."""

    path: Path
    css: str


@dataclass(frozen=True)
class Tailwind:
    """The project's own build."""

    entry: Path
    sheets: tuple[Sheet, ...]  # The entry and all that it imports, in the cascade's order.
    theme: ProjectTheme
    dark: ProjectTheme  # As it is inside an element of the class `dark`.
    config: Path | None = None
    content: tuple[str, ...] | None = None  # The globs of the files that version 3 takes classes from, if we can tell.


@dataclass(frozen=True)
class Project:
    package: Package | None = None  # The nearest one.
    tailwind: Tailwind | None = None
    fonts: Mapping[str, OwnFamily] = field(default_factory=dict)  # By their slugs.


NO_PROJECT = Project()
