"""The papers' steps, each on a small input: grounding, the schema, planning and placeholder mapping."""

import io

import numpy as np
import pytest
from PIL import Image

from tracewind.claude.grounding import Grounding, Look, Region, covering_regions, found_regions
from tracewind.claude.outline import Group, Listing, OutlineReply
from tracewind.claude.placeholders import complete_iou, matched
from tracewind.claude.questions import Questions, repair
from tracewind.claude.sketch_plan import plan_sketch
from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.core.schema import AssetSource, Node, Run, Schema, TextStyle, TypeTokens
from tracewind.model.images import sliced

PAGE = Box(0, 0, 1000, 800)
HEADER, SIDEBAR, CONTENT = Box(0, 0, 1000, 80), Box(0, 80, 200, 800), Box(200, 80, 1000, 800)


def scribbled(*boxes):
    pixels = np.full((800, 1000, 3), 255, np.uint8)
    for box in boxes:
        area = pixels[box.grown(-12).window]
        rows, columns = np.indices(area.shape[:2])
        area[(rows % 24 < 3) & (columns % 30 < 12)] = 0
    return pixels


def test_grounding_keeps_the_surest_box_of_a_label_and_scales_it_to_css_pixels():
    sightings = [
        {"label": "header", "box": [0, 0, 480, 44], "confidence": 0.6},
        {"label": "header", "box": [0, 0, 900, 40], "confidence": 0.9},
        {"label": "navigation", "box": [0, 0, 500, 40]},
        {"label": "footer", "box": [0, 900, 500, 950]},
    ]
    found = found_regions(Grounding(kind="design", regions=sightings), 0.5, PAGE)
    assert [(each.label, each.box) for each in found] == [("header", HEADER), ("navigation", HEADER)]


def test_a_missed_header_is_recovered_and_the_largest_free_rectangle_is_the_content():
    sidebar, content = Region("sidebar", "sidebar", SIDEBAR), Region("content", "content", CONTENT)
    drawn = scribbled(HEADER, SIDEBAR, CONTENT)
    header, *rest = covering_regions([sidebar, content], drawn)
    assert (header.label, header.box, rest) == ("header", HEADER, [sidebar, content])
    assert covering_regions([header, sidebar], drawn) == [header, sidebar, content]
    assert covering_regions([header, sidebar], scribbled(HEADER, SIDEBAR)) == [header, sidebar]


def test_a_sketchs_frame_follows_its_regions_and_takes_no_css_from_the_model():
    regions = [Region(name, name, box) for name, box in (("header", HEADER), ("sidebar", SIDEBAR), ("list", CONTENT))]
    schema = plan_sketch(regions, Look(brand="red;}", font="../x"), Design("home", scribbled(), 1, "0" * 64))
    header, main = schema.root.children
    assert (header.role, main.role, main.layout.flow, main.narrow.flow) == ("header", "main", "row", "stack")
    assert [(each.layout.share, each.layout.grows) for each in main.children] == [((1, 6), False), (None, True)]
    assert (schema.colours["brand"], schema.type.fonts) == ("#1d4ed8", {"sans": "inter"})


def test_the_schema_has_no_invented_asset_no_cycle_and_no_lost_element():
    def text(name, words):
        return Node(id=name, role="text", box=HEADER, runs=(Run(text=words, style="body", colour="black"),))

    parts = (
        text("a", "Hone"),
        text("b", "Prices"),
        text("c", "About"),
        Node(id="d", role="picture", box=HEADER, asset="logo"),
    )
    sections = (
        Node(id="top", role="header", region="top", box=HEADER, children=parts),
        Node(id="rest", role="section", region="rest", box=CONTENT, children=(text("e", "Welcome"),)),
    )
    schema = Schema(
        title="",
        language="en",
        breakpoint=None,
        type=TypeTokens(fonts={"sans": "inter"}, styles={"body": TextStyle(font="sans", size=16)}),
        assets={"logo": AssetSource(file="logo.webp", kind="icon", box=HEADER, digest="")},
        root=Node(id="root", role="page", box=PAGE, children=sections),
    )
    groups = [
        ("g1", "s1", [1, 2, 2, 5, 99]),
        ("g2", "g3", [3]),
        ("g3", "g2", [4]),
        ("s1", "g1", [3]),
        ("g4", "s1", [1]),
    ]
    reply = OutlineReply(
        sections=[{"id": "s1", "name": "../Top Bar", "purpose": ""}],
        groups=[
            {"id": key, "parent": parent, "role": "nav", "name": "", "members": each} for key, parent, each in groups
        ],
        pictures=[{"file": "logo.webp", "alt": "Acme"}, {"file": "hero.webp", "alt": "Invented"}],
        corrections=[{"id": 1, "text": "Home"}, {"id": 2, "text": "Buy our pills"}, {"id": 42, "text": "Nothing"}],
    )
    top, rest = Listing(sections, schema).outlines(reply).values()
    assert top.parts == (Group("nav", "", parts[:2]), *parts[2:])
    assert rest.parts == sections[1].children
    assert (top.name, top.alts, top.texts(sections[0])) == (
        "top-bar",
        {"logo.webp": "Acme"},
        ["Home", "Prices", "About"],
    )


def test_complete_iou_falls_with_distance_and_with_unlike_proportions():
    square = Box(0, 0, 100, 100)
    assert complete_iou(square, square) == 1
    assert complete_iou(square, Box(200, 0, 300, 100)) == pytest.approx(-0.4)
    assert complete_iou(square, Box(0, 25, 100, 75)) == pytest.approx(0.5 - 0.04196**2 / 0.54196, abs=1e-4)


def test_placeholders_are_aligned_and_matched_by_place_and_a_poor_match_is_refused():
    pictures = [Box(left, 100, left + 200, 250) for left in (50, 400, 750)]
    pushed = [box.moved(0, 90) for box in pictures]
    assert matched(pushed[::-1], PAGE, pictures, PAGE) == {0: 2, 1: 1, 2: 0}
    assert matched([box.scaled(0.5) for box in pictures[1:]], PAGE.scaled(0.5), pictures, PAGE) == {0: 1, 1: 2}
    assert matched([pictures[2], Box(0, 700, 30, 730)], PAGE, pictures, PAGE) == {0: 2}


@pytest.mark.parametrize("size", [(400, 40_000), (9000, 700), (3000, 1)], ids=["tall", "wide", "a line"])
def test_any_design_fits_the_limits_even_in_a_repair(size):
    design = Design("home", np.full((*size[::-1], 3), 200, np.uint8), 1, "")
    blanks = dict.fromkeys(("name", "layout", "theme", "pictures", "around"), "")
    question = Questions(design).section(design.box, "<p></p>", instructed=False, **blanks)
    question = repair(question, "<p></p>", ["it differs"], sliced(design.pixels, 1).slices * 2)
    images = [part for part in (*question.shared, *question.parts) if not isinstance(part, str)]
    assert len(images) <= 20
    assert all(max(each.width, each.height) <= 2000 and each.tokens <= 4784 for each in images)


def test_a_photograph_is_compressed_until_twenty_of_them_fit_a_request():
    (image,) = sliced(np.random.default_rng(0).integers(0, 255, (1000, 1000, 3), np.uint8), 1).slices
    assert 20 * len(image.data) * 4 / 3 < 32e6
    assert Image.MIME[Image.open(io.BytesIO(image.data)).format] == image.media_type
