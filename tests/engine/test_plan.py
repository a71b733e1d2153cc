from hypothesis import given, settings
from hypothesis import strategies as st

from tracewind.core.colour import WHITE, Colour
from tracewind.core.corrections import Correction, Corrections
from tracewind.core.geometry import Box
from tracewind.core.schema import Schema
from tracewind.schema.identity import inherit_ids
from tracewind.writers.write import write

from .scenes import cards, outline, picture, planned, rule, surface, text

GREY = Colour(150, 150, 150)


def find(schema, **wanted):
    return [node for node in schema.root.walk() if all(getattr(node, key) == value for key, value in wanted.items())]


def landing(title="Plan less, ship more", extra=()):
    return [
        picture(80, 20, 112, 52),
        *(text(900 + 100 * index, 24, word) for index, word in enumerate(["Routes", "Prices", "Career"])),
        rule(0, 72, 1280),
        text(80, 120, title, size=48, weight=700),
        *cards(top=240),
        *extra,
        surface(0, 700, 1280, 800, "#111827"),
        text(80, 738, "© 2027 Fellpath, with all rights reserved", colour=WHITE),
    ]


def test_a_page_is_divided_into_landmarks():
    schema = planned(*landing()).schema
    assert [(node.role, node.region) for node in schema.sections] == [
        ("header", "header"),
        ("main", "hero"),
        ("footer", "footer"),
    ]
    assert [child.role for child in schema.root.children] == ["header", "main", "footer"]
    assert outline(find(schema, role="navigation")[0]) == "navigation(list(link 'Routes' link 'Prices' link 'Career'))"
    assert [node.level for node in find(schema, role="heading")] == [1, 2, 2, 2]
    assert schema.title == "Plan less, ship more"


def test_equal_rows_of_cards_are_one_grid_that_collapses():
    schema = planned(*cards(200), *cards(364, ("Four", "Five", "Six"))).schema
    (grid,) = find(schema, role="list")
    assert (grid.layout.flow, grid.layout.columns, grid.layout.gap_x, grid.layout.gap_y) == ("grid", 3, 32, 32)
    assert grid.narrow.columns == 1
    assert len(grid.children) == 6
    assert len({card.layout for card in grid.children}) == 1


def test_columns_are_read_down_and_not_across():
    things = []
    for index, name in enumerate(["Maps", "Huts", "Rain"]):
        left = 80 + 384 * index
        things += [picture(left, 100, left + 48, 148, shade=index), text(left, 164, name, 20, 700)]
        things += [text(left, 200, f"All about {name}, told at such a length that it has to wrap over", lines=2)]
    (grid,) = find(planned(*things).schema, role="list")
    assert [[part.role for part in item.children] for item in grid.children] == [["picture", "heading", "text"]] * 3


def test_a_sidebar_keeps_each_icon_with_its_entry():
    names = ["Orders", "People", "Stock", "Returns", "Reports"]
    things = [text(320, 40, "Orders this week", 30, 700), surface(280, 0, 1280, 800)]
    for index, name in enumerate(names):
        things += [picture(24, 44 + 40 * index, 40, 60 + 40 * index, shade=index), text(52, 40 + 40 * index, name)]
    (sidebar,) = find(planned(*things).schema, role="sidebar")
    assert "list(" + " ".join(f"link(picture {name!r})" for name in names) + ")" in outline(sidebar)


def ledger():
    for row, cells in enumerate(
        [("Name", "City", "Total"), ("Ada", "Bath", "12"), ("Bo", "Oslo", "7"), ("Cy", "Rome", "30")]
    ):
        yield from (
            text(96 + 300 * at, 112 + 49 * row, cell, weight=400 if row else 700) for at, cell in enumerate(cells)
        )


def test_ruled_rows_of_aligned_cells_are_a_table():
    schema = planned(*ledger(), *(rule(80, 148 + 49 * row, 900) for row in range(3))).schema
    (table,) = find(schema, role="table")
    assert [row.text for row in table.children] == ["Name City Total", "Ada Bath 12", "Bo Oslo 7", "Cy Rome 30"]
    assert [row.children[0].role for row in table.children] == ["header-cell", "cell", "cell", "cell"]
    assert schema.ancestors(table.id)[-1].layout.scrolls


