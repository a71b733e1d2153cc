"""The project's own fonts."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StringConstraints

from tracewind.core.bundled import Family, Generic
from tracewind.core.page import Face
from tracewind.core.project_theme import LocalPath

FAMILY_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9 -]{0,59}$"  # It reaches class names and CSS.
Weight = Annotated[int, Field(ge=100, le=900, multiple_of=100)]


@dataclass(frozen=True)
class FontFile:
    path: LocalPath  # From the page's assets folder.
    weights: tuple[Weight, Weight]  # The lightest and the heaviest, which differ in a variable font.
    italic: bool = False

    def has(self, weight: int) -> bool:
        return self.weights[0] <= weight <= self.weights[1]


@dataclass(frozen=True)
class OwnFamily:
    name: Annotated[str, StringConstraints(pattern=FAMILY_PATTERN)]
    generic: Generic
    files: Annotated[tuple[FontFile, ...], Field(min_length=1)]
    loaded: bool = False  # By the project's own stylesheet.
    optical: bool = False  # Browsers would draw each size in other shapes than those that were measured.

    def as_family(self, slug: str) -> Family:
        spans = ((range(file.weights[0], file.weights[1] + 1, 100), file.italic) for file in self.files)
        faces = {Face(slug, weight, italic) for weights, italic in spans for weight in weights}
        return Family(slug, self.name, self.generic, tuple(sorted(faces)), ())

    def file_of(self, face: Face) -> FontFile:
        return min(self.files, key=lambda file: (file.italic != face.italic, not file.has(face.weight)))
