"""The text detector sees only the rows and columns near something drawn, in tiles that cut no line."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from tracewind.core.bundled import font_file
from tracewind.core.design import Design
from tracewind.core.page import Face
from tracewind.core.progress import Progress
from tracewind.scene.text import ocr
from tracewind.scene.text.blanks import SEAM_MARGIN, drawn_columns, drawn_rows, tiles


def lettered(size, texts):
    image = Image.new("RGB", size, "white")
    for place, (text, height) in texts.items():
        ImageDraw.Draw(image).text(place, text, "black", ImageFont.truetype(font_file(Face("inter", 600)), height))
    return np.asarray(image)


def read(pixels):
    return list(ocr.read(Design("test", pixels, 1, ""), pixels, Progress()))


def test_texts_far_apart_stay_apart_and_in_place():
    texts = {(40, 30): ("Roadmap", 16), (1100, 30): ("Sign in", 16), (500, 1300): ("HILL", 120)}
    pixels = lettered((1280, 1600), texts)
    assert len(drawn_rows(pixels)) * len(drawn_columns(pixels)) < pixels[..., 0].size / 10
    boxes = {reading.text: reading.box for reading in read(pixels)}
    assert sorted(boxes) == sorted(text for text, _ in texts.values())
    for (left, top), (text, height) in texts.items():
        assert abs(boxes[text].left - left) < height / 2
        assert abs(boxes[text].centre_y - top - 0.6 * height) < height / 4


@pytest.mark.parametrize("shape", [(1, 1), (1, 300), (300, 1), (900, 700)])
def test_a_blank_page_has_no_text(shape):
    assert read(np.full((*shape, 3), 200, np.uint8)) == []


@pytest.mark.parametrize("height", [1, 224, 225, 897, 5000])
def test_tiles_share_out_every_row_once(height):
    pixels = np.random.default_rng(height).integers(0, 255, (height, 8, 3), np.uint8)
    pixels[400:440] = 0
    rows = np.arange(height)
    assert np.concatenate([rows[tile.seen][tile.own] for tile in tiles(pixels)]).tolist() == rows.tolist()


def test_only_a_seam_through_ink_needs_a_margin():
    pixels = np.random.default_rng(0).integers(0, 255, (800, 8, 3), np.uint8)
    assert next(tiles(pixels)).seen.stop == 400 + SEAM_MARGIN
    pixels[450:480] = 0
    first, second = tiles(pixels)
    assert 450 < first.seen.stop == second.seen.start < 480
