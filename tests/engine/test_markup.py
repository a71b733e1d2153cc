"""From a scene's facts to the elements that a developer would have written."""

from dataclasses import replace

from tracewind.core.colour import WHITE, Colour
from tracewind.core.scene import Symbol, Toggle
from tracewind.core.schema import IconName

from .scenes import INK, cards, markup, picture, rule, surface, text

GREY = Colour(150, 150, 150)
LINKS = ["Routes", "Prices", "Career", "Guides", "Contact"]


def icon(left, top, name, icon_set="lucide"):
    return replace(
        picture(left, top, left + 20, top + 20), symbol=Symbol(IconName(set=icon_set, name=name), (20, 20), INK)
    )


def header():
    links = (text(300 + 100 * index, 24, word) for index, word in enumerate(LINKS))
    return [picture(80, 20, 220, 52, "graphic"), *links, rule(0, 72, 1280), text(80, 120, "Plan less", 48, 700)]


def test_a_menu_folds_on_a_phone_and_its_logo_stays():
    page = markup(*header(), *cards(240))
    (folded,) = page.select("header details.peer ~ .hidden")
    assert [link.text for link in folded.select("a")] == LINKS
    assert (folded.select("img"), len(page.select("header img")), page.select("script")) == ([], 1, [])


def test_an_icon_alone_in_the_header_is_a_link_with_a_name():
    page = markup(*header(), icon(1120, 26, "bell"), icon(1180, 26, "github-brand", "fontawesome"), *cards(240))
    assert [link["aria-label"] for link in page.select("header a:has(> svg)")] == ["Notifications", "Github"]


def test_a_short_last_row_stays_in_its_grid():
    page = markup(*cards(200), *cards(364, ("Four",)))
    assert [len(each.select("li")) for each in page.select("ul.grid")] == [4]


def test_cards_with_the_same_parts_get_the_same_classes():
    def card(left, figure):
        yield surface(left, 100, left + 300, 220)
        yield from (text(left + 20, 116, "Sales", 14), text(left + 20, 140, figure, 20, 700))
        yield picture(left + 232, 118, left + 280, 166)
        yield from (text(left + 20, 180, "3.48%", 14), text(left + 90, 180, "Since the end of last month", 14))

    page = markup(*card(80, "350,897,000"), *card(412, "2,356,000"), *card(744, "9"))
    shapes = {tuple(each.name for each in item.find_all()) for item in page.select("li")}
    assert (len(page.select("li")), len(shapes)) == (3, 1)


def test_a_portrait_over_a_card_stays_on_top_of_it():
    things = []
    for index, name in enumerate(["Ada", "Bea", "Cyd"]):
        left = 80 + 384 * index
        things += [picture(left + 126, 100, left + 226, 200, "photo", index), surface(left, 150, left + 352, 300)]
        things.append(text(left + 164, 220, name))
    assert [each.parent.text.strip() for each in markup(*things).select("img.relative")] == ["Ada", "Bea", "Cyd"]


def test_an_icon_and_its_figure_are_a_row_in_their_cell():
    things = [rule(80, 148 + 49 * row, 900) for row in range(3)]
    for row, (name, city) in enumerate([("Ada", "Bath"), ("Bo", "Oslo"), ("Cy", "Rome"), ("Di", "Lund")]):
        top = 112 + 49 * row
        things += [
            text(96, top, name),
            text(396, top, city),
            picture(696, top + 4, 712, top + 20),
            text(720, top, "46%"),
        ]
    page = markup(*things)
    assert (len(page.select("td > .flex > img + p")), page.select("[class*='-mt-']")) == (4, [])


def test_fields_and_a_checkbox_make_a_labelled_form():
    box = replace(picture(100, 284, 116, 300), toggle=Toggle("checkbox", False, WHITE))
    things = [
        box,
        text(126, 280, "Remember me"),
        surface(100, 330, 220, 370, "#1d4ed8"),
        text(132, 338, "Sign in", colour=WHITE),
    ]
    for top, name in ((100, "Email"), (190, "Password")):
        things += [text(100, top, name), surface(100, top + 28, 500, top + 68, "#ffffff", outlined=True)]
    form = markup(*things).form
    assert [(each.text, form.find(id=each["for"])["type"]) for each in form.select("label[for]")] == [
        ("Email", "email"),
        ("Password", "password"),
    ]
    assert (form.select_one("label:has(> [type=checkbox])").text.strip(), form.button["type"]) == (
        "Remember me",
        "submit",
    )


def test_a_prompt_over_a_line_is_a_field():
    page = markup(text(100, 100, "Your name", colour=GREY), rule(100, 132, 500))
    assert (page.input["placeholder"], "border-b" in page.input["class"]) == ("Your name", True)


def test_numbered_lines_are_an_ordered_list():
    items = (
        replace(text(120, 100 + 28 * at, f"Step {name}"), marker="decimal", number=at + 3)
        for at, name in enumerate("ABC")
    )
    steps = markup(*items).ol
    assert (steps["start"], [item.text for item in steps.select("li")]) == ("3", ["Step A", "Step B", "Step C"])


