"""The design's changes reach a page in React or Vue as they reach one in HTML, and its user's code survives them."""

import random
import re
from dataclasses import replace

import pytest

from component_pages import PAGES, app_from, both_dialects
from tracewind.align.markup import parse
from tracewind.pipeline.components.parts import Element
from tracewind.pipeline.opening import open_source, saved_text
from tracewind.pipeline.rework import Delivery
from tracewind.pipeline.syncing.settling import Settlement
from tracewind.pipeline.syncing.updating import Update

from .bakery import CARDS, NEW_CARD, VERSIONS
from .site import tracewind

ROUNDS = 2  # For each version and dialect.


@pytest.fixture(scope="module")
def apps(first_site, tmp_path_factory):
    """Tests only read these."""
    return {stack: app_from(first_site, tmp_path_factory.mktemp(stack), stack) for stack in PAGES}


@pytest.fixture
def app(first_site, tmp_path, stack, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return app_from(first_site, tmp_path, stack)


def with_texts(update, texts):
    page, workspace = update.link.source.path, update.link.source.workspace
    source = open_source(page, texts[page], workspace, lambda path: texts.get(path) or saved_text(path))
    return replace(update, link=replace(update.link, source=source))


def signature(text):
    return parse(text).find("body").signature


@pytest.mark.parametrize("version", VERSIONS)
def test_untouched_components_come_to_show_the_new_page(apps, updates, version):
    for app in apps.values():
        update = app.updated(updates(version))
        settlement = Settlement(update)
        assert not settlement.disputes
        assert signature(settlement.patch.html) == signature(update.record.page_text)
        assert sum("map(" in text or "v-for" in text for text in (app.texts | settlement.patch.texts).values()) >= 2


def _prop(jsx, vue):
    def edit(text, markup, mark, is_vue):
        at = markup.opening.start + len(f"<{markup.name}")
        return f"{text[:at]} {(vue if is_vue else jsx).replace('MARK', mark)}{text[at:]}"

    return edit


def _around(jsx, vue):
    def edit(text, markup, mark, is_vue):
        before, after = (vue if is_vue else jsx).replace("MARK", mark).split("...")
        return text[: markup.span.start] + before + markup.span.of(text) + after + text[markup.span.end :]

    return edit


def _class(text, markup, mark, is_vue):
    opening = re.sub(r'\bclass(Name)?="', rf"\g<0>{mark} ", markup.opening.of(text), count=1)
    return text[: markup.opening.start] + opening + text[markup.opening.end :]


def _words(text, markup, mark, is_vue):
    at = markup.opening.end
    return text[:at] + (f"{{{{ {mark} }}}}" if is_vue else f"{{{mark}}}") * bool(markup.children) + text[at:]


def _hook(text, markup, mark, is_vue):
    if is_vue:
        return text.replace("</script>", f"const {mark} = useThing();\n</script>")
    return text.replace("\n  return", f"\n  const {mark} = useThing();\n  return", 1)


def _import(text, markup, mark, is_vue):
    return text.replace("import ", f'import {{ {mark} }} from "mine";\nimport ', 1)


def _entry(text, markup, mark, is_vue):
    return re.sub(r"\n  \{(?=\s+\w+: )", rf"\n  // {mark}\g<0>", text, count=1)


EDITS = (
    _prop("onClick={() => MARK(a < b)}", '@click="MARK(a < b)"'),
    _prop('data-MARK="x"', 'data-MARK="x"'),
    _prop("{...MARK}", 'v-bind="MARK"'),
    _around("{/* MARK */}...", "<!-- MARK -->..."),
    _around("{MARK && (...)}", '<template v-if="MARK">...</template>'),
    _around("<MARK.Box>...</MARK.Box>", "<MARK-box>...</MARK-box>"),
    _around("...<aside>MARK</aside>", "...<aside>MARK</aside>"),
    *(_class, _words, _hook, _import, _entry),
)


def as_another_formatter_would(text):
    """With tabs, single quotes, no semicolons and Windows' line ends."""
    text = re.sub(r"(?m)^(  )+", lambda match: "\t" * (len(match[0]) // 2), text)
    text = re.sub(r'(?<=[:\w] )"([^"\n]*)"(?=[,; ])', r"'\1'", text)
    return text.replace(";\n", "\n").replace("\n", "\r\n")


def edited(update, texts, chance):
    texts = dict(texts)
    for number in range(chance.randint(2, 8)):
        parts = with_texts(update, texts).link.source.view.body.walk()
        places = [part for part in parts if isinstance(part, Element) and isinstance(part.parent, Element)]
        part = chance.choice(places)
        texts[part.file.path] = chance.choice(EDITS)(part.file.text, part.markup, f"mark{number}x", part.file.is_vue)
    form = chance.choice((str, as_another_formatter_would))
    return {path: form(text) for path, text in texts.items()}


def marks_in(texts):
    return sorted(re.findall(r"mark\dx", "".join(texts.values())))


@both_dialects
@pytest.mark.parametrize("version", VERSIONS)
def test_no_edit_is_ever_lost(apps, updates, stack, version):
    update = apps[stack].updated(updates(version))
    for seed in range(ROUNDS):
        mine = edited(update, apps[stack].texts, random.Random(f"{stack} {version} {seed}"))
        before = with_texts(update, mine)
        settlement = Settlement(before)
        result = mine | settlement.patch.texts
        assert marks_in(result) == marks_in(mine), seed
        assert marks_in({0: settlement.patch.html}) == marks_in({0: before.link.source.text}) or "card" in version, seed
        assert len({"\n" in text.replace("\r\n", "") for text in result.values()}) == 1, seed

        # The next run finds the same conflicts, and nothing more to do.
        link = replace(update.link, record=settlement.record)
        again = Settlement(with_texts(Update(link, link.record), result))
        assert (again.patch.texts, len(again.disputes)) == ({}, len(settlement.disputes)), seed


def delivered(app, update, side=None):
    settlement = Settlement(app.updated(update), lambda _: side)
    Delivery.prepare(settlement.rework).write_with_page()
    return settlement


@both_dialects
def test_a_new_item_is_an_entry_and_gets_the_users_handler(app, updates):
    item = app.edit(
        ("{description}", "{{ description }}"), "<li", ("<li onClick={() => open(title)}", '<li @click="open(title)"')
    )
    assert not delivered(app, updates("card more")).disputes
    assert f'title: "{NEW_CARD[0]}"' in app.file_with(CARDS[0][0]).read_text()
    assert item.read_text().count("open(title)") == 1
    assert app.link.source.text.count("open(title)") == len(CARDS) + 1


@both_dialects
def test_entries_move_with_their_comments_and_fields(app, updates):
    first = f'  {{\n    title: "{CARDS[0][0]}"'
    data = app.edit(CARDS[0][0], first, f'  // The bestseller.\n  {{\n    id: 1,\n    title: "{CARDS[0][0]}"')
    assert not delivered(app, updates("cards swapped")).disputes
    text = data.read_text()
    assert text.index(CARDS[2][0]) < text.index(f'// The bestseller.\n  {{\n    id: 1,\n    title: "{CARDS[0][0]}"')


@both_dialects
@pytest.mark.parametrize("side", ["mine", "design"])
def test_an_entry_with_a_field_of_the_users_goes_only_when_they_say_so(app, updates, side):
    data = app.edit(CARDS[1][0], f'title: "{CARDS[1][0]}"', f'sku: 17,\n    title: "{CARDS[1][0]}"')
    before = app.texts
    (dispute,) = delivered(app, updates("card fewer")).disputes
    assert "a field or a comment of your own" in dispute.problem
    assert app.texts == before

    listed = tracewind("sync", PAGES[app.stack], "--design", "home.png", "--dry-run")
    assert re.search(rf"^src/components/home/{data.name}:\d+: conflict: ", listed.stdout, re.MULTILINE), listed.output
    link = app.link
    Delivery.prepare(Settlement(Update(link, link.record), lambda _: side).rework).write_with_page()
    assert ("sku: 17" in data.read_text(), app.link.record.has_conflicts) == (side == "mine", False)


@both_dialects
def test_a_section_with_a_hook_is_not_removed_unasked_and_holds_up_nothing_else(app, updates):
    hook = ("  useAnalytics();\n  return", '<script setup lang="ts">\nuseAnalytics();\n</script>\n<template')
    section = app.edit("Our starter", ("  return", "<template"), hook)
    (dispute,) = delivered(app, updates("all at once")).disputes
    assert "code or comments of your own" in dispute.problem
    assert f"<{section.stem} />" in app.page.read_text()
    assert all(words in app.link.source.text for words in ("Warm bread by seven", "Learn to bake"))


@both_dialects
def test_the_command_merges_a_changed_design_and_rebuilds_the_css(app, exports):
    hero = app.edit("Bread worth", "font-bold", "font-bold underline")
    result = tracewind("sync", PAGES[app.stack], "--design", str(exports["band inserted"]))
    assert (result.exit_code, result.stderr) == (0, "")
    band = app.file_with("Learn to bake")
    assert re.search(rf"<{hero.stem} />\n +<{band.stem} />", app.page.read_text())
    assert band.name in app.link.record.stack.sections.values()
    css = (app.destination.assets / "styles.css").read_text()
    assert all(name in css for name in (".underline", *re.findall(r"bg-\w+", band.read_text())))
    assert "is up to date" in tracewind("sync", str(band)).stdout
