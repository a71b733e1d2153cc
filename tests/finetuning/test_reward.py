import re

import pytest

from tracewind.finetuning.reward import WORST, rewards

from .conftest import lines_of


@pytest.fixture(scope="module")
def earned(pairs):
    """For variations of a right answer, which is a dark band."""
    sample = lines_of(pairs / "sft.jsonl")[-1]
    right = sample["messages"][-1]["content"][0]["text"]
    assert "bg-brand" in right
    replies = {
        "right": right,
        "with a script": right.replace("</", "<script>document.body.remove()</script></", 1),
        "other words": re.sub(r">\w[\w ]+<", ">Something else entirely, and longer<", right),
        "too tall": right.replace("bg-brand", "bg-brand min-h-48"),
        "other colour": right.replace("bg-brand", "bg-yellow-200"),
        "prose": "It is a dark band.",
        "cut off": right[: right.rindex("</")],
        "nested without end": "<div>" * 2000,
        "empty": '<footer class="h-24 bg-brand"></footer>',
        "invisible": '<footer class="h-24 bg-brand text-brand">Words</footer>',
        "hidden": right.replace("bg-brand", "hidden"),
        "as background": '<footer class="h-24 bg-[url(design.png)]"></footer>',
        "the design": '<footer><img src="design.png" class="h-24 w-full"></footer>',
        "the design and a word": '<footer><img src="design.png" class="h-24 w-full"><p>Word</p></footer>',
    }
    return dict(zip(replies, rewards(pairs / sample["page"], sample["section"], [*replies.values()]), strict=True))


def test_a_closer_render_earns_more(earned):
    values = [earned[name].value for name in ("right", "other words", "too tall", "other colour")]
    assert 0 >= values[0] > values[1] / 2
    assert values[1] > max(values[2:])
    assert min(values) > WORST
    assert earned["with a script"] == earned["right"]


@pytest.mark.parametrize(
    ("failure", "names"),
    [
        ("does not render", ["prose", "cut off", "nested without end"]),
        ("blank", ["empty", "invisible", "hidden", "as background"]),
        ("shows a picture instead", ["the design", "the design and a word"]),
    ],
)
def test_failures_earn_the_worst(earned, failure, names):
    assert [(earned[name].value, earned[name].failure) for name in names] == [(WORST, failure)] * len(names)
