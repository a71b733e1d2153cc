"""Draw detections over the picture that they were found in."""

from collections.abc import Mapping

from PIL import Image, ImageDraw, ImageFont

from tracewind.core.design import Pixels
from tracewind.core.detections import Detections

# All dark enough for white lettering.
COLOURS: Mapping[str, str] = {
    "header": "#1d4ed8",
    "navigation": "#0e7490",
    "sidebar": "#6d28d9",
    "hero": "#be185d",
    "section": "#475569",
    "footer": "#92400e",
    "photo": "#15803d",
    "logo": "#a21caf",
    "icon": "#dc2626",
    "button": "#c2410c",
    "field": "#0f766e",
    "select": "#4d7c0f",
    "checkbox": "#a16207",
    "heading": "#7c3aed",
    "link": "#0369a1",
    "card": "#db2777",
    "table": "#4338ca",
    "chart": "#047857",
}
LETTERING = 10  # CSS pixels, as are the next.
REGION_LINE = 3
ELEMENT_LINE = 1


def overlaid(pixels: Pixels, found: Detections, scale: float = 1) -> Image.Image:
    """`scale` is the picture's pixels to a CSS pixel. A region is named inside its right corner, an element above."""
    image = Image.fromarray(pixels)
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(LETTERING * scale)
    for item in (*found.regions, *found.elements):
        box, colour, region = item.box.scaled(scale), COLOURS[item.label], item in found.regions
        draw.rectangle(box, outline=colour, width=max(round((REGION_LINE if region else ELEMENT_LINE) * scale), 1))
        name = item.label if item.score == 1 else f"{item.label} {item.score:.0%}"
        corner = (box.right, box.top) if region else (box.left, max(box.top - LETTERING * scale, 0))
        anchor = "rt" if region else "lt"
        draw.rectangle(draw.textbbox(corner, name, font, anchor, stroke_width=1), fill=colour)
        draw.text(corner, name, "white", font, anchor)
    return image
