"""The Claude engine through the language server."""

import asyncio
import threading

import pytest
import pytest_asyncio

from buffers import Buffer, capabilities
from example_page import CARDS, only_changed, section_with
from lsp_client import REQUEST_CANCELLED, failure, next_of, running_editor
from messages_server import KEY, PATIENCE, Reply, serving
from scripted_model import MARK, except_for, faithful, marked

from .pages import HEADLINE, NOTE

pytestmark = pytest.mark.asyncio(loop_scope="module")
ANEW = {"engine": "claude", "claude": {"cache": False}}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    with serving(faithful) as api, pytest.MonkeyPatch.context() as patch:
        variables = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": api.address, "NO_PROXY": "127.0.0.1"}
        variables |= {"TRACEWIND_CACHE": str(tmp_path_factory.mktemp("cache")), "TRACEWIND_BROWSER": "no-such-browser"}
        for name, value in variables.items():
            patch.setenv(name, value)
        async with running_editor(capabilities("utf-16")) as editor:
            yield editor, api


@pytest.fixture
def editor(running):
    running[0].reset()
    return running[0]


@pytest.fixture
def api(running):
    running[1].asked.clear()
    running[1].answer = faithful
    return running[1]


@pytest_asyncio.fixture(loop_scope="module")
async def blank(editor, design_file):
    design_file.with_suffix(".html").touch()
    return Buffer(editor, design_file.with_suffix(".html"))


@pytest_asyncio.fixture(loop_scope="module")
async def home(editor, site):
    return Buffer(editor, site / "home.html")


async def until(is_met):
    async with asyncio.timeout(PATIENCE):
        while not is_met():
            await asyncio.sleep(0.02)


def generating(editor, design_file, **options):
    return asyncio.ensure_future(
        editor.execute("tracewind.generate", {"design": design_file.as_uri(), **ANEW}, **options)
    )


async def test_the_draft_comes_first_and_a_section_that_is_typed_in_is_left_alone(editor, api, blank, design_file):
    typed = threading.Event()
    api.answer = lambda asked: typed.wait(PATIENCE) and faithful(asked)
    work = generating(editor, design_file)
    await until(lambda: api.asked)
    assert (HEADLINE in blank.text, MARK in blank.text) == (True, False)
    blank.replace(NOTE, "Made in Porto")
    typed.set()
    assert "Claude wrote 1 of 2 sections" in (await work)["summary"]
    assert (MARK in section_with(blank.text, HEADLINE), MARK in section_with(blank.text, "Porto")) == (True, False)
    assert "left alone" in await next_of(editor.messages)
    link = await blank.ask("link")
    assert [each["edited"] for each in link["sections"]] == [False, True]


async def test_a_cancel_keeps_the_finished_sections_and_the_rest_of_the_draft(editor, api, blank, design_file):
    api.answer = except_for(HEADLINE, lambda _: Reply(hangs=True))
    work = generating(editor, design_file, request_id="job")
    await until(lambda: MARK in blank.text)
    editor.cancel_request("job")
    assert (await failure(work)).code == REQUEST_CANCELLED
    assert "Cancelled, with the page left whole" in await next_of(editor.messages)
    assert (MARK in section_with(blank.text, HEADLINE), MARK in section_with(blank.text, NOTE)) == (False, True)
    assert [each["edited"] for each in (await blank.ask("link"))["sections"]] == [False, False]


async def test_a_lasting_failure_names_its_cause_and_leaves_the_draft(editor, api, blank, design_file):
    api.answer = lambda _: Reply(status=401)
    assert "rejected the API key" in (await failure(generating(editor, design_file))).message
    assert (HEADLINE in blank.text, len(editor.edits)) == (True, 1)
    assert "rejected the API key" in (await failure(editor.execute("tracewind.checkConnection", {}))).message


async def test_an_instruction_is_applied_only_once_its_diff_is_accepted(editor, api, home):
    home.replace(CARDS[0], "Unsaved maps")
    before, wish = home.text, {"range": home.cursor("Unsaved maps"), "instruction": "mark this", "engine": "claude"}
    api.answer = lambda asked: marked(asked.part("code"))
    editor.answer = "Discard"
    assert ((await failure(home.run("regenerate", **wish))).code, home.text) == (REQUEST_CANCELLED, before)
    assert MARK in editor.questions[0]

    editor.answer = "Accept"
    await home.run("regenerate", **wish)
    section = section_with(before, "Unsaved maps")
    assert (MARK in only_changed(before, home.text, section), len(api.asked)) == (True, 1)


async def test_an_instruction_changes_only_the_selected_element(editor, api, home):
    before, chosen = home.text, home.range(CARDS[1])
    api.answer, editor.answer = lambda asked: marked(asked.part("code")), "Accept"
    await home.run("regenerate", range=chosen, instruction="bolder", **ANEW)
    assert CARDS[0] not in api.asked[0].part("code")
    assert home.text.replace(f" {MARK}", "", 1) == before != home.text


async def test_a_message_cannot_choose_the_address_or_carry_a_key(editor):
    for name in ("address", "baseUrl", "key"):
        assert f"bad {name}" in (await failure(editor.execute("tracewind.checkConnection", {name: ""}))).message
