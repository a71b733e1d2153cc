"""What the detectors find in a design, as it is shown to a user."""

from PIL import Image

from tracewind.core.design import Design
from tracewind.core.detections import Detections
from tracewind.detectors.detect import LIKELY, Detectors, likely
from tracewind.scene.icons.cut_out import cut_out
from tracewind.scene.shapes.plate import at_css_size

PICTURES = ("photo", "logo", "icon", "chart")
RIM = 2  # CSS pixels of ground around a picture, from which its colour is read.


def detected(design: Design, detectors: Detectors, least: float | None = None) -> Detections:
    return likely(detectors.detect(at_css_size(design.pixels, design)), least or LIKELY)


def described(found: Detections) -> dict[str, list[dict[str, object]]]:
    return {
        name: [{"label": item.label, "score": round(item.score, 3), "box": list(item.box)} for item in items]
        for name, items in {"regions": found.regions, "elements": found.elements}.items()
    }


def pictures_of(design: Design, found: Detections) -> dict[str, Image.Image]:
    """By file name, which tells the class and the corner. Only what lies on a plain ground has a clear form."""
    files = {}
    for item in found.elements:
        if item.label in PICTURES:
            stem = f"{item.label}-{item.box.left}-{item.box.top}"
            files[f"{stem}.png"] = Image.fromarray(design.pixels[item.box.scaled(design.scale).window])
            clear = cut_out(design.pixels[item.box.grown(RIM).scaled(design.scale).window])
            if clear is not None:
                files[f"{stem}.clear.png"] = Image.fromarray(clear)
    return files
