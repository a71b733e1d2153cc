"""Draw where a render differs from its design."""

import io
from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from tracewind.check.sections import SectionScore
from tracewind.core.bundled import font_file
from tracewind.core.design import Pixels
from tracewind.core.page import Face

FADED = 0.3  # How much of the design shows under the differences.
WRONG = (225, 29, 72)
RIGHT = (21, 128, 61)
GUTTER = 24  # Pixels between two panels.
GUTTER_COLOUR = (100, 116, 139)
LABEL_FACE, LABEL_SIZE, LABEL_PADDING = Face("inter", 600), 14, 4


def difference_picture(design: Pixels, sections: Mapping[str, SectionScore], threshold: float) -> Pixels:
    """The design, pale, with what differs in red. Each section has its name and score."""
    grey = cv2.cvtColor(design, cv2.COLOR_RGB2GRAY)
    picture = cv2.cvtColor(cv2.convertScaleAbs(grey, alpha=FADED, beta=255 * (1 - FADED)), cv2.COLOR_GRAY2RGB)
    for section in sections.values():
        part, share = picture[section.wanted.window], section.likeness.difference[..., None]
        part[:] = part * (1 - share) + np.array(WRONG, np.float32) * share
    image = Image.fromarray(picture)
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(font_file(LABEL_FACE), LABEL_SIZE)
    for name, section in sections.items():
        colour, box = WRONG if section.score < threshold else RIGHT, section.wanted
        label, corner = f"{name} {section.score:.2f}", (box.left + LABEL_PADDING, box.top + LABEL_PADDING)
        _, _, right, bottom = pen.textbbox(corner, label, font)
        pen.rectangle((box.left, box.top, max(box.right - 1, box.left), max(box.bottom - 1, box.top)), outline=colour)
        pen.rectangle((box.left, box.top, right + LABEL_PADDING, bottom + LABEL_PADDING), colour)
        pen.text(corner, label, "white", font)
    return np.asarray(image)


def side_by_side(panels: Sequence[Pixels]) -> Pixels:
    width = sum(panel.shape[1] + GUTTER for panel in panels) - GUTTER
    sheet, left = np.full((max(map(len, panels)), width, 3), GUTTER_COLOUR, np.uint8), 0
    for panel in panels:
        sheet[: len(panel), left : left + panel.shape[1]] = panel
        left += panel.shape[1] + GUTTER
    return sheet


def stacked(panels: Sequence[Pixels]) -> Pixels:
    return side_by_side([panel.swapaxes(0, 1) for panel in panels]).swapaxes(0, 1)


def as_png(pixels: Pixels, software: str = "") -> bytes:
    file, notes = io.BytesIO(), PngInfo()
    if software:
        notes.add_text("Software", software)
    Image.fromarray(pixels).save(file, "PNG", compress_level=1, pnginfo=notes)
    return file.getvalue()
