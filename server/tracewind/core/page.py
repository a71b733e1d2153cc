"""A page as an element tree, ready for any printer."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass

REGION_ATTRIBUTE = "data-region"


@dataclass(frozen=True)
class AssetLink:
    """An attribute value that points to one of the page's assets. The printer knows where they lie."""

    file: str
    original: str | None = None  # A file of the workspace to use instead, by its path from the assets folder.

    def path(self, assets_folder: str) -> str:
        """From wherever the folder's own path starts."""
        return posixpath.normpath(posixpath.join(assets_folder, self.original or self.file))


@dataclass(frozen=True)
class Element:
    tag: str
    classes: tuple[str, ...] = ()
    attributes: tuple[tuple[str, str | AssetLink], ...] = ()
    children: tuple[Element | str, ...] = ()  # A string is plain text, never markup.
    node_id: str | None = None  # The schema node that it stands for; helpers such as a label have none.

    @property
    def region(self) -> str | None:
        """The section's name, if this element is a section. Sections never nest."""
        name = dict(self.attributes).get(REGION_ATTRIBUTE)
        return name if isinstance(name, str) else None

    def walk(self) -> Iterator[Element]:
        """This element and all below it, in document order."""
        yield self
        for child in self.children:
            if isinstance(child, Element):
                yield from child.walk()


@dataclass(frozen=True, order=True)
class Face:
    """One weight and slant of a bundled family."""

    family: str  # The bundled folder's name, such as "open-sans".
    weight: int
    italic: bool = False

    def is_like(self, other: Face) -> bool:
        """In weight and slant, as far as small text shows them."""
        return self.italic == other.italic and abs(self.weight - other.weight) <= 100


@dataclass(frozen=True)
class SharedTheme:
    """What an earlier page has already."""

    folder: str  # Its assets folder, from this page's.
    tokens: frozenset[str]
    fonts: frozenset[str]  # By their paths in that folder.


@dataclass(frozen=True)
class Theme:
    tokens: tuple[tuple[str, str], ...]  # Tailwind theme variables, such as ("--color-brand", "#4e73df").
    faces: tuple[Face, ...]  # Of bundled families.
    rules: tuple[str, ...] = ()  # CSS that loads the project's own fonts.
    # From the page, if its project builds Tailwind. Then there are no tokens, and nothing is compiled.
    project_stylesheet: str | None = None
    shared: SharedTheme | None = None


@dataclass(frozen=True)
class Asset:
    file: str  # A slug and an extension.
    data: bytes


@dataclass(frozen=True)
class Page:
    title: str
    language: str
    body: Element
    theme: Theme
    assets: tuple[Asset, ...]
