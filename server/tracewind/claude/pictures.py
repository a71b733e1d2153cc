"""The pictures that a reply may use: each as it is seen in the design, and without its background."""

import io
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np
from PIL import Image

from tracewind.claude.identifying import files_in
from tracewind.core.design import Design, Pixels
from tracewind.core.page import Element
from tracewind.core.schema import AssetSource, Node, Schema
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


@dataclass(frozen=True)
class _OtherForm:
    file: str
    description: str
    pixels: Pixels

    @property
    def data(self) -> bytes:
        file = io.BytesIO()
        Image.fromarray(self.pixels).save(file, "WEBP", lossless=True, quality=30, method=1)
        return file.getvalue()


class Pictures:
    def __init__(
        self, nodes: Iterable[Node], schema: Schema, read: Callable[[str], bytes | None], design: Design | None
    ) -> None:
        """`read` gives a file of the assets folder."""
        names = ((each, each.asset or each.paint.backdrop) for node in nodes for each in node.walk())
        self.placed = [(node, schema.assets[name]) for node, name in names if name]
        self._sources = {source.file: source for _, source in self.placed}
        self._others = {
            source.file: form
            for node, source in self.placed
            if source.kind in ("icon", "graphic") and (form := _other_form(source, node, read(source.file), design))
        }

    @property
    def files(self) -> set[str]:
        return {PLACEHOLDER, *self._sources, *(form.file for form in self._others.values())}

    def described(self, alts: dict[str, str]) -> str:
        lines = []
        for file, source in self._sources.items():
            alt = f", showing: {' '.join(alts[file].replace('<', '').split())}" if alts.get(file) else ""
            alt = ", mere decoration" if alts.get(file) == "" else alt
            other = f"; {form.description}: {form.file}" if (form := self._others.get(file)) else ""
            lines.append(f"{file}: {source.kind}, {source.box.width:.0f}x{source.box.height:.0f}{alt}{other}")
        return "\n".join(lines) or "None."

    def unused_by(self, element: Element) -> list[tuple[Node, str]]:
        used = set(files_in(element))
        used |= {file for file, form in self._others.items() if form.file in used}
        return [(node, source.file) for node, source in self.placed if source.file not in used]

    def to_write(self, elements: Iterable[Element]) -> dict[str, bytes]:
        used = {file for element in elements for file in files_in(element)}
        new = {form.file: form.data for form in self._others.values() if form.file in used}
        return new | {PLACEHOLDER: PLACEHOLDER_SVG} if PLACEHOLDER in used else new


def _other_form(source: AssetSource, node: Node, data: bytes | None, design: Design | None) -> _OtherForm | None:
    stem = PurePosixPath(source.file).stem
    with suppress(OSError, ValueError, Image.DecompressionBombError):  # The user may have replaced the file.
        image = Image.open(io.BytesIO(data or b""))
        if not image.has_transparency_data:
            bare = cut_out(np.asarray(image.convert("RGB")))
            return None if bare is None else _OtherForm(f"{stem}-cutout.webp", "without its background", bare)
        if design and (seen := design.pixels[node.box.scaled(design.scale).window]).size:
            return _OtherForm(f"{stem}-as-seen.webp", "with its background", seen)
    return None
