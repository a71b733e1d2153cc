"""Markup as React and Vue both see it: tags, imports, and loops over data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Import:
    """A component, an icon or a picture from another file."""

    name: str
    source: Path | str  # A file, or a package's module.
    exported: str | None = None  # None for the default export.
    is_type: bool = False
    is_icon: bool = False


@dataclass(frozen=True)
class Field:
    """The place of one of an item's props."""

    name: str


Value = str | int | float | bool | Import | Field


@dataclass(frozen=True)
class Tag:
    name: str | Import | Field
    attributes: tuple[tuple[str, Value], ...] = ()  # By their names in HTML.
    classes: tuple[str | Field, ...] = ()
    children: tuple[Child, ...] = ()

    def walk(self) -> Iterator[Tag]:
        """Not into the items of a loop."""
        yield self
        for child in self.children:
            if isinstance(child, Tag):
                yield from child.walk()

    @property
    def loops(self) -> list[Loop]:
        return [child for tag in self.walk() for child in tag.children if isinstance(child, Loop)]

    @property
    def imports(self) -> list[Import]:
        values = (value for tag in self.walk() for value in (tag.name, *dict(tag.attributes).values()))
        return [value for value in values if isinstance(value, Import)]


Row = Mapping[str, "Cell"]
Cell = str | int | float | bool | Import | tuple[Row, ...]


@dataclass(frozen=True)
class Loop:
    """Siblings of one shape: an item component, shown once for each row."""

    item: str
    template: Tag
    array: str  # A constant's name; within another item, that of a prop.
    rows: tuple[Row, ...]  # Within another item, those of all its rows together.
    key: str | None  # A field that tells the rows apart.

    @property
    def props(self) -> str:
        return f"{self.item}Props"

    def with_nested(self) -> Iterator[Loop]:
        """The innermost first."""
        for loop in self.template.loops:
            yield from loop.with_nested()
        yield self

    @property
    def imports(self) -> list[Import]:
        """What its rows name."""
        cells = (cell for loop in self.with_nested() for row in loop.rows for cell in row.values())
        return [cell for cell in cells if isinstance(cell, Import)]


Child = Tag | Loop | Field | str
