import io

import numpy as np
import pytest
from PIL import Image

from tracewind.core.colour import Colour
from tracewind.core.corrections import NO_CORRECTIONS, Corrections
from tracewind.core.design import Design
from tracewind.core.page import Face
from tracewind.core.progress import Progress
from tracewind.scene.see import see

from .drawing import Drawing

SENTENCE = "Every journey begins with a single careful measurement"
SAME_COLOUR = 4


@pytest.mark.parametrize(
    ("family", "weight", "size", "colour", "ground"),
    [
        ("inter", 400, 16, "#4b5563", "white"),
        ("lora", 700, 28, "#7c2d12", "#fff7ed"),
        ("poppins", 600, 20, "#ffffff", "#1e1b4b"),
        ("cousine", 400, 18, "#047857", "white"),
    ],
)
@pytest.mark.parametrize("scale", [1, 2])
def test_a_line_is_measured(family, weight, size, colour, ground, scale):
    drawing = Drawing(900, 120, ground)
    drawing.text(40, 60, SENTENCE, size, colour, family, weight)
    (text,) = drawing.scene(scale).texts
    assert (text.words, text.lettering.face) == (SENTENCE, Face(family, weight))
    assert text.lettering.size == pytest.approx(size, rel=0.02)
    assert (text.left, *text.baselines) == pytest.approx((40, 60), abs=1.2)
    assert text.colour.distance(Colour.of(Image.new("RGB", (1, 1), colour).getpixel((0, 0)))) < SAME_COLOUR


def test_a_compressed_design_reads_like_a_clean_one():
    drawing, file = Drawing(900, 200), io.BytesIO()
    drawing.text(40, 60, SENTENCE, 18)
    drawing.box((40, 100, 240, 148), "#2563eb", 8)
    drawing.text(140, 130, "Start today", 16, "white", weight=600, anchor="m")
    drawing.image().save(file, "JPEG", quality=80)
    scene = see(Design("lossy", np.asarray(Image.open(file)), 1, "0"), Progress(), NO_CORRECTIONS)
    assert [text.words for text in scene.texts] == [SENTENCE, "Start today"]
    assert scene.texts[1].colour == (255, 255, 255)
    assert (len(scene.surfaces), scene.pictures) == (1, ())


@pytest.mark.parametrize(("anchor", "x", "align"), [("l", 100, "start"), ("m", 400, "center"), ("r", 700, "end")])
def test_wrapped_lines_are_one_paragraph(anchor, x, align):
    drawing = Drawing()
    lines = [
        "Plan a week in the hills in ten minutes, with every",
        "night booked and every map kept on your own",
        "phone.",
    ]
    for index, line in enumerate(lines):
        drawing.text(x, 60 + 26 * index, line, anchor=anchor)
    (text,) = drawing.scene().texts
    assert (text.words, text.align) == (" ".join(lines), align)
    assert text.pitch == pytest.approx(26, abs=0.5)
    assert text.lines_at(sum(text.widths) / 2) == 3


def test_menu_entries_stay_apart():
    drawing, x = Drawing(), 300
    for index, word in enumerate(["Privacy", "Careers", "Support"]):
        drawing.text(40, 100 + 28 * index, word)
    for word in ["Routes", "Journal", "Pricing"]:
        x = drawing.text(x, 40, word) + 20
    words = sorted(text.words for text in drawing.scene().texts)
    assert words == ["Careers", "Journal", "Pricing", "Privacy", "Routes", "Support"]


def test_a_line_is_split_where_its_look_changes():
    drawing = Drawing()
    x = drawing.text(40, 60, "Please read the ", 18)
    x = drawing.text(x, 60, "privacy policy ", 18, "#dc2626")
    drawing.text(drawing.text(x, 60, "before you ", 18), 60, "continue reading", 18, weight=700)
    (text,) = drawing.scene().texts
    looks = [(span.text, span.colour.chroma > 40, span.lettering.face.weight > 500) for span in text.spans]
    assert looks == [
        ("Please read the ", False, False),
        ("privacy policy ", True, False),
        ("before you ", False, False),
        ("continue reading", False, True),
    ]


def test_an_icon_beside_a_label_is_a_picture_and_no_letter():
    drawing = Drawing()
    drawing.triangle(40, 46, 16)
    drawing.text(64, 60, "Summit weather")
    scene = drawing.scene()
    assert [text.words for text in scene.texts] == ["Summit weather"]
    assert [(picture.kind, round(picture.box.centre_x)) for picture in scene.pictures] == [("icon", 48)]


def test_the_user_can_set_the_font():
    drawing = Drawing()
    drawing.text(40, 60, SENTENCE)
    (text,) = drawing.scene(corrections=Corrections(font="roboto")).texts
    assert text.lettering.face.family == "roboto"
