"""Whatever goes wrong, the page is whole and no worse than the draft, and the message names the cause."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading

import pytest

from example_page import section_with
from messages_server import KEY, PATIENCE, Reply, serving
from scripted_model import except_for, faithful, fenced, marked
from tracewind.model import access

from .pages import HEADLINE, NOTE

HALF = fenced(f"<section><h1>{HEADLINE}</h1></section>")
TROUBLES = {
    "429": (Reply("slow down", status=429), "rate limit"),
    "529": (Reply("Overloaded", status=529), "is overloaded"),
    "529 in mid-stream": (Reply(HALF, breaks_with=529), "is overloaded"),
    "hang": (Reply(hangs=True), "timed out"),
    "cut short": (Reply(HALF, stop=None), "cut short"),
    "max_tokens": (Reply(HALF, stop="max_tokens"), "ran out of tokens"),
    "refusal": (Reply("I cannot", stop="refusal"), "refused to answer"),
}
troubles = pytest.mark.parametrize(("reply", "cause"), TROUBLES.values(), ids=TROUBLES)


def patience_for(reply):
    return ("--timeout", "1.5") if reply.hangs else ()


def assert_stopped_with_draft(small, result, cause):
    assert result.exit_code == 1
    assert cause in result.stderr
    assert "The draft is in place" in result.stderr
    assert small.text == small.draft() == small.record.page_text


@troubles
def test_trouble_with_one_section_leaves_its_draft_and_the_others_go_on(api, small, reply, cause):
    api.answer = except_for(HEADLINE, lambda _: reply)
    result = small.generate(*patience_for(reply))
    assert result.exit_code == 0
    assert cause in result.stderr
    assert section_with(small.text, HEADLINE) == section_with(small.draft(), HEADLINE)
    assert small.is_by_claude(NOTE)


@troubles
def test_trouble_with_every_request_exits_with_1_and_leaves_the_draft(api, small, reply, cause):
    api.answer = lambda _: reply
    assert_stopped_with_draft(small, small.generate(*patience_for(reply)), cause)
    if reply.stop not in ("max_tokens", "refusal"):  # Those depend on the question.
        assert not api.of("section")


@pytest.mark.parametrize(
    ("key", "options", "cause"),
    [("wrong", (), "rejected the API key (401)"), (KEY, ("--model", "claude-nil"), 'model "claude-nil" (404)')],
    ids=["401", "404"],
)
def test_a_lasting_failure_stops_the_run_at_once(api, small, monkeypatch, key, options, cause):
    monkeypatch.setenv("ANTHROPIC_API_KEY", key)
    assert_stopped_with_draft(small, small.generate(*options), cause)
    assert api.connections <= 2  # The two questions that go out together, and neither of them twice.


def test_credit_that_runs_out_midway_stops_the_sections_that_are_waiting(api, small):
    def answer(asked):
        if asked.task != "section":
            return faithful(asked)
        return Reply("no credit", status=402) if HEADLINE in asked.part("draft") else Reply(hangs=True)

    api.answer = answer
    result = small.generate()
    assert_stopped_with_draft(small, result, "no credit left")
    assert "tokens in" in result.stderr


def test_a_passing_failure_is_tried_again_but_a_long_wait_is_not_obeyed(api, small):
    replies = iter([Reply(status=529), Reply(HALF, stop=None)])
    api.answer = except_for(HEADLINE, lambda asked: next(replies, None) or faithful(asked))
    assert small.generate().exit_code == 0
    assert small.is_by_claude(HEADLINE)

    api.asked.clear()
    api.answer = except_for(HEADLINE, lambda _: Reply(status=429, headers={"retry-after": "86400"}))
    assert "rate limit" in small.generate("--no-cache").stderr
    assert len(api.of("section")) == 2


def test_a_local_server_needs_no_key_and_may_put_prose_around_its_json(api, small, monkeypatch):
    def chatty(asked):
        if asked.task != "outline":
            return f"Sure! Here {{it}} is:\n\n{faithful(asked)}\n\nShall I go on?"
        named = {"sections": [{"id": "s1", "name": "Big Promise", "purpose": ""}]}
        return f'Like {{"a": 1}}:\n```json\n{json.dumps(json.loads(faithful(asked)) | named)}\n```\nDone.'

    monkeypatch.delenv("ANTHROPIC_API_KEY")
    api.key, api.answer = None, chatty
    result = small.generate("--model", "local-model")
    assert (result.exit_code, "price unknown" in result.stdout) == (0, True)
    assert small.is_by_claude(HEADLINE)
    assert 'data-region="big-promise"' in small.text
    assert "Shall I go on" not in small.text


def test_prose_in_place_of_the_json_is_told_and_the_sections_are_still_written(api, small):
    api.answer = lambda asked: faithful(asked) if asked.task == "section" else "A fine design."
    result = small.generate()
    assert (result.exit_code, "holds no JSON" in result.stderr) == (0, True)
    assert small.is_by_claude(HEADLINE)


@pytest.mark.usefixtures("with_browser")
def test_a_hostile_reply_runs_nothing_and_loads_nothing(api, small):
    with serving(faithful) as spy:
        extras = (
            f'<script src="{spy.address}/a.js">steal()</script><iframe src="{spy.address}"></iframe>'
            f'<a href="java&#10;script:steal()" onclick="steal()" class="bg-[url({spy.address}/b.png)]"></a>'
            f'<style>@import "{spy.address}/c.css";</style><svg class="size-0" onload="steal()"></svg>'
        )
        api.answer = except_for(HEADLINE, lambda asked: marked(asked.part("draft")).replace(">", f">{extras}", 1))
        result = small.generate()
    assert spy.connections == 0
    assert small.is_by_claude(HEADLINE)
    assert not [each for each in ("steal", "<iframe", spy.address) if each in small.text + small.css]
    assert "removed from the reply: <script>, <iframe>" in result.stderr


def test_the_cap_stops_the_run_before_it_is_passed(api, small):
    assert_stopped_with_draft(small, small.generate("--max-cost", "0.01"), "spending cap of $0.01")
    assert api.connections == 0


def test_ctrl_c_keeps_the_finished_sections_and_a_resume_pays_only_for_the_rest(api, small):
    waiting = threading.Event()

    def hang(_):
        waiting.set()
        return Reply(hangs=True)

    api.answer = except_for(HEADLINE, hang)
    command = [sys.executable, "-I", "-m", "tracewind", "generate", small.design, "--engine", "claude"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert waiting.wait(PATIENCE)
        for _ in range(PATIENCE * 20):
            if small.is_by_claude(NOTE) or api.closing.wait(0.05):
                break
        process.send_signal(signal.SIGINT)
        _, said = process.communicate(timeout=PATIENCE)
    assert (process.returncode, "Cancelled" in said, "Traceback" in said) == (130, True, False)
    assert (small.is_by_claude(HEADLINE), small.is_by_claude(NOTE)) == (False, True)
    assert small.text == small.record.page_text

    api.asked.clear()
    api.answer = faithful
    assert "3 of 4 replies reused" in small.generate().stdout
    assert [HEADLINE in each.part("draft") for each in api.asked] == [True]
    assert (small.is_by_claude(HEADLINE), small.is_by_claude(NOTE)) == (True, True)


def test_the_local_engine_opens_no_connection_even_with_a_key(api, design_file):
    watched = (
        "import sys; from tracewind.cli.app import main\n"
        "events = ('socket.connect', 'socket.getaddrinfo', 'socket.sendto')\n"
        "sys.addaudithook(lambda event, details: event in events and print(event, details, file=sys.stderr))\n"
        "try: main()\n"
        "finally: print('anthropic' in sys.modules)"
    )
    proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), api.address)  # For native code, which raises no event.
    command = [sys.executable, "-I", "-c", watched, "generate", design_file]
    result = subprocess.run(command, env=os.environ | proxies, capture_output=True, text=True, check=True)
    assert (result.stderr, result.stdout.split()[-1], api.connections) == ("", "False", 0)
    assert design_file.with_suffix(".html").is_file()


@pytest.fixture
def dead_address():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}"


@pytest.fixture
def doctor(tracewind, api, monkeypatch):
    def claude_line(*options, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        result = tracewind("doctor", *options)
        assert KEY not in result.output
        return result.stdout.splitlines()[-1]

    return claude_line


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Reply("Ready"), "ok      Claude: claude-sonnet-5-6 answers"),
        (Reply(f"The credit balance of {KEY} is too low", status=400), "FAILED  Claude: The account has no credit"),
        (Reply(status=429), "FAILED  Claude: The account's rate limit"),
        (Reply(hangs=True), "timed out after 1.5 s"),
    ],
    ids=["well", "no credit", "rate limit", "time-out"],
)
def test_doctor_tells_the_servers_answers_apart(api, doctor, reply, words):
    api.answer = lambda _: reply
    assert words in doctor(*patience_for(reply))
    assert [each.images for each in api.asked] == [[]]


def test_doctor_tells_the_users_mistakes_apart(api, doctor, dead_address, monkeypatch):
    assert 'does not know the model "claude-nil"' in doctor("--model", "claude-nil")
    assert "rejected the API key" in doctor(ANTHROPIC_API_KEY="wrong")
    assert "has no Messages API" in doctor(ANTHROPIC_BASE_URL=f"{api.address}/v1")
    assert "cannot be reached" in doctor(ANTHROPIC_BASE_URL=dead_address)
    assert "The proxy gives no connection" in doctor(ANTHROPIC_BASE_URL=api.address, HTTP_PROXY=dead_address)
    monkeypatch.setattr(access, "ANTHROPIC_ADDRESS", api.address)
    assert doctor(ANTHROPIC_API_KEY="").startswith("missing Claude: There is no API key")


def test_requests_go_through_a_proxy(api, doctor, dead_address):
    assert doctor(ANTHROPIC_BASE_URL=dead_address, HTTP_PROXY=api.address).startswith("ok")
    assert api.connections == 1
