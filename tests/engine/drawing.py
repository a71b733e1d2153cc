"""Small designs, drawn from known facts for the engine to find again."""

import io
from dataclasses import replace
from functools import cache

import numpy as np
import resvg_py
from PIL import Image, ImageDraw, ImageFont

from tracewind.core.bundled import font_file
from tracewind.core.corrections import NO_CORRECTIONS
from tracewind.core.design import Design
from tracewind.core.icons import named_icon
from tracewind.core.page import Face
from tracewind.core.progress import Progress
from tracewind.scene.see import see
from tracewind.writers.html import print_lines

from .scenes import detections

SVG = "http://www.w3.org/2000/svg"
OVERSAMPLING = 4  # Pillow neither smooths shapes nor places glyphs between pixels.


@cache
def _font(face, size):
    return ImageFont.truetype(font_file(face), size * OVERSAMPLING)


class Drawing:
    def __init__(self, width=800, height=400, ground="white"):
        self._size = (width, height)
        self._image = Image.new("RGB", (width * OVERSAMPLING, height * OVERSAMPLING), ground)
        self._pen = ImageDraw.Draw(self._image)

    def text(self, x, baseline, words, size=16, colour="#1f2937", family="inter", weight=400, italic=False, anchor="l"):
        font = _font(Face(family, weight, italic), size)
        self._pen.text((x * OVERSAMPLING, baseline * OVERSAMPLING), words, colour, font, f"{anchor}s")
        return x + font.getlength(words) / OVERSAMPLING

    def box(self, box, fill, radius=0, outline=None):
        left, top, right, bottom = (edge * OVERSAMPLING for edge in box)
        corners = (left, top, right - 1, bottom - 1)
        self._pen.rounded_rectangle(corners, radius * OVERSAMPLING, fill, outline, OVERSAMPLING)

    def triangle(self, x, y, size, colour="#7c3aed"):
        points = [(x, y + size), (x + size / 2, y), (x + size, y + size)]
        self._pen.polygon([(px * OVERSAMPLING, py * OVERSAMPLING) for px, py in points], colour)

    def icon(self, x, y, size, name, colour):
        svg = named_icon("lucide", name).element
        source = print_lines([replace(svg, attributes=(*svg.attributes, ("xmlns", SVG), ("color", colour)))], "")[0]
        side = size * OVERSAMPLING
        drawn = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=source, width=side, height=side))))
        self._image.paste(drawn, (x * OVERSAMPLING, y * OVERSAMPLING), drawn)

    def portrait(self, x, y, size, seed):
        self.box((x - 2, y - 2, x + size + 2, y + size + 2), "white", size / 2 + 2)
        side = size * OVERSAMPLING
        tones = np.random.default_rng(seed).integers(30, 170, (12, 12, 3), np.uint8)
        disc = Image.new("L", (side, side))
        ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), 255)
        self._image.paste(Image.fromarray(tones).resize((side, side)), (x * OVERSAMPLING, y * OVERSAMPLING), disc)

    def paste(self, box, pixels):
        left, top, right, bottom = (edge * OVERSAMPLING for edge in box)
        self._image.paste(Image.fromarray(pixels).resize((right - left, bottom - top), Image.BICUBIC), (left, top))

    def photo(self, box, seed=0, tones=(30, 170)):
        shape = ((box[3] - box[1]) // 10, (box[2] - box[0]) // 10, 3)
        self.paste(box, np.random.default_rng(seed).integers(*tones, shape, np.uint8))

    def image(self, scale=1):
        return self._image.resize([round(side * scale) for side in self._size], Image.BOX)

    def design(self, scale=1):
        return Design("drawn", np.asarray(self.image(scale)), scale, "0" * 64)

    def scene(self, scale=1, corrections=NO_CORRECTIONS, detected=()):
        return see(self.design(scale), Progress(), corrections, detect=lambda: detections(*detected))

    def compressed(self, quality):
        file = io.BytesIO()
        self.image().save(file, "JPEG", quality=quality)
        return Design("compressed", np.asarray(Image.open(file)), 1, "0" * 64)
