import asyncio
import re

import pytest
from lsprotocol import types

from buffers import Buffer, both_encodings
from built_by_hand import files_under
from example_page import (
    CARDS,
    FOOTER,
    as_prettier_would,
    card_with,
    minified,
    name_of,
    only_changed,
    record_of,
    section_with,
    with_tabs_and_crlf,
)
from lsp_client import REQUEST_CANCELLED, REQUEST_FAILED, failure, next_of, running_editor
from tracewind.core.progress import Stage

pytestmark = pytest.mark.asyncio(loop_scope="session")


def while_reading(buffer, action):
    def on_progress(_token, value):
        if value.get("message") == Stage.READ.value:
            action()

    buffer.editor.on_progress = on_progress


@both_encodings
async def test_a_card_is_regenerated_and_nothing_else_changes(home, site):
    home.type(with_tabs_and_crlf(home.text.replace(CARDS[1], "Mine 😀").replace("<li", "<!-- 😀é\u2028 --><li", 2)))
    home.replace("--><li", "-->\r\n\t\t\t\t\t\t<li")
    before, card, saved = home.text, card_with(home.text, "Mine"), (site / "home.html").read_bytes()
    resolved = await home.ask("resolve", range=home.range(card))
    assert [(home.within(each["range"]), each["edited"]) for each in resolved["targets"]] == [(card, True)]

    result = await home.run("regenerate", range=home.range(card), instruction="")
    new = only_changed(before, home.text, card)
    assert CARDS[1] in new
    assert [home.within(each) for each in result["ranges"]] == [new]
    assert (len(home.editor.edits), home.editor.questions) == (1, [])
    assert (site / "home.html").read_bytes() == saved
    assert not any(each["edited"] for each in (await home.ask("resolve", range=home.range(new)))["targets"])


async def test_new_markup_is_indented_and_ended_as_the_file_is(home):
    home.type(with_tabs_and_crlf(home.text.replace("<h1", "<h1 hidden")))
    before, hero = home.text, section_with(home.text, "<h1")
    await home.run("regenerate", range=home.range(hero))
    lines = only_changed(before, home.text, hero).split("\r\n")
    assert len(lines) > 3
    assert all(re.fullmatch(r"\t{3,}<[^\n]*", line) for line in lines[1:])


async def test_a_minified_page_stays_on_one_line_and_keeps_the_users_name(home):
    hero = section_with(home.text, "<h1")
    home.type(minified(home.text.replace(hero, hero.replace(name_of(hero), "top", 1).replace("<h1", "<h1 hidden"))))
    await home.run("regenerate", range=home.cursor("<h1"), force=True)
    assert ("\n" in home.text, "<h1 hidden" in home.text, 'data-region="top"' in home.text) == (False, False, True)


async def test_markup_that_comes_out_the_same_keeps_its_formatting(home):
    await home.run("regenerate", range=home.cursor(FOOTER))
    home.type(as_prettier_would(home.text))
    before = home.text
    result = await home.run("regenerate", range=home.cursor(FOOTER))
    assert (result["changed"], home.text) == (False, before)


async def test_a_selection_over_two_sections_is_one_edit_and_spares_what_lies_between(home):
    hero = section_with(home.text, "<h1")
    home.replace(hero, hero.replace("</h1>", "one</h1>") + "<aside>Mine</aside>")
    home.replace("</h2>", "two</h2>")
    await home.run("regenerate", range=home.range("<h1", CARDS[0]))
    assert len(home.editor.edits) == 1
    assert [each in home.text for each in ("one</h1>", "two</h2>", "<aside>Mine</aside>")] == [False, False, True]


async def test_edits_outside_the_selection_are_replaced_only_when_the_user_agrees(home, site):
    home.replace(CARDS[0], "Mine")
    before, cursor = files_under(site), home.cursor(CARDS[2])
    error = await failure(home.run("regenerate", range=cursor, force=False))
    assert (error.code, error.data) == (REQUEST_FAILED, {"reason": "edited"})
    assert (await failure(home.run("regenerate", range=cursor))).code == REQUEST_CANCELLED
    assert f"line {home.cursor('Mine')['start']['line'] + 1}" in home.editor.questions[0]
    assert (home.editor.edits, files_under(site)) == ([], before)

    home.editor.answer = "Replace"
    await home.run("regenerate", range=cursor)
    assert "Mine" not in home.text


