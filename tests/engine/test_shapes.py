import numpy as np
import pytest

from tracewind.core.corrections import Correction, Corrections
from tracewind.core.geometry import Box

from .drawing import Drawing


def card():
    drawing = Drawing(ground="#f1f5f9")
    drawing.box((100, 60, 500, 300), "white", 16, "#cbd5e1")
    drawing.text(132, 110, "Monthly summary of your account", 18)
    drawing.box((132, 130, 468, 131), "#d4d4d8")
    drawing.box((132, 220, 292, 264), "#0f766e", 22)
    drawing.text(212, 247, "Open report", 16, "white", weight=600, anchor="m")
    return drawing


@pytest.mark.parametrize("scale", [1, 2])
def test_a_card_its_button_and_its_rule_are_measured(scale):
    scene = card().scene(scale)
    panel, button, rule = scene.surfaces
    assert (scene.ground.hex, scene.pictures) == ("#f1f5f9", ())
    assert (panel.box, panel.fill.hex, panel.border) == ((100, 60, 500, 300), "#ffffff", (1, 1, 1, 1))
    assert (panel.border_colour.hex, panel.radius) == ("#cbd5e1", pytest.approx(16, abs=2))
    assert (button.box, button.fill.hex) == ((132, 220, 292, 264), "#0f766e")
    assert button.radius == pytest.approx(22, abs=2)
    assert (rule.box, rule.fill.hex) == ((132, 130, 468, 131), "#d4d4d8")


def test_a_gradient_is_a_surface():
    drawing = Drawing()
    drawing.paste((0, 100, 800, 220), np.linspace((40, 60, 200), (160, 40, 140), 800).astype(np.uint8)[None])
    drawing.text(40, 165, "Colours that change evenly", 24, "white")
    scene = drawing.scene()
    (band,) = scene.surfaces
    assert (band.gradient[0], scene.pictures) == ("right", ())
    assert max(band.fill.step((40, 60, 200)), band.gradient[1].step((160, 40, 140))) <= 3


def test_touching_photos_are_cut_apart_at_full_resolution():
    drawing = Drawing()
    drawing.photo((100, 50, 400, 250), seed=1, tones=(10, 90))
    drawing.photo((400, 50, 700, 250), seed=2, tones=(130, 220))
    pictures = drawing.scene(2).pictures
    assert [(each.kind, each.box, each.pixels.shape) for each in pictures] == [
        ("photo", (100, 50, 400, 250), (400, 600, 3)),
        ("photo", (400, 50, 700, 250), (400, 600, 3)),
    ]


def test_a_headline_on_a_photo_is_live_and_painted_out_of_it():
    drawing = Drawing()
    drawing.photo((0, 0, 800, 260), tones=(30, 110))
    drawing.text(60, 140, "Walk further, worry less", 44, "white", weight=700)
    scene = drawing.scene()
    (backdrop,) = scene.pictures
    assert ([text.words for text in scene.texts], backdrop.kind) == (["Walk further, worry less"], "backdrop")
    assert backdrop.pixels.max() < 200


def test_a_bar_chart_is_one_picture():
    drawing = Drawing()
    for index, height in enumerate((60, 140, 100, 180, 30)):
        drawing.box((200 + 60 * index, 300 - height, 224 + 60 * index, 300), "#f97316")
    scene = drawing.scene()
    assert ([picture.box for picture in scene.pictures], scene.surfaces) == ([(200, 120, 464, 300)], ())


def test_an_area_can_be_kept_as_a_picture_or_ignored():
    area = Box(100, 60, 500, 300)
    kept, ignored = (
        card().scene(corrections=Corrections(areas=(Correction(kind=kind, box=area),)))
        for kind in ("picture", "ignore")
    )
    assert ([picture.box for picture in kept.pictures], kept.texts, kept.surfaces) == ([area], (), ())
    assert (ignored.pictures, ignored.texts, ignored.surfaces) == ((), (), ())


def test_words_that_stayed_in_a_picture_can_be_read():
    drawing = Drawing()
    drawing.photo((100, 60, 400, 300), tones=(30, 80))
    drawing.text(150, 180, "2027", 40, "white", weight=700)
    assert drawing.scene().texts == ()
    read = Corrections(areas=(Correction(kind="read", box=Box(100, 60, 400, 300)),))
    assert [text.words for text in drawing.scene(corrections=read).texts] == ["2027"]


def test_a_loosely_drawn_picture_shrinks_to_what_is_in_it():
    loose = Corrections(areas=(Correction(kind="picture", box=Box(70, 30, 540, 330)),))
    assert [picture.box for picture in card().scene(corrections=loose).pictures] == [(100, 60, 500, 300)]
