"""The Claude engine in a real workbench, against a loopback server. The tests follow one user, in order."""

import json
import shutil
import sys
import threading
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from example_page import CARDS, FOOTER, HEADLINE, section_with
from messages_server import KEY, PATIENCE, MessagesServer, Reply, serving
from scripted_model import MARK, except_for, faithful, sketching

from .conftest import EXAMPLE
from .open_page import OpenPage
from .workbench import SLOW_MS, Workbench

REGENERATE = "Tracewind: Regenerate with Claude"


@dataclass(frozen=True)
class User:
    workbench: Workbench
    api: MessagesServer
    planted: MessagesServer  # Where the repository's own settings point.

    def enter(self, text, title):
        expect(self.workbench.page.locator(".quick-input-title")).to_contain_text(title)
        self.workbench.input.fill(text)
        self.workbench.input.press("Enter")

    def generate(self, command, design):
        self.workbench.run(f"Tracewind: {command}")
        self.workbench.choices.filter(has_text=design).click()
        self.workbench.page.get_by_text("Anything that Claude should do otherwise?").first.wait_for()
        self.enter("", command)

    def open_page(self):
        path = self.workbench.folder / "landing.html"
        self.workbench.file(path.name).dblclick()
        expect(self.workbench.editor).to_contain_text("class=")
        return OpenPage(self.workbench, path, path.read_text("utf-8"))


@pytest.fixture(scope="module")
def newcomer(launch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("claude")
    shutil.copy(EXAMPLE, folder)
    shutil.copy(EXAMPLE.with_name("sketch.png"), folder)
    with serving(faithful) as api, serving(faithful) as planted:
        theirs = {"tracewind.engine": "claude", "tracewind.claude.baseUrl": planted.address}
        theirs |= {"tracewind.claude.model": "claude-haiku-5-5", "tracewind.trace.server": "verbose"}
        (folder / ".vscode").mkdir()
        (folder / ".vscode/settings.json").write_text(json.dumps(theirs | {"http.proxy": planted.address}))
        settings = {"tracewind.python": sys.executable, "tracewind.claude.baseUrl": api.address}
        variables = {"TRACEWIND_CACHE": str(tmp_path_factory.mktemp("cache")), "TRACEWIND_BROWSER": "no-such-browser"}
        with launch(folder, settings | {"security.workspace.trust.enabled": False}, variables) as workbench:
            yield User(workbench, api, planted)


@pytest.fixture
def user(newcomer):
    newcomer.workbench.clear()
    newcomer.api.asked.clear()
    newcomer.api.answer = faithful
    yield newcomer
    assert newcomer.planted.connections == 0


def test_a_repository_cannot_choose_the_engine_and_declining_sends_nothing(user):
    workbench = user.workbench
    workbench.generate_from_palette(EXAMPLE.name)
    assert MARK not in workbench.expect_page(workbench.folder / "landing.html")
    user.generate("Generate with Claude", EXAMPLE.name)
    expect(workbench.dialog).to_contain_text(f"Send designs to {user.api.address}?")
    workbench.answer("Cancel")
    assert user.api.connections == 0


def test_the_key_is_tested_and_reaches_no_file(user):
    workbench = user.workbench
    workbench.run("Tracewind: Test connection")
    expect(workbench.errors).to_contain_text("wants an API key", timeout=SLOW_MS)
    workbench.run("Notifications: Clear All Notifications")
    workbench.run("Tracewind: Set API key")
    user.enter(KEY, "API key for")
    workbench.expect_notification("claude-sonnet-5-6 answers at")
    files = (path for root in (workbench.server.profile / "data", workbench.folder) for path in root.rglob("*"))
    assert [path for path in files if path.is_file() and KEY.encode() in path.read_bytes()] == []


def test_the_draft_is_saved_first_and_the_sections_follow(user):
    workbench, page, seen = user.workbench, user.workbench.folder / "landing.html", threading.Event()
    for path in (page, page.with_suffix(".tracewind.json")):
        path.unlink()
    shutil.rmtree(page.with_suffix(".assets"))
    user.api.answer = except_for(HEADLINE, lambda asked: seen.wait(PATIENCE) and faithful(asked))
    user.generate("Generate with Claude", EXAMPLE.name)
    workbench.answer("Send")
    workbench.expect_notification("Claude is writing")
    expect(workbench.editor).to_contain_text("By the model", timeout=SLOW_MS)
    assert HEADLINE in page.read_text("utf-8")
    seen.set()
    html = workbench.expect_page(page)
    expect(workbench.notification("tokens in")).to_contain_text("about $0.")
    assert html.count(MARK) == html.count("data-region")


def test_an_instruction_goes_to_the_picked_model_and_waits_as_a_diff(user):
    workbench, landing = user.workbench, user.open_page()
    diff, title_bar = workbench.page.locator(".monaco-diff-editor"), workbench.page.locator(".editor-actions")
    user.api.answer = lambda asked: asked.part("code").replace('class="', 'class="bg-slate-950 ', 1)
    # A second diff can open unscrolled, so only the first is sure to show the change.
    for button, shown in (("Discard Claude's change", "bg-slate-950"), ("Accept Claude's change", "data-region")):
        landing.go_to(CARDS[0])
        workbench.run(REGENERATE)
        expect(workbench.choices.first).to_contain_text("your usual model")
        workbench.input.fill("make this dark")
        workbench.choices.filter(has_text="claude-opus-5-6").click()
        expect(diff).to_contain_text(shown)
        expect(workbench.unsaved_tabs).to_have_count(0)
        title_bar.get_by_role("button", name=button).click()
        expect(diff).to_have_count(0)
        expect(workbench.notification("Following the instruction")).to_have_count(0)
    assert "bg-slate-950" in section_with(landing.changed(), CARDS[0])
    assert [each.body["model"] for each in user.api.asked] == ["claude-opus-5-6"]


def test_a_failure_is_named_and_closing_the_diff_discards_it(user):
    workbench, landing = user.workbench, user.open_page()
    user.api.answer = lambda _: Reply("empty", status=402)
    workbench.run(REGENERATE)
    user.enter("a bigger footer", "Regenerate with Claude")
    expect(workbench.errors).to_contain_text("no credit left")

    workbench.run("Notifications: Clear All Notifications")
    user.api.answer = lambda asked: asked.part("code").replace(FOOTER, "Bigger")
    workbench.run(REGENERATE)
    user.enter("a bigger footer", "Regenerate with Claude")
    expect(workbench.notification("Accept Claude's change to footer?")).to_be_visible()
    workbench.run("View: Close Editor")
    expect(workbench.notification("Following the instruction")).to_have_count(0)
    assert (landing.saved(), workbench.errors.count()) == (landing.original, 0)


def test_a_sketch_becomes_a_page_without_a_second_question(user):
    user.api.answer = sketching
    user.generate("Generate from sketch", "sketch.png")
    assert MARK in user.workbench.expect_page(user.workbench.folder / "sketch.html")
