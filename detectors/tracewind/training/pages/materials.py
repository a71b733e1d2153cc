"""The pictures, icons and words that vary real pages and fill composed ones."""

from __future__ import annotations

import json
import random
from dataclasses import dataclass
from pathlib import Path

from tracewind.core.bundled import families, font_file
from tracewind.core.errors import TracewindError

ICONIFY_SIDE = 16  # Of an icon that gives no size.
SYSTEM_FONTS = ("serif", "sans-serif", "Arial", "Verdana", "Georgia", "Times New Roman", "DejaVu Sans", "Helvetica")


@dataclass(frozen=True)
class Glyph:
    body: str
    width: float
    height: float

    def svg(self, height: float, attributes: str = "") -> str:
        size = f'width="{height * self.width / self.height:.0f}" height="{height:.0f}"'
        return f'<svg {attributes} {size} viewBox="0 0 {self.width} {self.height}">{self.body}</svg>'


@dataclass(frozen=True)
class Materials:
    photos: tuple[Path, ...] = ()
    portraits: tuple[Path, ...] = ()
    cutouts: tuple[Path, ...] = ()  # Things on a clear ground, as shops show them.
    drawings: tuple[Path, ...] = ()
    screenshots: tuple[Path, ...] = ()  # Pages, which a landing page shows as one picture.
    icon_sets: tuple[dict[str, Glyph], ...] = ()
    logos: tuple[Glyph, ...] = ()
    words: tuple[str, ...] = ()  # Running text.

    @staticmethod
    def in_folder(folder: Path) -> Materials:
        if not folder.is_dir():
            raise TracewindError(f"{folder} is not a folder. Name one with photos/, icons/ or prose/ in it.")

        def files(kind: str, pattern: str = "*.*") -> tuple[Path, ...]:
            return tuple(sorted((folder.resolve() / kind).glob(pattern)))

        return Materials(
            files("photos"),
            files("portraits"),
            files("cutouts"),
            files("drawings"),
            files("screenshots"),
            tuple(map(_iconify_set, files("icons", "*.json"))),
            tuple(glyph for path in files("logos", "*.json") for glyph in _iconify_set(path).values()),
            tuple(word for path in files("prose") for word in path.read_text("utf-8", "replace").split()),
        )


def random_font(chance: random.Random, name: str, system_share: float) -> str:
    """CSS that sets the variable `--name` to a bundled or a system family."""
    if chance.random() < system_share:
        family = chance.choice(SYSTEM_FONTS)
        return f":root{{--{name}:{family}}}"
    bundled = chance.choice([family for family in families().values() if family.generic != "monospace"])
    return f":root{{--{name}:varied-{name}}}" + "".join(
        f"@font-face{{font-family:varied-{name};font-weight:{face.weight};src:url({font_file(face).as_uri()})}}"
        for face in bundled.faces
        if not face.italic
    )


def _iconify_set(path: Path) -> dict[str, Glyph]:
    try:
        icons = json.loads(path.read_bytes())
        width, height = icons.get("width", ICONIFY_SIDE), icons.get("height", ICONIFY_SIDE)
        return {
            name: Glyph(icon["body"], icon.get("width", width), icon.get("height", height))
            for name, icon in icons["icons"].items()
        }
    except (ValueError, KeyError, AttributeError, TypeError):
        raise TracewindError(f"{path} is not an Iconify icon set. Remove it, or use a set's icons.json.") from None
