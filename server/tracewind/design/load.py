"""Read a design's file into upright, opaque sRGB pixels that show the page alone."""

import hashlib
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO

from tracewind.core.corrections import Frame
from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.record import DesignSource
from tracewind.design.colours import opaque_srgb
from tracewind.design.decoded import Decoded
from tracewind.design.formats import LFS_POINTER, OtherFormatError, not_a_design
from tracewind.design.frames.unframing import without_frame
from tracewind.design.limits import require_bytes, require_scale, require_size
from tracewind.design.raster import decode_raster
from tracewind.design.scale import infer_scale, scales_near, scales_of_density


def load(path: Path, scale: float | None = None, *, page: int = 1, keep_frame: bool = False) -> Design:
    """`scale` is the user's: how many of the file's own pixels or units make a CSS pixel."""
    if scale is not None:
        require_scale(scale)
    decoded, digest = _decode(path, scale, page)
    if page != decoded.page:
        raise TracewindError(f"{path} has no page {page}, since it is not a PDF. Leave the page out.")
    return _design(path, decoded, digest, scale and scale * (decoded.zoom or 1), "kept" if keep_frame else None)


def load_recorded(path: Path, source: DesignSource, scale: float | None) -> Design:
    """The recorded design or a later export of it, by the choices that were made for it."""
    decoded, digest = _decode(path, None, source.page)
    if source.frame is None and digest == source.sha256:  # An earlier Tracewind took any frame for part of the page.
        return _design(path, decoded, digest, scale, None, may_cut=False)
    return _design(path, decoded, digest, scale, "kept" if source.frame == "kept" else None)


def format_of(path: Path) -> str:
    """Such as "PNG", whatever the file's name says."""
    return _decode(path, None, 1)[0].format


def _design(
    path: Path, decoded: Decoded, digest: str, given: float | None, frame: Frame | None, *, may_cut: bool = True
) -> Design:
    suggested = scales_of_density(decoded.image.info)
    pixels, alpha = opaque_srgb(decoded.image)
    decoded.image.close()
    scale = given or decoded.zoom or infer_scale(pixels, path.stem, suggested)
    if may_cut and not frame and (inside := without_frame(pixels, alpha, scale)):
        pixels, frame = inside.pixels, "cut"
        scale = given or decoded.zoom or infer_scale(pixels, path.stem, scales_near(inside.unit) or suggested)
    require_size(path, (pixels.shape[1], pixels.shape[0]), scale)
    is_jpeg = decoded.format in ("JPEG", "MPO")
    return Design(path.stem, pixels, scale, digest, is_jpeg, decoded.page, decoded.pages, frame)


def _decode(path: Path, scale: float | None, page: int) -> tuple[Decoded, str]:
    with _opened(path) as file:
        written = path.stat().st_mtime_ns
        decoded = _by_any_decoder(file, path, scale, page)
        file.seek(0)
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        if path.stat().st_mtime_ns != written:
            raise TracewindError(f"{path} changed while it was read. Try again when the export has finished.")
    return decoded, digest


def _by_any_decoder(file: BinaryIO, path: Path, scale: float | None, page: int) -> Decoded:
    """Each library tells whether the file is one of its own. Those for vectors are rarely needed, and slow to load."""
    with suppress(OtherFormatError):
        return decode_raster(file, path, scale)
    with suppress(OtherFormatError):
        from tracewind.design.pdf import decode_pdf

        return decode_pdf(file, path, page)
    with suppress(OtherFormatError):
        from tracewind.design.svg import decode_svg

        file.seek(0)
        return decode_svg(file, path)
    file.seek(0)
    raise not_a_design(path, file.read(len(LFS_POINTER)))


@contextmanager
def _opened(path: Path) -> Iterator[BufferedReader]:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise TracewindError(f"{path} is a folder. Name an image file.")
        if not stat.S_ISREG(status.st_mode):  # A page is linked to its design, which must be there to read again.
            raise TracewindError(f"{path} is not a plain file. Save the design as one, and name that.")
        if not status.st_size:
            raise TracewindError(f"{path} is empty. Export the design again.")
        require_bytes(path, status.st_size)
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise TracewindError(f"{path} does not exist. Check the path.") from None
    except OSError as error:
        raise TracewindError(f"{path} cannot be read: {error.strerror}. Check the file's permissions.") from None
