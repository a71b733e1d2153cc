"""Draw one page of a PDF with PDFium."""

import threading
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import pypdfium2 as pdfium

from tracewind.core.errors import TracewindError
from tracewind.design.decoded import Decoded, zoom_for
from tracewind.design.formats import OtherFormatError, damaged

# Design tools write a CSS pixel as one point. These print it as a 96th of an inch: Chromium and Firefox.
BROWSER_PRODUCERS = ("Skia/PDF", "cairo")
PRINTED_PIXEL = 72 / 96  # Points.

_pdfium = threading.Lock()  # It is not thread-safe.


def decode_pdf(file: BinaryIO, path: Path, number: int) -> Decoded:
    with _pdfium, closing(_opened(file, path)) as document:
        if not 1 <= number <= len(document):
            raise TracewindError(f"{path} has no page {number}. Choose one from 1 to {len(document)}.")
        try:
            page = document[number - 1]
            pixel = PRINTED_PIXEL if document.get_metadata_value("Producer").startswith(BROWSER_PRODUCERS) else 1
            width, height = (side / pixel for side in page.get_size())
            zoom = zoom_for(path, (width, height))
            image = page.render(zoom / pixel).to_pil()
        except (pdfium.PdfiumError, ValueError) as error:
            raise damaged(path, error) from None
        # PDFium rounds the size up, which would add a pale line along two edges.
        whole = (0, 0, max(round(width), 1) * zoom, max(round(height), 1) * zoom)
        return Decoded(image.crop((0, 0, *map(min, image.size, whole[2:]))), "PDF", zoom, number, len(document))


def _opened(file: BinaryIO, path: Path) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(file)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise TracewindError(f"{path} is locked with a password. Export it without one.") from None
        raise OtherFormatError from None
