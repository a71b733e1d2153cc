import pytest

from tracewind.core.colour import Colour
from tracewind.core.geometry import Sides
from tracewind.core.schema import Layout
from tracewind.writers.box_classes import layout_classes
from tracewind.writers.elements import ElementWriter
from tracewind.writers.write import write

from .scenes import cards, planned, text, written


@pytest.mark.parametrize(
    ("wide", "narrow", "expected"),
    [
        (Layout(padding=Sides(24, 24, 24, 24)), None, "p-6"),
        (Layout(padding=Sides(8, 16, 8, 16)), None, "px-4 py-2"),
        (Layout(margin=Sides(top=-6), place="center", max_width=1152), None, "max-w-6xl mx-auto -mt-1.5"),
        (Layout(padding=Sides(8, 64, 8, 64)), Layout(padding=Sides(8, 16, 8, 16)), "px-4 py-2 lg:px-16"),
        (Layout(flow="row", gap_x=32), Layout(gap_y=24), "flex flex-col lg:flex-row gap-6 lg:gap-8"),
        (Layout(width=240, rigid=True), Layout(), "lg:w-60 lg:shrink-0"),
    ],
)
def test_a_layout_takes_the_fewest_classes(wide, narrow, expected):
    assert (
        " ".join(layout_classes(wide, narrow, "lg", inline=False, in_block=True).values()).split() == expected.split()
    )


def test_repeated_items_have_identical_classes():
    items = [element for element in written(*cards(names=("Map", "Hut", "Fog"))).body.walk() if element.tag == "li"]
    assert len(items) == 3
    assert len({tuple((each.tag, each.classes) for each in item.walk()) for item in items}) == 1


def test_only_what_tailwind_lacks_becomes_a_token():
    page = written(
        text(100, 100, "In stock colour and size", 18, colour=Colour(0, 0, 0)),
        text(100, 200, "In neither", 17, colour=Colour(150, 70, 120)),
    )
    assert dict(page.theme.tokens) == {
        "--font-sans": '"Inter", sans-serif',
        "--color-brand": "#964678",
        "--text-caption": "1.0625rem",
        "--text-caption--line-height": "1.5",
    }


def test_a_node_written_alone_is_as_it_stands_in_the_page():
    plan = planned(text(80, 100, "Features", 36, 700), *cards())
    writer = ElementWriter(plan.schema)
    for element in write(plan.schema, plan.pictures).body.walk():
        assert element.node_id is None or writer.element(element.node_id) == element
