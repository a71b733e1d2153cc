import json

import numpy as np
import pytest

from messages_server import Reply
from scripted_model import faithful, fenced

from .pages import HEADLINE, NOTE

AIDS = ("regions", "elements", "schema")
WORDS = f'<h1 class="text-4xl">{HEADLINE}</h1>'
BAND = f'<p class="h-96 bg-black text-white">{NOTE}</p>'


@pytest.fixture
def references(design_file):
    style = "height:384px;background:black;color:white"
    design_file.with_suffix(".html").write_text(f'<h1>{HEADLINE}</h1><p style="{style}">{NOTE}</p>')
    return design_file.parent


def aids_in(asked):
    return tuple(aid for aid in AIDS if f"<{aid}>" in asked.text)


def answer(asked):
    """Only regions lead it to the dark band. It judges by darkness, and takes the first of two equals."""
    if asked.task == "page":
        return fenced(f"<body>{WORDS}{BAND * ('regions' in aids_in(asked))}<script>x()</script></body>")
    if asked.task == "judge":
        _, first, second = (np.asarray(image).mean() for image in asked.images)
        return json.dumps({"reason": "", "closer": "A" if first <= second else "B"})
    return faithful(asked)


@pytest.mark.usefixtures("with_browser")
def test_the_ablation_gives_each_way_its_aids_and_the_judge_sees_both_orders(api, tracewind, references, tmp_path):
    api.answer = answer
    result = tracewind("eval", references, "--engine=claude", "--ablation", "--judge", "--json=all.json", "--debug")
    assert (result.exit_code, "tokens in" in result.stdout) == (0, True)
    assert [aids_in(each) for each in api.of("page")] == [(), *((aid,) for aid in AIDS), AIDS]
    assert ["<script" in page.read_text() for page in tmp_path.glob("tracewind-eval/*/home.html")] == [False] * 7
    ways = json.loads((tmp_path / "all.json").read_bytes())
    assert ways["regions"]["mean"]["block"] > ways["direct"]["mean"]["block"] > 0
    wins = {way: each["wins_over_direct"]["mean"] for way, each in ways.items() if way != "direct"}
    assert wins == {"regions": 1, "elements": 0.5, "schema": 0.5, "all": 1, "claude": 1, "local": 1}


@pytest.mark.usefixtures("with_browser")
def test_a_lasting_failure_stops_an_evaluation_and_scores_nothing(api, tracewind, references, tmp_path):
    api.answer = lambda _: Reply("none", status=402)
    result = tracewind("eval", references, "--engine=claude", "--judge", "--json=all.json")
    assert (result.exit_code, "no credit left" in result.stderr, len(api.asked)) == (1, True, 1)
    assert not (tmp_path / "all.json").exists()
