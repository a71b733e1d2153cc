"""Random hand edits and selections: nothing outside the target ever changes, and no edit is lost unasked."""

import random
import re
from collections import Counter
from itertools import accumulate

import pytest

from example_page import as_prettier_would, minified, record_of, with_tabs_and_crlf
from tracewind.align.alignment import align
from tracewind.align.selection import elements_at, sections_at
from tracewind.align.splices import spliced
from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline import linking, regenerate, revise
from tracewind.pipeline.linking import Source, require_link

SEEDS = 600
MARK = re.compile(r"mark\d+x")
BREAKAGE = (
    "<div>",
    "</div>",
    "</section>",
    "<section>",
    "<",
    "</",
    "<p",
    '<a href="',
    "<!--",
    "-->",
    "{% if a %}",
    "<li>",
)


def pieces_of(record):
    """The page in pieces whose edges the test knows without the alignment: each section, and the lines between."""
    return [
        (False, f"{part}\n") if isinstance(part, str) else (True, "\n".join(part.markup) + "\n") for part in record.page
    ]


def hand_edit(text, mark, dice):
    def at(pattern, change):
        found = list(re.finditer(pattern, text))
        if not found:
            return text
        match = dice.choice(found)
        return text[: match.start()] + change(match[0]) + text[match.end() :]

    leaf = r"<(h\d|p|a)\b[^<>]*>[^<>]*</\1>"
    return dice.choice(
        [
            lambda: at(r"(?<=>)[^<>\n]+(?=</)", lambda words: f"{words} 😀 {mark} é\u2028"),
            lambda: at(r'class="', lambda start: f"{start}{mark} "),
            lambda: at(r"<[a-z]\w*", lambda start: f'{start} title="{mark} 👩‍👩‍👧"'),
            lambda: at(r"(?<=>)(?=\n)", lambda _: f"<!-- {mark} -->"),
            lambda: at(r"(?<=>)(?=\n)", lambda _: f"<aside>{mark}</aside>"),
            lambda: at(leaf, lambda element: f"<span id={mark}>{element}</span>"),
            lambda: at(leaf, lambda element: element * 2),
            lambda: at(leaf, lambda _: ""),
            lambda: at(r'data-region="', lambda start: f"{start}renamed-"),
            lambda: at(r"</\w+>", lambda _: ""),
            lambda: at(r"[<>\n]", lambda edge: dice.choice(BREAKAGE) + edge),
        ]
    )()


def edited_pieces(record, dice):
    pieces = pieces_of(record)
    sections = [index for index, (is_section, _) in enumerate(pieces) if is_section]
    for number in range(dice.randrange(7)):
        index = dice.choice(sections if dice.random() < 0.8 else range(len(pieces)))
        pieces[index] = pieces[index][0], hand_edit(pieces[index][1], f"mark{number}x", dice)
    reformat = dice.choice([str, str, with_tabs_and_crlf, minified, as_prettier_would])
    return [(False, dice.choice(["", "\ufeff"])), *((is_section, reformat(text)) for is_section, text in pieces)]


@pytest.fixture
def remembering_engine(monkeypatch):
    """The real engine, run once for each target."""

    def remembered(owner, name, key):
        real, results = getattr(owner, name), {}

        def call(*arguments):
            if key(*arguments) not in results:
                results[key(*arguments)] = real(*arguments)
            return results[key(*arguments)]

        monkeypatch.setattr(owner, name, call)

    remembered(linking, "load_design", lambda source, *_: source.path)
    remembered(revise, "look_at_part", lambda _design, part, *_: part.pixels.tobytes())
    remembered(regenerate, "reconvert", lambda _design, _page, ids, *_: ids)


def test_nothing_outside_the_target_ever_changes(converted_site, remembering_engine):
    record, outcomes = record_of(converted_site), Counter()
    for seed in range(SEEDS):
        dice = random.Random(seed)
        pieces = edited_pieces(record, dice)
        text = "".join(piece for _, piece in pieces)
        start = dice.randrange(len(text))
        chosen = Span(start, min(start + dice.choice([0, 0, 5, 60, 300, 1500]), len(text)))
        link = require_link(Source(converted_site / "home.html", text, Workspace(converted_site)))
        try:
            targets = dice.choice([sections_at, elements_at])(link.alignment, record.tree, chosen)
            rework = regenerate.regenerate(link, targets, chosen, Progress())
        except TracewindError:
            outcomes["refused"] += 1
            continue
        splices = rework.splices_for(text)
        result = spliced(text, splices)
        outcomes["changed" if splices else "same"] += 1

        edges = [0, *accumulate(len(piece) for _, piece in pieces)]
        sections = [Span(edges[at], edges[at + 1]) for at, (is_section, _) in enumerate(pieces) if is_section]
        touched = [span for span in sections if span.start <= chosen.end and chosen.start <= span.end]
        assert all(any(span.holds(splice.span) for span in touched) for splice in splices), seed
        if not rework.lost:
            unselected = set(MARK.findall(text)) - set(MARK.findall(chosen.of(text)))
            assert unselected <= set(MARK.findall(result)), seed
        for splice in splices:
            assert "\n" not in splice.text.replace("\r\n", "") or "\r\n" not in text, seed
        after = align(result, rework.record.sections)
        for target in targets:
            assert not (target.nodes[0].region and after.section(target.section.id).is_edited), seed
    assert outcomes["changed"] > SEEDS / 10
    assert outcomes["refused"] < SEEDS / 2
