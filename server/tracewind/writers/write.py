"""Write a Schema as a Page: its elements, its theme and its picture files."""

import io
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from tracewind.core.design import Pixels
from tracewind.core.page import Asset, Page
from tracewind.core.schema import AssetSource, Schema
from tracewind.writers.elements import ElementWriter
from tracewind.writers.icons import icon_licences
from tracewind.writers.type_classes import theme_of

PHOTO_QUALITY = 90
LOSSLESS_AREA = 250_000  # Pixels. Larger graphics would be slow to pack and heavy to load.
LONGEST_SIDE = 16383  # That WebP allows.


def write(schema: Schema, pictures: Mapping[str, Pixels]) -> Page:
    body = ElementWriter(schema).element(schema.root.id)
    assets = encode_assets(schema, pictures) + icon_licences([schema.root])
    return Page(schema.title, schema.language, body, theme_of(schema), assets)


def encode_assets(schema: Schema, pictures: Mapping[str, Pixels]) -> tuple[Asset, ...]:
    pictures = {name: pixels for name, pixels in pictures.items() if not schema.assets[name].original}
    with ThreadPoolExecutor(2) as pool:
        return tuple(pool.map(_encode, (schema.assets[name] for name in pictures), pictures.values()))


def _encode(source: AssetSource, pixels: Pixels) -> Asset:
    image, file = Image.fromarray(pixels), io.BytesIO()
    lossless = source.kind in ("icon", "graphic") and image.width * image.height <= LOSSLESS_AREA
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(file, "WEBP", lossless=lossless, quality=30 if lossless else PHOTO_QUALITY, method=1)
    return Asset(source.file, file.getvalue())
