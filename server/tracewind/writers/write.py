"""Write a Schema as a Page: its elements, its theme and its picture files."""

import io
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from tracewind.core.design import Pixels
from tracewind.core.page import Asset, Page
from tracewind.core.schema import AssetSource, Schema
from tracewind.writers.elements import ElementWriter

PHOTO_QUALITY = 90
LOSSLESS_AREA = 250_000  # Pixels. Larger graphics would be slow to pack and heavy to load.
LONGEST_SIDE = 16383  # That WebP allows.


def write(schema: Schema, pictures: Mapping[str, Pixels]) -> Page:
    with ThreadPoolExecutor(2) as pool:
        assets = pool.map(_encode, schema.assets.values(), (pictures[name] for name in schema.assets))
        writer = ElementWriter(schema)
        body = writer.body()
        return Page(schema.title, schema.language, body, writer.type.theme(), tuple(assets))


def _encode(source: AssetSource, pixels: Pixels) -> Asset:
    image, file = Image.fromarray(pixels), io.BytesIO()
    lossless = source.kind in ("icon", "graphic") and image.width * image.height <= LOSSLESS_AREA
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(file, "WEBP", lossless=lossless, quality=30 if lossless else PHOTO_QUALITY, method=1)
    return Asset(source.file, file.getvalue())
