"""Pictures for a preview, of the designs whose files a browser would not show as they were measured."""

import base64
import io
from functools import lru_cache
from pathlib import Path

from PIL import Image

from tracewind.core.errors import TracewindError
from tracewind.core.record import DesignSource
from tracewind.design.formats import BROWSER_ENDINGS
from tracewind.design.load import load_recorded
from tracewind.pipeline.designs import Stamp, stamp
from tracewind.pipeline.linking import Link

QUALITY = 85


def stand_ins(link: Link) -> dict[int, str]:
    """Data URLs, by the designs' numbers."""
    pictures = {}
    for index, source in enumerate(link.record.designs):
        path = link.design_path(index)
        if not path or (source.frame != "cut" and path.suffix.lower() in BROWSER_ENDINGS):
            continue
        if picture := _picture(path, stamp(path), source):
            pictures[index] = picture
    return pictures


@lru_cache(maxsize=8)
def _picture(path: Path, _seen: Stamp, source: DesignSource) -> str | None:
    try:
        design = load_recorded(path, source, source.scale)
    except TracewindError:
        return None
    file = io.BytesIO()
    # At about its CSS size, since it is sent with every update of the preview.
    Image.fromarray(design.pixels).reduce(max(int(design.scale), 1)).save(file, "JPEG", quality=QUALITY, subsampling=0)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
