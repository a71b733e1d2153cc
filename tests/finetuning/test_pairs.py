import shutil
from collections import Counter

import pytest
from PIL import Image

from messages_server import KEY, serving
from scripted_model import faithful
from tracewind.finetuning import candidates
from tracewind.finetuning.inputs import inputs_in
from tracewind.finetuning.pairs import split_sources

from .conftest import lines_of, report_in, tracewind

SPLITS = ("sft", "grpo", "held_out")
PAGE = """<body style="margin:0;font:24px sans-serif"><p style="margin:0;padding:40px">Written by hand</p>
<script>document.querySelector("p").textContent = "Written by a script"</script>"""


@pytest.fixture
def again(designs, pairs, tmp_path):
    """Copies of the designs, and of the data made from them."""
    return shutil.copytree(designs, tmp_path / "designs"), shutil.copytree(pairs, tmp_path / "pairs")


def test_a_sample_is_what_the_engine_sends(designs, pairs, tmp_path, monkeypatch):
    sample = lines_of(pairs / "sft.jsonl")[0]
    with serving(lambda asked: faithful(asked) if asked.task == "section" else "No JSON") as server:
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.address)
        monkeypatch.setenv("TRACEWIND_BROWSER", "no-such-browser")
        result = tracewind("generate", designs / sample["input"], "-o", tmp_path / "home.html", "--engine", "claude")
    assert result.exit_code == 0, result.output
    (sent,) = (each for each in server.of("section") if each.section == sample["section"])
    system, user, answer = sample["messages"]
    assert system == {"role": "system", "content": [{"type": "text", "text": sent.body["system"]}]}
    assert user["content"] == [{key: each[key] for key in ("type", "text") if key in each} for each in sent.blocks]
    assert [Image.open(pairs / name).tobytes() for name in sample["images"]] == [*map(Image.Image.tobytes, sent.images)]
    assert answer["role"] == "assistant"
    assert f'data-region="{sample["section"]}"' in answer["content"][0]["text"]


def test_no_source_is_in_two_splits(pairs):
    sources = [{each["source"] for each in lines_of(pairs / f"{split}.jsonl")} for split in SPLITS]
    assert [*map(len, sources)] == [1, 1, 1]
    assert len(set.union(*sources)) == 3


def test_sources_are_split_80_10_10_and_stay_where_they_are():
    first = split_sources(map(str, range(20)), {})
    later = split_sources(map(str, range(5, 100)), first)
    assert Counter(first.values()) == {"sft": 16, "grpo": 2, "held_out": 2}
    assert Counter(later.values()) == {"sft": 80, "grpo": 10, "held_out": 10}
    assert first.items() <= later.items()


def test_a_second_run_converts_only_what_is_new_and_says_what_it_drops(pairs, again, monkeypatch):
    designs, out = again
    Image.open(designs / "banner-0@1x.png").save(designs / "a-copy@1x.jpg", quality=92)
    (designs / "broken.png").write_text("no picture")
    (designs / "site").mkdir()
    (designs / "site/index.html").write_text(PAGE)
    converted, convert = [], candidates.convert
    monkeypatch.setattr(candidates, "convert", lambda *given: converted.append(given) or convert(*given))
    result = tracewind("data", "pairs", designs, "--out", out, "--threshold", 0.5)
    assert result.exit_code == 0, result.output
    assert len(converted) == 2
    report = report_in(out)
    reasons = {(each["input"], each["reason"]) for each in report["dropped"]}
    assert reasons == {("a-copy@1x.jpg", "duplicate"), ("broken.png", "not converted")}
    assert report["sources"] == report_in(pairs)["sources"] | {"site": "sft"}
    assert "Written by hand" in lines_of(out / "sft.jsonl")[-1]["messages"][-1]["content"][0]["text"]


@pytest.mark.parametrize(
    ("option", "value", "reason"), [("--longest", 20, "too long"), ("--threshold", 1, "unlike the design")]
)
def test_limits_drop_pairs(again, option, value, reason):
    designs, out = again
    result = tracewind("data", "pairs", designs, "--out", out, option, value)
    assert {each["reason"] for each in report_in(out)["dropped"]} == {reason}
    assert reason in result.output


def test_a_tracing_is_dropped(designs, tmp_path, monkeypatch):
    answer = candidates._answer
    monkeypatch.setattr(
        candidates, "_answer", lambda *given: answer(*given).replace('class="', 'class="absolute no-1 ')
    )
    (tmp_path / "one").mkdir()
    shutil.copy(designs / "banner-0@1x.png", tmp_path / "one")
    assert tracewind("data", "pairs", tmp_path / "one", "--out", tmp_path / "out").exit_code == 1
    dropped = report_in(tmp_path / "out")["dropped"][0]
    assert dropped["reason"] == "unclean"
    assert dropped["detail"] == 'Tailwind does not compile "no-1"; too many elements are placed absolutely'


def test_a_pages_pictures_are_no_designs(tmp_path):
    files = {
        "a.html": "",
        "a.png": "",
        "shop/index.html": '<img src="pictures/our%20logo.png">',
        "shop/site.css": "p { background: url(paper.JPG) }",
        "shop/pictures/our logo.png": "",
        "shop/paper.JPG": "",
        "shop/node_modules/readme.html": "",
        "out/pages/design.png": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    found = {each.name: each.source for each in inputs_in(tmp_path, tmp_path / "out")}
    assert found == {"a.png": "a", "shop/index.html": "shop"}


def test_a_folder_of_the_users_is_not_written_to(designs, pairs, tmp_path):
    (tmp_path / "report.json").write_text("mine")
    result = tracewind("data", "pairs", designs, "--out", tmp_path)
    assert (result.exit_code, (tmp_path / "report.json").read_text()) == (1, "mine")
    assert "holds other files" in result.stderr
