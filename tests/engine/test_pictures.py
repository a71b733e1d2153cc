"""What becomes an icon, a cut-out or a photo, with and without the detectors' word."""

import numpy as np
from bs4 import BeautifulSoup

from tracewind.core.corrections import NO_CORRECTIONS
from tracewind.core.geometry import Box
from tracewind.core.progress import Progress
from tracewind.pipeline.convert import convert
from tracewind.scene.see import see
from tracewind.scene.shapes.seams import side_by_side
from tracewind.writers.html import lines_of, print_parts

from .drawing import Drawing

BY_MEASURE = NO_CORRECTIONS.model_copy(update={"detectors": False})
COPY = "Routes for every kind of weather"


def test_a_known_icon_is_inline_svg_in_its_colour_and_brings_its_licence():
    drawing = Drawing(600, 200)
    drawing.icon(40, 40, 24, "truck", "#e11d48")
    drawing.text(76, 58, COPY)
    drawing.box((40, 100, 88, 148), "#0f766e", 24)
    drawing.icon(52, 112, 24, "umbrella", "white")
    conversion = convert(drawing.design(2), Progress(), corrections=BY_MEASURE)
    page = BeautifulSoup("".join(lines_of(print_parts(conversion.page, "a"))), "html.parser")
    plain, badged = page.select("svg[stroke=currentColor][aria-hidden]")
    assert [node.icon.name for node in conversion.schema.root.walk() if node.icon] == ["truck", "umbrella"]
    assert "size-6" in plain["class"]
    assert {"size-6", "text-white"} <= set(badged["class"])
    assert {"size-12", "rounded-full"} <= set(badged.parent["class"])
    assert [asset.file for asset in conversion.page.assets] == ["lucide-licence.txt"]


def test_any_other_drawing_loses_its_ground():
    drawing = Drawing(400, 200, "#fef3c7")
    for x, colour in ((40, "#7c3aed"), (62, "#16a34a")):
        drawing.triangle(x, 40, 40, colour)
    (picture,) = drawing.scene().pictures
    assert (picture.symbol, picture.pixels[0, 0, 3], picture.pixels[-5, 10].tolist()) == (None, 0, [124, 58, 237, 255])


def test_overlapping_avatars_are_a_picture_each():
    drawing = Drawing(400, 120)
    for index in range(4):
        drawing.portrait(40 + 28 * index, 40, 40, index)
    pictures = drawing.scene().pictures
    assert [(each.box.left, each.box.width, each.radius) for each in pictures] == [
        (40 + 28 * at, 40, 20) for at in range(4)
    ]


def test_a_gradient_of_three_colours_is_a_surface():
    stops = ((40, 60, 200), (220, 40, 140), (250, 180, 20))
    drawing = Drawing()
    ramp = np.vstack([np.linspace(*stops[:2], 400), np.linspace(*stops[1:], 400)])
    drawing.paste((0, 100, 800, 220), ramp.astype(np.uint8)[None])
    (band,) = drawing.scene().surfaces
    assert np.abs(np.subtract((band.fill, band.gradient.via, band.gradient.end), stops)).max() <= 4


def test_a_card_lies_over_a_smaller_band():
    drawing = Drawing(800, 600, "#e2e8f0")
    drawing.box((0, 0, 800, 160), "#4338ca")
    drawing.box((40, 80, 760, 560), "white")
    drawing.text(64, 120, COPY)
    scene = drawing.scene()
    assert ([each.fill.hex for each in scene.surfaces], scene.pictures) == (["#4338ca", "#ffffff"], ())


def test_heavy_compression_leaves_no_pictures():
    drawing = Drawing(600, 240)
    drawing.text(40, 60, "$125.00", 28, "#111111", weight=700)
    drawing.text(40, 100, COPY)
    drawing.box((40, 130, 300, 186), "#ff7d1a", 10)
    drawing.text(170, 164, "Add to cart", 16, "#111111", weight=700, anchor="m")
    scene = see(drawing.compressed(55), Progress(), NO_CORRECTIONS)
    assert ([text.words for text in scene.texts], scene.pictures) == (["$125.00", COPY, "Add to cart"], ())


def test_a_line_that_cannot_be_read_is_one_reported_picture():
    drawing = Drawing(700, 160)
    drawing.text(40, 50, COPY, 20)
    drawing.text(40, 110, "Routes for every kind of weather", 20)
    design = drawing.design()
    pixels = design.pixels.copy()
    pixels[85:120] = pixels[85:120, ::-1]  # Mirror writing stands for a script that the OCR does not know.
    scene = see(type(design)("mirrored", pixels, 1, "0"), Progress(), NO_CORRECTIONS)
    assert ([text.words for text in scene.texts], [each.unread for each in scene.pictures]) == ([COPY], [True])


def test_a_detected_logo_is_one_picture_with_its_name():
    drawing = Drawing(800, 300)
    drawing.triangle(300, 200, 28)
    right = drawing.text(346, 224, "fellpath", 26, family="fraunces", weight=700)
    for baseline in (40, 70):
        drawing.text(40, baseline, COPY)
    assert "fellpath" in [text.words for text in drawing.scene().texts]
    (logo,) = drawing.scene(detected=[("logo", (300, 200, right, 230))]).pictures
    assert (logo.caption, logo.box.left, round(logo.box.right / right, 1)) == ("fellpath", 300, 1)


def test_a_detected_icon_is_lifted_off_its_backdrop():
    drawing = Drawing()
    drawing.photo((0, 0, 800, 260), tones=(40, 75))
    drawing.icon(60, 112, 32, "truck", "white")
    drawing.text(110, 140, "Walk further, worry less", 32, "white", weight=700)
    assert [each.kind for each in drawing.scene().pictures] == ["backdrop"]
    backdrop, icon = drawing.scene(detected=[("icon", (61, 116, 91, 140))]).pictures
    assert (icon.symbol.icon.name, backdrop.pixels[105:150, 55:100].max() < 130) == ("truck", True)


def test_detected_icons_that_nearly_touch_are_parted():
    drawing = Drawing(400, 120)
    boxes = [(40 + 22 * index, 40, 60 + 22 * index, 60) for index in range(5)]
    for left, top, *_ in boxes:
        drawing.triangle(left, top, 20)
    assert len(drawing.scene().pictures) == 1
    assert len(drawing.scene(detected=[("icon", box) for box in boxes]).pictures) == 5


def test_two_photos_side_by_side_under_their_own_words_are_a_backdrop_each():
    pixels = np.zeros((200, 600, 3), np.uint8)
    pixels[:, :300], pixels[:, 300:] = (90, 200, 160), (60, 160, 250)
    whole, left, right = Box(0, 0, 600, 200), Box(40, 90, 260, 110), Box(340, 90, 560, 110)
    assert side_by_side(pixels, whole, [left, right]) == [Box(0, 0, 300, 200), Box(300, 0, 600, 200)]
    assert side_by_side(pixels, whole, [left, right, Box(200, 20, 400, 40)]) == [whole]
