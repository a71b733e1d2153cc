"""Pairs of scenes that are built from facts alone."""

from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup

from engine.scenes import picture, planned, surface, text
from tracewind.core.colour import WHITE
from tracewind.core.corrections import NO_CORRECTIONS
from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture, Scene, Surface, Text
from tracewind.core.schema import Schema
from tracewind.pipeline.phones.pairing import paired_with_scene
from tracewind.scene.text.lines import width
from tracewind.schema.pairing.bars import with_menu_button_apart
from tracewind.schema.pairing.keeping import Keeper, desktop_only, phone_assets
from tracewind.schema.pairing.view import View
from tracewind.schema.plan import plan_page
from tracewind.writers.html import lines_of, print_parts
from tracewind.writers.write import write


def line(left, top, words, size=16, weight=400):
    """As wide as its font sets it."""
    rough = text(left, top, words, size, weight)
    wide = width(words, rough.lettering)
    return replace(rough, right=left + wide, widths=(wide, rough.widths[1]), pieces=((wide, 0),))


def centred(top, words, size=16, weight=400):
    return line((390 - line(0, 0, words, size, weight).right) / 2, top, words, size, weight)


def photo(left, top, right, bottom, down=False):
    """Dark at one side, so that two of them differ."""
    blank = picture(left, top, right, bottom, "photo")
    ramp = np.linspace(0, 255, bottom - top)[:, None] if down else np.linspace(0, 255, right - left)[None, :]
    return replace(blank, pixels=(blank.pixels + ramp[..., None]).astype(np.uint8))


def seen(things, size):
    design = Design(f"w{size[0]}", np.full((size[1], size[0], 3), 255, np.uint8), 1, str(size))
    parts = [tuple(each for each in things if isinstance(each, kind)) for kind in (Text, Surface, Picture)]
    for each in parts[2]:
        design.pixels[each.box.window] = each.pixels
    return design, Scene(design.box, WHITE, *parts)


def paired(desktop, phone, height=800):
    design, scene = seen(desktop, (1280, 800))
    wide = plan_page(scene, design, NO_CORRECTIONS).schema
    schema = paired_with_scene(View(design, wide), *seen(phone, (390, height))).schema
    assert [each.layout for each in desktop_only(schema).root.walk()] == [each.layout for each in wide.root.walk()]
    return Schema.model_validate(schema.model_dump())


def markup(schema):
    return BeautifulSoup("\n".join(lines_of(print_parts(write(schema, {}), "assets"))), "html.parser").body


def tag(page, words):
    (found,) = page.find_all(string=words)
    return found.parent


HERO = [line(80, 200, "Bread from the wood oven", 36, 700), line(80, 280, "Baked before sunrise")]


def test_type_is_mobile_first():
    phone = [centred(40, "Bread from the wood oven", 24, 700), centred(100, "Baked before sunrise")]
    heading = markup(paired(HERO, phone)).h1
    assert {"text-2xl", "lg:text-4xl", "text-center", "lg:text-left"} <= set(heading["class"])


def test_a_shared_photo_moves_to_the_top_and_another_is_written_for_each_width():
    desktop = [*HERO, photo(700, 160, 1200, 460)]
    words = [line(16, 260, "Bread from the wood oven", 24, 700), line(16, 310, "Baked before sunrise")]
    (shared,) = markup(paired(desktop, [photo(0, 0, 390, 234), *words])).find_all("img")
    assert {"-order-1", "w-full"} <= set(shared["class"]) or "order-1" in shared.find_previous_sibling()["class"]
    schema = paired(desktop, [photo(0, 0, 390, 234, down=True), *words])
    assert [schema.assets[name].box.width for name in phone_assets(schema)] == [390]
    images = markup(schema).find_all("img")
    assert sorted(name for image in images for name in image["class"] if "hidden" in name) == ["hidden", "lg:hidden"]


def test_equal_words_keep_their_order_and_lengths_do_not_add_up():
    names = [f"Loaf number {number}" for number in range(1, 13)]
    desktop = [
        each
        for row, name in enumerate(names)
        for each in (line(80, 40 + 60 * row, name, 20, 700), line(80, 70 + 60 * row, "Order now", 14))
    ]
    tops = [20 + 93.5 * row for row in range(len(names))]
    phone = [
        each
        for top, name in zip(tops, names, strict=True)
        for each in (line(16, top, name, 20, 700), line(16, top + 37, "Order now", 14))
    ]
    schema = paired(desktop, phone, 1200)
    assert not any((node.narrow or node.layout).order or node.layout.hidden for node in schema.root.walk())

    def height(node):
        layout = node.narrow or node.layout
        inside = (
            sum(map(height, node.children)) + layout.gap_y * (len(node.children) - 1)
            if node.children
            else layout.line_height
        )
        return layout.margin.top + layout.padding.top + inside + layout.padding.bottom

    assert height(schema.root) == pytest.approx(1200, abs=4)


