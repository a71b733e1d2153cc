import re

import pytest

from buffers import Buffer, both_encodings
from example_page import CARDS, FOOTER, card_with, only_changed, record_of, section_with
from lsp_client import failure, next_of

pytestmark = pytest.mark.asyncio(loop_scope="session")


def shown(markup):
    return re.sub(r"<[^>]*>", "", markup)


async def box_of(page, markup):
    (target,) = (await page.ask("resolve", range=page.range(markup)))["targets"]
    return target["box"]


@both_encodings
async def test_a_correction_is_stored_and_survives_until_it_is_removed(home, site):
    home.replace("<body", "<!-- 😀 --><body")
    before, features = home.text, section_with(home.text, CARDS[0])
    await home.run("correct", kind="picture", range=home.range(card_with(home.text, CARDS[0])))
    new = only_changed(before, home.text, features)
    assert [words in shown(new) for words in CARDS] == [False, True, True]
    assert all((site / path).is_file() for path in re.findall(r'src="(.*?)"', new))

    await home.run("regenerate", range=home.cursor(CARDS[1]))
    assert CARDS[0] not in shown(home.text)
    (stored,) = (await home.ask("link"))["corrections"]
    assert stored["label"].startswith("Kept as one picture")
    await home.run("forget", correction=stored["id"])
    assert CARDS[0] in shown(home.text)
    assert record_of(site).designs[0].corrections.areas == ()


async def test_a_drawn_box_is_ignored_in_a_fresh_generation_too(home, site):
    heading = re.search(r"<h1.*</h1>", home.text)[0]
    await home.run("correct", kind="ignore", box=await box_of(home, heading))
    assert "worry less</h" not in home.text
    home.save()
    await home.editor.execute("tracewind.generate", {"design": (site / "home.png").as_uri()})
    assert "worry less</h" not in home.text
    assert len(record_of(site).designs[0].corrections.areas) == 1


async def test_cards_become_a_table_and_a_widened_change_asks_about_edits(home):
    cards = home.within(home.range(card_with(home.text, CARDS[0]), card_with(home.text, CARDS[2])))
    box = await box_of(home, cards)
    home.replace(CARDS[1], "Mine")
    assert (await failure(home.run("correct", kind="table", box=box, force=False))).data == {"reason": "edited"}
    await home.run("correct", kind="table", box=box, force=True)
    assert "<table" in section_with(home.text, CARDS[1])


async def test_a_new_correction_takes_the_place_of_one_on_the_same_area(home):
    box = await box_of(home, card_with(home.text, CARDS[0]))
    await home.run("correct", kind="picture", box=box)
    await home.run("correct", kind="read", box=box)
    assert CARDS[0] in shown(home.text)
    assert [each["kind"] for each in (await home.ask("link"))["corrections"]] == ["read"]


async def test_a_font_reaches_the_page_and_spares_the_users_work(home, site):
    theme = site / "home.assets/theme.css"
    theme.write_bytes(theme.read_bytes().replace(b"@theme {", b"@theme { /* mine */\n  --color-mine: red;"))
    their_theme = theme.read_text().splitlines()
    home.replace(FOOTER, "Mine")
    home.replace('<body class="', '<body class="my-page ')
    home.replace("</body>", "<script>mine()</script></body>")
    before, footer = home.text, section_with(home.text, "Mine")

    result = await home.run("configure", font="roboto", force=False)
    assert "which you edited" in result["summary"]
    assert all(each in home.text for each in (footer, "my-page", "<script>mine()</script>"))
    assert "font-roboto" in re.search("<body.*", home.text)[0]
    remaining = iter(theme.read_text().splitlines())
    assert all(line in remaining for line in their_theme)
    css = (site / "home.assets/styles.css").read_text()
    assert ".font-roboto" in css
    assert all((site / "home.assets" / path).is_file() for path in re.findall(r'url\("(.*?)"\)', css))
    assert (await home.ask("link"))["font"] == "roboto"

    await next_of(home.editor.link_changes)
    home.undo()
    await next_of(home.editor.link_changes)
    assert (home.text, (await home.ask("link"))["font"]) == (before, None)


async def test_a_width_rescales_the_corrections_and_survives_a_fresh_generation(home, site):
    await home.run("correct", kind="picture", range=home.range(card_with(home.text, CARDS[0])))
    before = await home.ask("link")
    await home.run("configure", width=before["designs"][0]["width"] * 5 // 4, force=False)
    after = await home.ask("link")
    assert after["designs"][0]["scale"] == 0.8 * before["designs"][0]["scale"]
    assert after["corrections"][0]["box"] == pytest.approx(
        [1.25 * edge for edge in before["corrections"][0]["box"]], abs=1
    )
    assert CARDS[0] not in shown(home.text)
    assert not any(section["edited"] for section in after["sections"])

    home.save()
    home.close()
    page = Buffer(home.editor, site / "home.html")
    await page.editor.execute("tracewind.generate", {"design": (site / "home.png").as_uri()})
    assert (await page.ask("link"))["designs"] == after["designs"]


async def test_a_new_arrangement_of_sections_keeps_edited_ones_and_asks_about_the_rest(home, site):
    # As if the engine had at first seen no <main>.
    record = site / "home.tracewind.json"
    record.write_text(re.sub(r"(?<=[</])main\b", "div", record.read_text()))
    home.type(re.sub(r"(?<=[</])main\b", "div", home.text).replace(FOOTER, "Mine"))
    footer = section_with(home.text, "Mine")
    home.replace("</body>", "<script>mine()</script></body>")
    assert (await failure(home.run("configure", font="roboto", force=False))).data == {"reason": "edited"}
    home.undo()
    await home.run("configure", font="roboto", force=False)
    assert ("<main" in home.text, footer in home.text) == (True, True)
    assert home.text.replace("Mine", FOOTER) == record_of(site).page_text


@pytest.mark.parametrize(
    ("command", "arguments", "words"),
    [
        ("correct", {"kind": "picture", "box": [9000, 0, 9100, 50]}, "outside the design"),
        ("correct", {"kind": "picture", "box": [0, 0, 50, 50], "design": 1}, "no design number 1"),
        ("correct", {"kind": "carousel", "box": [0, 0, 50, 50]}, "bad kind"),
        ("forget", {"correction": "gone"}, "no correction gone"),
        ("configure", {}, "nothing to set"),
        ("configure", {"width": 20}, "out of range"),
        ("configure", {"font": "Robotto"}, "nearest are roboto"),
    ],
)
async def test_what_cannot_be_done_is_said(home, command, arguments, words):
    assert words in (await failure(home.run(command, **arguments))).message
