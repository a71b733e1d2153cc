"""Find the designs and pages in a folder, and the source that each comes from."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from tracewind.core.errors import TracewindError
from tracewind.deliver.workspace import SKIPPED_FOLDERS

PAGES = (".html", ".htm")
IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".avif")
ADDRESS = re.compile(r"""["'(=]([^"'()<>=\n]{1,300}?\.(?:png|jpe?g|webp|avif))\b""", re.IGNORECASE)


@dataclass(frozen=True)
class Input:
    root: Path
    name: str  # Its path from the root.

    @property
    def path(self) -> Path:
        return self.root / self.name

    @property
    def source(self) -> str:
        """Its outermost folder, or else its own name, which `home@2x.png` shares with `home.png`."""
        first, *inner = PurePosixPath(self.name).parts
        return first if inner else PurePosixPath(first).stem.partition("@")[0]

    @property
    def is_page(self) -> bool:
        return self.name.lower().endswith(PAGES)


def inputs_in(folder: Path, out: Path) -> list[Input]:
    """A picture that a page shows is no design. A page gives way to an image of the same name."""
    root, ours = folder.resolve(), out.resolve()
    every = (path for path in root.rglob("*") if path.suffix.lower() in (*PAGES, *IMAGES, ".css") and path.is_file())
    files = [path for path in every if not (path.is_relative_to(ours) or _is_hidden(path.relative_to(root)))]
    texts = (path.read_text("utf-8", "replace") for path in files if path.suffix.lower() not in IMAGES)
    shown = {PurePosixPath(unquote(address)).name for text in texts for address in ADDRESS.findall(text)}
    images = [path for path in files if path.suffix.lower() in IMAGES and path.name not in shown]
    pictured = {path.with_suffix("") for path in images}
    pages = [path for path in files if path.suffix.lower() in PAGES and path.with_suffix("") not in pictured]
    if not (images or pages):
        raise TracewindError(f"There are no designs in {folder}. Name a folder of PNG, JPEG, WebP or HTML files.")
    return [Input(root, path.relative_to(root).as_posix()) for path in sorted([*images, *pages])]


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") or part in SKIPPED_FOLDERS for part in path.parts)
