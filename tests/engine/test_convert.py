from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from tracewind.core.corrections import NO_CORRECTIONS
from tracewind.core.design import Design
from tracewind.core.errors import Cancelled
from tracewind.core.progress import Progress, Stage
from tracewind.pipeline.convert import convert
from tracewind.pipeline.revise import convert_into, reconvert

from .drawing import Drawing


def bands(second="Weather for the ridge", colour="#0f766e"):
    drawing = Drawing(1024, 520)
    drawing.text(80, 120, "Walk further, worry less", 48, weight=700)
    drawing.text(80, 168, "Plan a week in the hills in ten minutes.", 18)
    drawing.box((0, 260, 1024, 520), "#f1f5f9")
    drawing.text(80, 360, second, 30, colour, weight=700)
    drawing.text(80, 400, "Forecasts for where you will be standing, hour by hour.", 18)
    return drawing.design()


def test_the_same_design_gives_the_same_page():
    assert convert(bands(), Progress()) == convert(bands(), Progress())


@pytest.mark.parametrize(
    "pixels",
    [
        np.full((1, 1, 3), 200, np.uint8),
        np.full((3, 2000, 3), 255, np.uint8),
        np.full((600, 800, 3), 255, np.uint8),
        np.random.default_rng(0).integers(0, 256, (400, 600, 3), np.uint8),
    ],
    ids=["one pixel", "a sliver", "blank", "noise"],
)
def test_a_design_with_no_page_in_it_gives_no_words(pixels):
    schema = convert(Design("odd", pixels, 1, "0"), Progress()).schema
    assert (schema.root.text, schema.title) == ("", "odd")
    assert len(schema.assets) == (pixels.std() > 0)


def test_a_cancel_stops_the_next_stage():
    cancel, entered = Event(), []

    def on_stage(stage):
        entered.append(stage)
        cancel.set()

    with pytest.raises(Cancelled):
        convert(bands(), Progress(on_stage, cancel))
    assert entered == [Stage.READ]


def test_an_unchanged_section_is_regenerated_as_it_was():
    first = convert(bands(), Progress())
    for section in (element for element in first.page.body.walk() if element.region):
        revision = reconvert(bands(), first.schema, [section.node_id], NO_CORRECTIONS, Progress())
        assert (revision.elements, revision.theme) == ((section,), first.page.theme)


def test_regenerating_adds_tokens_and_changes_no_other_section():
    old = convert(bands(), Progress()).schema
    target = old.sections[1]
    new = reconvert(bands("Weather for the summit", "#b4236a"), old, [target.id], NO_CORRECTIONS, Progress()).schema
    assert (new.sections[0], new.sections[1].id) == (old.sections[0], target.id)
    assert new.sections[1].text.startswith("Weather for the summit")
    assert old.colours.items() < new.colours.items()


def test_a_crop_of_a_button_gives_just_the_button():
    drawing = Drawing(240, 90)
    drawing.box((30, 21, 200, 69), "#2563eb", 8)
    drawing.text(115, 51, "Start your trial", 16, "white", weight=600, anchor="m")
    (element,) = convert_into(drawing.design(), None, 0, Progress()).elements
    assert (element.tag, element.children) == ("a", ("Start your trial",))


def test_one_card_is_regenerated_without_measuring_its_section():
    def cards(second):
        drawing = Drawing(1024, 400, "#f1f5f9")
        drawing.text(80, 80, "Everything for the trail", 36, weight=700)
        for left, title in ((80, "Offline maps"), (380, second), (680, "Summit weather")):
            drawing.box((left, 140, left + 264, 260), "white", 12)
            drawing.text(left + 24, 186, title, 20, weight=700)
            drawing.text(left + 24, 220, "Kept on your own phone")
        return drawing.design()

    old = convert(cards("Hut booking"), Progress()).schema
    card = [node for node in old.root.walk() if node.repeated][1]
    changed = cards("Night trains")
    only_the_card = np.zeros_like(changed.pixels)
    only_the_card[card.box.window] = changed.pixels[card.box.window]
    revision = reconvert(replace(changed, pixels=only_the_card), old, [card.id], NO_CORRECTIONS, Progress())
    assert revision.replaced == (card.id,)
    assert [element.tag for element in revision.elements[0].walk()] == ["li", "h2", "p"]
    assert revision.schema.root.text == old.root.text.replace("Hut booking", "Night trains")


def test_regenerating_keeps_a_backdrop_and_its_file():
    drawing = Drawing(1024, 500)
    drawing.photo((0, 0, 1024, 300), tones=(30, 110))
    drawing.text(80, 160, "Walk further, worry less", 48, "white", weight=700)
    drawing.text(80, 400, "Forecasts for where you will be standing, hour by hour.", 18)
    old = convert(drawing.design(), Progress()).schema
    revision = reconvert(drawing.design(), old, [old.sections[0].id], NO_CORRECTIONS, Progress())
    assert revision.schema.sections[0].paint.backdrop == old.sections[0].paint.backdrop is not None
    assert revision.assets == ()
