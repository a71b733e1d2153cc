"""Random hand edits meet each change of the design. Every edit carries a mark that must survive."""

import random
import re
from dataclasses import replace

import pytest

from example_page import as_prettier_would, minified, with_tabs_and_crlf
from tracewind.align.markup import parse
from tracewind.pipeline.syncing.settling import Settlement
from tracewind.pipeline.syncing.updating import Update

from .bakery import VERSIONS
from .site import merged_into

ROUNDS = 20  # For each version.
FORMS = (str, str, with_tabs_and_crlf, as_prettier_would, minified)


def _put(text, at, new, end=None):
    return text[:at] + new + text[at if end is None else end :]


def _attribute(name, value="{}"):
    def edit(text, tag, mark):
        old, new = tag.attribute(name), f'{name}="{value.format(mark)}"'
        return _put(text, old.span.start, new, old.span.end) if old else _put(text, tag.opening.end - 1, f" {new}")

    return edit


def _class(text, tag, mark):
    return _attribute("class", tag.get("class") + " {}")(text, tag, mark)


def _padding(text, tag, mark):
    others = re.sub(r"\bp[tby]?-\S+", "", tag.get("class"))
    return _attribute("class", others + " py-[var(--{})]")(text, tag, mark)


def _words(text, tag, mark):
    return _put(text, tag.opening.end, f"{mark} ") if tag.texts else _comment(text, tag, mark)


def _comment(text, tag, mark):
    return _put(text, tag.span.start, f"<!-- {mark} -->")


def _around(before, after):
    def edit(text, tag, mark):
        return _put(text, tag.span.start, before.format(mark) + tag.span.of(text) + after, tag.span.end)

    return edit


def _sibling(text, tag, mark):
    return _put(text, tag.span.end, f"<aside>{mark}</aside>")


def _copy(text, tag, mark):
    return _put(text, tag.span.end, _attribute("id")(text, tag, mark)[tag.span.start : tag.span.end - len(text)])


QUIET = (_attribute("href", "/{}"), _attribute("onclick", "{}()"), _attribute("data-test"), _class, _comment)
EDITS = (
    *QUIET,
    _padding,
    _words,
    _sibling,
    _copy,
    _around('<div id="{}">', "</div>"),
    _around("{{% for each in {} %}}", "{% endfor %}"),
    _around("{{% if {} %}}", "{% endif %}"),
)


def edited(text, chance, edits, *, deleting):
    """With the marks of the edits, and the words of what was deleted."""
    deleted = []
    if deleting and chance.random() < 0.4:
        tags = [tag for tag in parse(text).find("body").walk() if tag.name in ("section", "li", "p", "footer")]
        tag = chance.choice(tags)
        text, deleted = _put(text, tag.span.start, "", tag.span.end), [tag.words]
    marks = [f"mark{number}x" for number in range(chance.randint(1, 7))]
    for mark in marks:
        tags = [tag for tag in parse(text).find("body").walk() if tag.name not in ("body", "main", "aside")]
        text = chance.choice(edits)(text, chance.choice(tags), mark)
    return chance.choice(FORMS)(text), marks, deleted


def words_of(text):
    return parse(text).find("body").words


def places_of(text, marks):
    """The first word of each item that holds a mark."""
    tags = list(parse(text).walk())
    return {
        mark: [tag.words.split()[:1] for tag in tags if tag.name == "li" and mark in tag.span.of(text)]
        for mark in marks
    }


@pytest.mark.parametrize("version", VERSIONS)
def test_no_edit_is_ever_lost(updates, version):
    update = updates(version)
    for seed in range(ROUNDS):
        mine, marks, deleted = edited(update.link.source.text, random.Random(f"{version} {seed}"), EDITS, deleting=True)
        settlement = merged_into(mine, update)
        result = settlement.text
        assert [result.count(mark) for mark in marks] == [mine.count(mark) for mark in marks], seed
        assert [result.count(code) for code in ("{%", "{% end")] == [mine.count(code) for code in ("{%", "{% end")], (
            seed
        )
        assert not [words for words in deleted if words not in words_of(mine) and words in words_of(result)], seed
        assert all(tag.is_closed and not tag.has_stray_end for tag in parse(result).walk()), seed

        # The next run finds the same conflicts, and nothing more to do.
        link = replace(update.link, record=settlement.record)
        again = merged_into(result, Update(link, link.record))
        assert (again.text, len(again.disputes)) == (result, len(settlement.disputes)), seed


@pytest.mark.parametrize("version", VERSIONS)
def test_edits_beside_the_change_never_hold_it_up(updates, version):
    update = updates(version)
    wanted = words_of(Settlement(update).text)
    for seed in range(ROUNDS):
        mine, marks, _ = edited(update.link.source.text, random.Random(f"{version} {seed}"), QUIET, deleting=False)
        settlement = merged_into(mine, update)
        if settlement.disputes:
            assert all("no longer has" in each.problem for each in settlement.disputes), seed
        else:
            assert words_of(settlement.text) == wanted, seed
        if version == "cards swapped":
            assert places_of(settlement.text, marks) == places_of(mine, marks), seed