async def test_typing_elsewhere_is_kept_even_as_the_edit_arrives(home):
    home.replace(CARDS[0], "Stale")
    while_reading(home, lambda: home.replace("<h1", "<!-- 😀\n\n --><h1"))
    home.editor.on_edit = lambda: len(home.editor.edits) == 1 and home.replace(CARDS[2], "Late")
    await home.run("regenerate", range=home.range(card_with(home.text, "Stale")))
    assert [each in home.text for each in ("<!-- 😀\n\n --><h1", "Late", CARDS[0], "Stale")] == [
        True,
        True,
        True,
        False,
    ]


async def test_typing_in_the_target_stops_the_change(home, site):
    before = files_under(site)
    while_reading(home, lambda: home.replace(FOOTER, "Typed"))
    error = await failure(home.run("regenerate", range=home.cursor(FOOTER), force=True))
    assert "changed while Tracewind worked" in error.message
    assert (home.editor.edits, files_under(site)) == ([], before)


@pytest.mark.parametrize("how", ["cancel", "refusal"])
async def test_a_cancel_or_a_refused_edit_writes_nothing(home, site, how):
    before = files_under(site)
    home.editor.accepts_edits = False
    if how == "cancel":
        home.editor.on_progress = lambda token, _: home.editor.cancel_progress(token)
    error = await failure(home.run("correct", kind="picture", range=home.range(card_with(home.text, CARDS[0]))))
    assert error.code == (REQUEST_CANCELLED if how == "cancel" else REQUEST_FAILED)
    assert files_under(site) == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"instruction": "make it blue"}, "Claude engine"),
        ({"section": "hero"}, "exactly one"),
        ({"range": {"start": {"line": 0, "character": 0}, "end": {"line": 1, "character": 0}}}, "no generated section"),
        ({"range": {"start": 1}}, "bad range.start"),
    ],
)
async def test_what_cannot_be_done_is_said(home, arguments, words):
    assert words in (await failure(home.run("regenerate", **{"range": home.cursor("<h1")} | arguments))).message


async def test_a_deleted_picture_is_cut_out_again_under_its_name(home, site):
    card = card_with(home.text, CARDS[0])
    await home.run("regenerate", range=home.range(card))
    card = card_with(home.text, CARDS[0])
    (site / re.search(r'src="(.*?)"', card)[1]).unlink()
    assert not (await home.run("regenerate", range=home.range(card)))["changed"]
    assert all((site / path).is_file() for path in re.findall(r'src="(.*?)"', home.text))


async def test_undo_and_redo_bring_back_the_record(home, site):
    original, first = home.text, record_of(site)
    await home.run("correct", kind="picture", range=home.range(card_with(home.text, CARDS[0])))
    await next_of(home.editor.link_changes)
    corrected, second = home.text, record_of(site)

    home.undo()
    await next_of(home.editor.link_changes)
    assert (home.text, record_of(site).page, record_of(site).designs) == (original, first.page, first.designs)
    assert record_of(site).files == second.files

    home.type(corrected.replace(FOOTER, "Typed after the redo"))
    await next_of(home.editor.link_changes)
    assert record_of(site) == second

    home.close()
    await next_of(home.editor.link_changes)
    assert record_of(site).page == first.page


async def test_after_a_restart_old_markup_counts_as_the_users_and_a_plain_client_is_not_asked(home, site):
    await home.run("correct", kind="picture", range=home.range(card_with(home.text, CARDS[0])))
    async with running_editor(types.ClientCapabilities()) as restarted:
        page = Buffer(restarted, site / "home.html")
        assert [each["edited"] for each in (await page.ask("link"))["sections"]].count(True) == 1
        assert (await failure(page.run("regenerate", range=page.cursor(CARDS[1])))).data == {"reason": "edited"}
        await page.run("regenerate", range=page.cursor(CARDS[1]), force=True)
        assert CARDS[0] not in re.sub("<.*?>", "", page.text)


async def test_hover_answers_while_the_engine_works(home):
    hovers = []
    while_reading(home, lambda: hovers.append(asyncio.ensure_future(home.hover("<img"))))
    await home.run("configure", font="auto")
    assert "Cut from home.png" in hovers[0].result().contents.value