def test_a_row_that_the_edge_cuts_off_scrolls():
    slides = (picture(16 + 160 * at, 100, min(160 + 160 * at, 390), 220, "photo", at) for at in range(3))
    (row,) = markup(text(16, 40, "Popular"), *slides, size=(390, 700)).select(".overflow-x-auto[tabindex]")
    assert len(row.select(".shrink-0 img, img.shrink-0")) == 3


def test_an_ellipsis_at_a_full_line_clamps_the_text():
    teaser = replace(text(100, 100, "A teaser that runs over two lines and then is cut off...", lines=2), cut_off=True)
    assert "line-clamp-2" in markup(teaser).p["class"]


def test_a_card_over_a_dimmed_page_is_a_dialog():
    dimmed = Colour(40, 40, 40)
    behind = [
        surface(0, 0, 1280, 800, "#666666"),
        *(text(60, 60 + 120 * at, "Behind it", colour=dimmed) for at in range(5)),
    ]
    own = [
        surface(440, 280, 840, 480, "#ffffff"),
        text(464, 304, "Delete this route?", 20, 700),
        text(464, 350, "It cannot be undone"),
    ]
    dialog = markup(*behind, *own, ground=Colour(102, 102, 102)).dialog
    assert (dialog["aria-label"], dialog.has_attr("open"), "Behind it" in dialog.text) == (
        "Delete this route?",
        True,
        False,
    )


def test_capitals_are_a_style():
    label = markup(text(100, 100, "LATEST FAQ ENTRIES")).find(class_="uppercase")
    assert label.text.strip() == "Latest FAQ Entries"


def test_the_detectors_tell_headings_and_links_that_look_like_text():
    things = [text(100, 200, "Opening hours"), text(100, 300, "See the map"), text(100, 400, "Closed on Mondays")]
    assert markup(*things).select("h1, h2, a") == []
    page = markup(*things, detected=[("heading", (100, 205, 204, 221)), ("link", (100, 305, 188, 321))])
    assert [(each.name, each.text) for each in page.select("h1, a")] == [("h1", "Opening hours"), ("a", "See the map")]


def test_a_detected_footer_needs_no_copyright_line():
    end = [surface(0, 600, 1280, 800), text(80, 660, "We have walked every one of these routes ourselves")]
    assert markup(*header(), *end).footer is None
    assert "walked" in markup(*header(), *end, detected=[("footer", (0, 600, 1280, 800))]).footer.text


def test_a_menus_entries_are_padded_like_its_highlighted_one():
    entries = [text(96, 208 + 44 * index, word) for index, word in enumerate(LINKS)]
    page = markup(text(80, 120, "Settings", 32, 700), *entries, surface(80, 288, 280, 328, radius=8))
    links = page.select("ul > li > a")
    assert [link.text.strip() for link in links] == LINKS
    assert [link.get("aria-current") for link in links] == [None, None, "page", None, None]
    assert {" ".join(link["class"]).replace(" bg-gray-100", "") for link in links} == {" ".join(links[0]["class"])}
    assert {"px-4", "py-2"} <= {*links[0]["class"]}


def test_a_button_beside_a_menu_is_not_its_current_entry():
    page = markup(*header(), surface(900, 16, 1000, 56, "#2563eb", radius=8), text(918, 24, "Register"), *cards(240))
    assert page.select("[aria-current]") == []


def test_overlapping_avatars_keep_their_size():
    avatars = [picture(80 + 24 * index, 200, 112 + 24 * index, 232, "photo", 40 * index) for index in range(4)]
    page = markup(text(80, 120, "Our team", 32, 700), *avatars)
    assert [item.get("class") for item in page.select("li")] == [None, *[["-ml-2"]] * 3]
    assert page.select("img.-ml-2") == []


def test_a_tall_dashboard_without_wide_gaps_has_a_section_for_each_panel():
    def panel(index):
        left, top = 300 + 40 * index, 40 + 520 * index
        return surface(left, top, left + 800, top + 500, "#ffffff"), text(left + 24, top + 24, "Sales", 16 + 4 * index)

    sides = surface(0, 0, 240, 1700, "#1f2937"), surface(240, 0, 1280, 1700)
    menu = (text(24, 24 + 40 * index, word, colour=WHITE) for index, word in enumerate(LINKS))
    page = markup(*sides, *menu, *panel(0), *panel(1), *panel(2), size=(1280, 1700))
    assert [each.text.strip() for each in page.select("[data-region]")][1:] == ["Sales"] * 3


def test_a_prompt_that_shares_its_frame_with_a_button_is_a_field():
    frame = surface(80, 200, 480, 244), text(92, 210, "Search for...", colour=GREY)
    button = surface(400, 200, 480, 244, "#2563eb"), text(424, 210, "Find", colour=WHITE)
    page = markup(text(80, 120, "Routes", 32, 700), *frame, *button)
    assert page.select_one("form input[type=search]")["placeholder"] == "Search for..."
    assert page.select_one("form button[type=submit]").text == "Find"