def test_the_user_can_name_the_arrangement():
    things = [text(96 + 300 * column, 112 + 40 * row, "Ab" * (2 + row)) for row in range(2) for column in range(2)]
    for kind, flow in (("table", "table"), ("grid", "grid")):
        told = Corrections(areas=(Correction(kind=kind, box=Box(80, 100, 700, 200)),))
        assert flow not in {node.layout.flow for node in planned(*things).schema.root.walk()}
        assert flow in {node.layout.flow for node in planned(*things, corrections=told).schema.root.walk()}


def test_fields_and_buttons_are_told_apart():
    schema = planned(
        text(100, 100, "Email"),
        surface(100, 128, 500, 168, "#ffffff", outlined=True),
        text(112, 136, "you@example.org", colour=GREY),
        surface(100, 192, 196, 232, "#2563eb"),
        text(124, 200, "Submit", colour=WHITE),
    ).schema
    assert [outline(node) for node in schema.root.walk() if node.runs] == [
        "label 'Email'",
        "field 'you@example.org'",
        "button 'Submit'",
    ]


def test_snapped_gaps_do_not_add_up():
    tops = [100 + 43 * index + index // 2 * (index % 3) for index in range(10)]
    schema = planned(*(text(100, top, "Entry", weight=(400, 700)[at % 2]) for at, top in enumerate(tops))).schema
    texts = [node for node in schema.root.walk() if node.runs]
    reached = sum(node.layout.padding.top + node.layout.margin.top for node in schema.ancestors(texts[0].id))
    for node, top in zip(texts, tops, strict=True):
        reached += node.layout.margin.top
        assert node.layout.margin.top % 2 == 0
        assert abs(reached - top) <= 3
        reached += node.layout.line_height


def test_a_card_over_two_bands_stays_in_flow():
    things = [surface(0, 0, 1280, 300, "#1e3a8a"), text(200, 60, "Welcome", 36, 700, WHITE)]
    schema = planned(*things, surface(200, 220, 1080, 600), text(240, 260, "Inside the card")).schema
    assert [node.layout.margin.top for node in schema.root.walk() if node.layout.raised] == [-80]


def test_identical_crops_share_a_file_that_is_named_for_its_neighbour():
    plan = planned(
        *(
            thing
            for top in (200, 240)
            for thing in (picture(100, top + 4, 116, top + 20), text(124, top, "Free delivery"))
        )
    )
    assert [source.file for source in plan.schema.assets.values()] == ["free-delivery-icon.webp"]


def test_ids_outlive_a_new_design_and_are_never_used_again():
    old = planned(*landing(), digest="old").schema
    band = (surface(0, 500, 1280, 640, "#fde68a"), text(80, 550, "Brand new this autumn", 24, 700))
    new = inherit_ids(planned(*landing("Plan less, ship a lot more", band), digest="new").schema, old, old.root)
    before, after = ({node.region: node.id for node in schema.sections} for schema in (old, new))
    assert {name: after[name] for name in before} == before
    assert after["brand-new-autumn"] not in {node.id for node in old.root.walk()}
    assert find(new, text="Two")[0].id == find(old, text="Two")[0].id


corners = st.tuples(st.integers(0, 900), st.integers(0, 600))
boxes = st.builds(
    lambda at, width, height: (*at, at[0] + width, at[1] + height), corners, st.integers(1, 380), st.integers(1, 200)
)
anything = st.one_of(
    st.builds(
        lambda at, size, lines: text(*at, "some words", size, lines=lines),
        corners,
        st.sampled_from([12, 16, 40]),
        st.integers(1, 2),
    ),
    st.builds(lambda box, fill: surface(*box, fill), boxes, st.sampled_from(["#f3f4f6", "#2563eb"])),
    st.builds(lambda box, kind: picture(*box, kind), boxes, st.sampled_from(["icon", "photo", "backdrop"])),
)
told = st.builds(Correction, kind=st.sampled_from(["grid", "list", "table"]), box=boxes.map(lambda box: Box(*box)))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(anything, max_size=25), st.lists(told, max_size=2))
def test_any_scene_gives_a_valid_page_with_every_text_in_one_section(things, areas):
    plan = planned(*things, corrections=Corrections(areas=tuple(areas)))
    schema = Schema.model_validate(plan.schema.model_dump())
    expected = sum(hasattr(thing, "spans") for thing in things)
    assert schema.root.text.count("some words") == expected
    assert sum(section.text.count("some words") for section in schema.sections) == expected
    assert len({section.region for section in schema.sections}) == len(schema.sections)
    regions = [element.region for element in write(schema, plan.pictures).body.walk() if element.region]
    assert regions == [section.region for section in schema.sections]
