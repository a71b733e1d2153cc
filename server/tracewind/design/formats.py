"""The kinds of file that are designs, and what to do about those that are not."""

from pathlib import Path

from tracewind.core.errors import TracewindError

FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")  # As Pillow names them.
# Endings only find files. What a file holds decides how it is read.
BROWSER_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".bmp")
IMAGE_ENDINGS = (*BROWSER_ENDINGS, ".tif", ".tiff")
VECTOR_ENDINGS = (".svg", ".pdf")
DESIGN_ENDINGS = (*IMAGE_ENDINGS, *VECTOR_ENDINGS)

LFS_POINTER = b"version https://git-lfs."
ADVICE = {
    ".fig": "is a Figma document. In Figma, select the frame and export it as PNG at 2x.",
    ".sketch": "is a Sketch document. In Sketch, select the artboard and export it as PNG at 2x.",
    ".psd": "is a Photoshop document. In Photoshop, choose File > Export > Quick Export as PNG.",
    ".xd": "is an Adobe XD document. In XD, select the artboard and export it as PNG at 2x.",
    ".pdf": "is truncated or damaged. Export the design again.",
    ".heic": "is a HEIC picture, which Tracewind does not read. Save it as PNG or JPEG.",
}
GENERAL_ADVICE = "is not an image that Tracewind reads. Export the design as PNG, JPEG, WebP, SVG or PDF."


class OtherFormatError(Exception):
    """The decoder does not know this kind of file."""


def not_a_design(path: Path, start: bytes) -> TracewindError:
    """For a file that no decoder knows."""
    if start.startswith(LFS_POINTER):
        return TracewindError(f"{path} is a Git LFS pointer, not the file itself. Run `git lfs pull`, then try again.")
    return TracewindError(f"{path} {ADVICE.get(path.suffix.lower(), GENERAL_ADVICE)}")


def damaged(path: Path, cause: object) -> TracewindError:
    return TracewindError(f"{path} is truncated or damaged ({cause}). Export the design again.")