def test_columns_give_way_where_the_phone_reads_across_them():
    cells = [("Rye", 80, 100), ("Spelt", 700, 120), ("Wheat and honey", 80, 400), ("Barley malt", 700, 340)]
    desktop = [photo(80, 140, 380, 380), photo(700, 160, 900, 320, down=True)]
    desktop += [line(left, top, words, 20) for words, left, top in cells]
    phone = [line(16, 40 + 50 * row, words, 20) for row, (words, _, _) in enumerate(cells)]
    page = markup(paired(desktop, phone))
    orders = [
        next((name for name in tag(page, words).get("class", ()) if "order" in name), "") for words, _, _ in cells
    ]
    assert len(page.select(".contents")) == 2
    assert orders[0] == orders[1] != orders[2] == orders[3]


def test_a_card_that_only_the_desktop_draws_is_painted_only_there():
    desktop = [surface(60, 160, 700, 360, "#fde68a", radius=8), *HERO]
    page = markup(
        paired(desktop, [line(16, 40, "Bread from the wood oven", 24, 700), line(16, 90, "Baked before sunrise")])
    )
    assert [name for name in page.h1.parent["class"] if "bg-" in name or "rounded" in name] == [
        "lg:rounded-lg",
        "lg:bg-brand",
    ]


def test_a_sidebar_opens_from_a_button_in_another_section():
    links = [
        line(24, 100 + 48 * row, name)
        for row, name in enumerate(("Orders", "Stock", "Staff", "Rota", "Takings", "Ovens"))
    ]
    desktop = [
        surface(0, 0, 240, 800),
        *links,
        line(280, 40, "Today in the bakery", 30, 700),
        line(280, 110, "Forty loaves are still to go"),
    ]
    phone = [
        picture(350, 24, 374, 48),
        line(16, 20, "Today in the bakery", 24, 700),
        line(16, 80, "Forty loaves are still to go"),
    ]
    page = markup(paired(desktop, phone))
    assert len(page.select("details.peer")) == 1
    assert "group/page" in page["class"]
    assert {"hidden", "max-lg:group-has-[.peer[open]]/page:flex"} <= set(page.aside["class"])


def test_slides_beyond_the_edge_stay_reachable():
    names = ("Sourdough", "Baguette", "Focaccia")
    desktop = [
        each
        for column, name in enumerate(names)
        for each in (
            surface(80 + 384 * column, 100, 432 + 384 * column, 300),
            line(104 + 384 * column, 124, name, 20, 700),
            line(104 + 384 * column, 170, f"{name} by the loaf"),
        )
    ]
    phone = [
        surface(16, 40, 296, 240),
        line(32, 56, names[0], 20, 700),
        line(32, 100, f"{names[0]} by the loaf"),
        surface(312, 40, 390, 240),
        line(328, 56, "Bag", 20, 700),
    ]
    page = markup(
        paired([line(80, 400, "Our breads", 30, 700), *desktop], [line(16, 300, "Our breads", 30, 700), *phone])
    )
    (row,) = page.select(".overflow-x-auto")
    assert [{"w-70", "shrink-0"} <= set(slide["class"]) for slide in row.find_all(recursive=False)] == [True] * 3
    assert not page.select(".hidden")


def test_unrelated_designs_are_refused():
    with pytest.raises(TracewindError, match="do not show one page"):
        paired(HERO, [line(16, 40, "Your flight leaves at noon", 24, 700), line(16, 90, "Gate twelve is open")])


def test_a_menu_button_is_parted_from_its_logo():
    logo = picture(16, 20, 176, 44, "graphic", shade=255)
    logo.pixels[2:22, 40:] = 0
    for top in (4, 11, 18):
        logo.pixels[top : top + 2, :20] = 0
    design, scene = seen([logo], (390, 200))
    parts = with_menu_button_apart(scene, design).pictures
    assert [(each.kind, each.box) for each in parts] == [
        ("icon", Box(16, 20, 36, 44)),
        ("graphic", Box(56, 20, 176, 44)),
    ]


def test_a_section_that_is_built_otherwise_must_be_paired_again():
    old = paired(HERO, [centred(40, "Bread from the wood oven", 24, 700), centred(100, "Baked before sunrise")])
    same = Keeper(old, desktop_only(old))
    assert (same.root(), same.rearranged) == (old.root, set())
    other = Keeper(old, planned(HERO[0], line(700, 210, "Baked before sunrise")).schema)
    other.root()
    assert other.rearranged
