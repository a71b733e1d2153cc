"""The fonts, icons and Tailwind files that the build put into the package."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from tracewind.core.errors import TracewindError
from tracewind.core.page import Face

FOLDER = Path(__file__).parent.parent / "bundled"
MEDIUM_WEIGHT = 500
Generic = Literal["sans-serif", "serif", "monospace", "cursive"]


@dataclass(frozen=True)
class Subset:
    """The characters that one of a face's files serves."""

    name: str
    unicode_range: str  # As in CSS: "U+0000-00FF,U+0131".

    def covers(self, character: str) -> bool:
        spans = (span.removeprefix("U+").split("-") for span in self.unicode_range.split(","))
        return any(int(ends[0], 16) <= ord(character) <= int(ends[-1], 16) for ends in spans)


@dataclass(frozen=True)
class Family:
    slug: str
    name: str
    generic: Generic
    faces: tuple[Face, ...]
    subsets: tuple[Subset, ...]  # Latin first.

    def nearest_face(self, weight: int, *, italic: bool) -> Face:
        """As a browser chooses: by slant, then by weight, and heavier only for what is bolder than medium."""
        tie = -1 if weight > MEDIUM_WEIGHT else 1
        return min(self.faces, key=lambda face: (face.italic != italic, abs(face.weight - weight), tie * face.weight))


@cache
def families() -> Mapping[str, Family]:
    return {slug: _family(slug, entry) for slug, entry in json.loads(_read("fonts/families.json")).items()}


def font_file(face: Face, subset: str = "latin") -> Path:
    style = "italic" if face.italic else "normal"
    return FOLDER / "fonts" / face.family / f"{face.family}-{subset}-{face.weight}-{style}.woff2"


def is_bundled_font(path: Path) -> bool:
    """Whether the file is one that we put among a page's assets, where its licence lies beside it."""
    slug = path.name.partition("-latin")[0]
    return slug in families() and path.with_name(f"{slug}-license.txt").is_file()


def font_licence(family: str) -> Path:
    return FOLDER / "fonts" / family / "LICENSE"


@cache
def stock_colours() -> Mapping[str, tuple[int, int, int]]:
    """Tailwind's palette in sRGB, by names such as "gray-500" and "white"."""
    return {name: tuple(channels) for name, channels in json.loads(_read("tailwind/colours.json")).items()}


def tailwind_compiler() -> str:
    """A script that defines `compileCss(theme, classes)`."""
    return _read("tailwind/compiler.js")


def bundled_file(name: str) -> Path:
    if not (path := FOLDER / name).is_file():
        raise TracewindError(f"This installation lacks {path}. Install Tracewind again.")
    return path


def _family(slug: str, entry: Mapping[str, Any]) -> Family:
    faces = tuple(Face(slug, face["weight"], face["style"] == "italic") for face in entry["faces"])
    subsets = tuple(Subset(name, unicode_range) for name, unicode_range in entry["subsets"].items())
    return Family(slug, entry["name"], entry["generic"], faces, subsets)


def _read(name: str) -> str:
    return bundled_file(name).read_text(encoding="utf-8")
