"""Draw an SVG with resvg, from nothing but the file itself and fonts."""

import io
import os
import re
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from tracewind.core.errors import TracewindError
from tracewind.design.decoded import Decoded, zoom_for
from tracewind.design.formats import OtherFormatError, damaged
from tracewind.design.svg_fonts import MONOSPACE, SANS, SERIF, unpack_fonts

DPI = 96
UNITS = {"": 1, "px": 1, "pt": DPI / 72, "pc": DPI / 6, "in": DPI, "cm": DPI / 2.54, "mm": DPI / 25.4}
NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
LENGTH = re.compile(rf"\s*({NUMBER})({'|'.join(UNITS)})\s*")
LOADING_TAGS = ("image", "feImage")  # For which resvg would open any path on the disk.
BARE_SERIF = re.compile(r"(?<![-\w])serif\b")


def decode_svg(file: BinaryIO, path: Path) -> Decoded:
    root = _parsed(file, path)
    _refuse_outside_pictures(root, path)
    width, height = _size(root, path)
    zoom = zoom_for(path, (width, height))
    root.attrib |= {"width": str(width), "height": str(height)}
    try:
        png = _drawn(root, zoom)
    except (ValueError, RecursionError) as error:
        raise damaged(path, error) from None
    with warnings.catch_warnings(action="ignore"):  # Pillow's own limit is lower than ours.
        return Decoded(Image.open(io.BytesIO(png), formats=["PNG"]), "SVG", zoom)


def _parsed(file: BinaryIO, path: Path) -> ElementTree.Element:
    """Expat reads no external entity, and bounds the growth of internal ones."""
    root: ElementTree.Element | None = None
    try:
        for _, element in ElementTree.iterparse(file, ("start",)):
            if root is None and _local(element.tag) != "svg":
                break
            root = element if root is None else root
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        if root is not None:
            raise damaged(path, error) from None
    if root is None:
        raise OtherFormatError
    return root


def _refuse_outside_pictures(root: ElementTree.Element, path: Path) -> None:
    for element in (each for each in root.iter() if _local(each.tag) in LOADING_TAGS):
        for address in (value.strip() for name, value in element.items() if _local(name) == "href"):
            if address and not address.startswith(("data:", "#")):
                raise TracewindError(
                    f"{path} names the picture {address[:80]!r} outside itself, which is never read. "
                    "Export it with its images embedded, or as PNG."
                )


def _size(root: ElementTree.Element, path: Path) -> tuple[int, int]:
    """In CSS pixels. A side that is missing, or a percentage, follows from the view box."""
    lengths = (LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height"))
    width, height = (float(each[1]) * UNITS[each[2]] if each else 0 for each in lengths)
    view = [float(each) for each in re.findall(NUMBER, root.get("viewBox", ""))][2:]
    if len(view) == 2 and min(view) > 0:
        factor = width / view[0] or height / view[1] or 1
        width, height = width or view[0] * factor, height or view[1] * factor
    if not (width >= 1 and height >= 1):
        raise TracewindError(f"{path} states no size. Give its svg element a viewBox, or export it as PNG.")
    return round(min(width, 2**31)), round(min(height, 2**31))


def _drawn(root: ElementTree.Element, zoom: int) -> bytes:
    source = ElementTree.tostring(root, "unicode")  # What was checked, rather than another parser's reading of it.
    has_text = any(_local(each.tag) == "text" for each in root.iter())
    with TemporaryDirectory() as folder:
        return resvg_py.svg_to_bytes(
            source,
            zoom=zoom,
            dpi=DPI,
            resources_dir=os.devnull,  # So that no address is the path of a file.
            skip_system_fonts=not has_text,
            font_files=unpack_fonts(source, Path(folder)) if has_text else [],
            font_family=SANS,
            sans_serif_family=SANS,
            serif_family=SERIF if BARE_SERIF.search(source) else SANS,  # It stands in for any missing font.
            monospace_family=MONOSPACE,
        )


def _local(name: str) -> str:
    return name.rpartition("}")[2]
