"""Write PNGs that belong to no page. Each holds a digest of its pixels, so that only an untouched one is replaced."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from tracewind.core.errors import TracewindError
from tracewind.deliver.ownership import OverwriteError
from tracewind.deliver.staging import FOLDER_PREFIX

KEY = "Tracewind"


def write_signed(files: Mapping[Path, Image.Image], *, force: bool) -> None:
    for path in files:
        if os.path.lexists(path) and (path.is_symlink() or not path.is_file()):
            raise TracewindError(f"{path} is not a plain file. Remove it, or name another place.")
        if path.exists() and not force and not _is_ours(path):
            raise OverwriteError(f"{path} is not as Tracewind wrote it.")
    for path, image in files.items():
        notes = PngInfo()
        notes.add_text(KEY, _digest(image))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=FOLDER_PREFIX, dir=path.parent) as folder:
                image.save(Path(folder, "new"), "PNG", pnginfo=notes)
                Path(folder, "new").replace(path)
        except OSError as error:
            raise TracewindError(f"{path} cannot be written: {error.strerror}. Name another place.") from None


def _is_ours(path: Path) -> bool:
    try:
        with Image.open(path) as image:
            return KEY in image.info and image.info[KEY] == _digest(image)
    except (OSError, Image.DecompressionBombError):
        return False


def _digest(image: Image.Image) -> str:
    return hashlib.sha256(image.tobytes()).hexdigest()
