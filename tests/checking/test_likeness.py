import numpy as np
import pytest

from engine.drawing import Drawing
from tracewind.check.likeness import likeness
from tracewind.check.render import Render
from tracewind.check.sections import WEAK, score_sections
from tracewind.core.geometry import Box


def card(*, right=0, down=0, ground="white", words="Plan less, ship more", colour="#111827", height=160):
    drawing = Drawing(480, height, ground)
    drawing.text(40 + right, 60 + down, words, 28, colour, weight=700)
    drawing.text(40 + right, 100 + down, "See every team on one page.")
    return np.asarray(drawing.image())


def test_a_shift_of_a_few_pixels_is_forgiven():
    assert likeness(card(), card()).score == 1
    assert likeness(card(), card(right=3, down=-4)).score > 0.98


@pytest.mark.parametrize(
    "fault",
    [
        {"down": 14},
        {"words": ""},
        {"words": "Buy now and save a lot"},
        {"colour": "#dc2626"},
        {"ground": "#dbeafe"},
        {"height": 260},
    ],
    ids=str,
)
def test_what_a_reader_would_see_is_not(fault):
    assert likeness(card(), card(**fault)).score < WEAK


def test_the_difference_lies_where_the_fault_is():
    difference = likeness(card(), card(words="")).difference
    assert difference[35:65].max() > 0.9
    assert difference[80:].max() < 0.1


def test_a_section_is_not_blamed_for_the_one_above_it():
    design, page = np.vstack([card(), card(words="Prices")]), np.vstack([card(height=260), card(words="Prices")])
    render = Render(page, {"hero": Box(0, 0, 480, 260), "prices": Box(0, 260, 480, 420)})
    wanted = {"hero": Box(0, 0, 480, 160), "prices": Box(0, 160, 480, 320), "gone": Box(0, 0, 480, 20)}
    scores = {name: each.score for name, each in score_sections(design, render, wanted).items()}
    assert scores["hero"] < WEAK
    assert (scores["prices"], scores["gone"]) == (1, 0)
