"""The pictures that a reply may use: each as it was cut out, and without its background."""

import io
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import PurePosixPath

import numpy as np
from PIL import Image

from tracewind.claude.identifying import files_in
from tracewind.core.page import Element
from tracewind.core.schema import Node, Schema
from tracewind.scene.icons.cut_out import cut_out

PLACEHOLDER = "placeholder.svg"
# It has no size of its own, so it takes the proportions that the markup gives it.
PLACEHOLDER_SVG = b"""\
<svg xmlns="http://www.w3.org/2000/svg">
  <rect width="100%" height="100%" fill="#e2e8f0"/>
  <svg x="37%" y="30%" width="26%" height="40%" viewBox="0 0 24 18" fill="#b6c2d2">
    <path d="M0 18 8 6l6 8 4-4 6 8z"/>
    <circle cx="18" cy="3" r="2.5"/>
  </svg>
</svg>
"""


class Pictures:
    def __init__(self, nodes: Iterable[Node], schema: Schema, read: Callable[[str], bytes | None]) -> None:
        """`read` gives a file of the assets folder."""
        names = ((each, each.asset or each.paint.backdrop) for node in nodes for each in node.walk())
        self.placed = [(node, schema.assets[name]) for node, name in names if name]
        self._sources = {source.file: source for _, source in self.placed}
        self._new = {PLACEHOLDER: PLACEHOLDER_SVG}
        for file, source in self._sources.items():
            if source.kind in ("icon", "graphic") and (data := read(file)) and (bare := _without_background(data)):
                self._new[_bare_name(file)] = bare

    @property
    def files(self) -> set[str]:
        return {*self._sources, *self._new}

    def described(self, alts: dict[str, str]) -> str:
        lines = []
        for file, source in self._sources.items():
            alt = f", showing: {' '.join(alts[file].replace('<', '').split())}" if alts.get(file) else ""
            bare = f"; without its background: {_bare_name(file)}" if _bare_name(file) in self._new else ""
            lines.append(f"{file}: {source.kind}, {source.box.width:.0f}x{source.box.height:.0f}{bare}{alt}")
        return "\n".join(lines) or "None."

    def unused_by(self, element: Element) -> list[tuple[Node, str]]:
        used = set(files_in(element))
        return [
            (node, source.file) for node, source in self.placed if not {source.file, _bare_name(source.file)} & used
        ]

    def to_write(self, elements: Iterable[Element]) -> dict[str, bytes]:
        return {file: self._new[file] for element in elements for file in files_in(element) if file in self._new}


def _bare_name(file: str) -> str:
    return f"{PurePosixPath(file).stem}-cutout.webp"


def _without_background(data: bytes) -> bytes | None:
    with suppress(OSError, ValueError, Image.DecompressionBombError):  # The user may have replaced the file.
        image, file = Image.open(io.BytesIO(data)), io.BytesIO()
        if not image.has_transparency_data and (bare := cut_out(np.asarray(image.convert("RGB")))) is not None:
            Image.fromarray(bare).save(file, "WEBP", lossless=True, quality=30, method=1)
            return file.getvalue()
    return None
