"""Reading React and Vue files as HTML, and writing a change of that HTML back."""

import shutil

import pytest
from typer.testing import CliRunner

from component_pages import PAGES, app_from, both_dialects, every_stack
from example_page import CARDS, HEADLINE
from tracewind.align.markup import parse
from tracewind.align.splices import Splice
from tracewind.align.tokens import Span
from tracewind.cli.app import app as command
from tracewind.cli.linked import linked_page
from tracewind.core.errors import TracewindError
from tracewind.core.icons import named_icon
from tracewind.pipeline.components.changes import MisfitError
from tracewind.pipeline.patching import Patch
from tracewind.writers.html import print_lines

WORDS = "{a} {{ b }} <c> ${d} `e` \"f\" 'g' \\h &amp; </script> {% i %}"


@pytest.fixture
def app(converted_site, tmp_path, stack, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return app_from(converted_site, tmp_path, stack)


def as_html(words):
    return words.replace("&", "&amp;").replace("<", "&lt;").replace("{", "&#123;").replace('"', "&quot;")


def rewrite(app, change, *, forced=False):
    """`change` gives pairs of a tag or a text of the page, and what is to stand in its place."""
    link = app.link
    text, splices = link.source.text, []
    for old, new in change(link.alignment.root, text):
        start = text.index(old, text.index("<body")) if isinstance(old, str) else old.start
        splices.append(Splice(Span(start, start + len(old)) if isinstance(old, str) else old, new))
    patch = Patch.of(link, link.record, link.source, splices, forced=forced)
    for path, each in patch.texts.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(each.encode())
    return patch


def replace(app, old, new, **options):
    return rewrite(app, lambda *_: [(old, new)], **options)


def cards_in(root):
    return next(tag for tag in root.walk() if tag.name == "ul" and CARDS[2] in tag.words).children


def buttons_in(root):
    return [tag for tag in root.walk() if "hover:brightness-95" in tag.get("class")]


def hero_of_my_own(app, jsx, vue=None, script=""):
    path = app.file_with(HEADLINE)
    if app.stack == "vue":
        text = f'<script setup lang="ts">\n{script}</script>\n\n<template>\n  <section data-region="hero">{vue or jsx}'
        path.write_text(f"{text}</section>\n</template>\n")
    else:
        start = f'{script}export function {path.stem}() {{\n  return <section data-region="hero">'
        path.write_text(f"{start}{jsx}</section>;\n}}\n")
    return path


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)))


@every_stack
def test_generated_components_read_as_the_recorded_page(app):
    link = app.link
    assert not link.alignment.missing
    assert link.alignment.root.signature == parse(link.record.page_text).signature


@both_dialects
def test_words_stay_words_in_markup_in_data_and_in_attributes(app):
    rewrite(
        app,
        lambda *_: [(each, as_html(WORDS)) for each in (HEADLINE, CARDS[0])] + [('alt="', f'alt="{as_html(WORDS)}')],
    )
    root = app.link.alignment.root
    assert root.find("h1").words.startswith(WORDS)
    assert (cards_in(root)[0].find("h3").words, root.find("img").get("alt")[: len(WORDS)]) == (WORDS, WORDS)
    assert "{{" not in app.link.source.text.replace("&#123;", "")
    assert all(text.count("</script>") <= (app.stack == "vue") for text in app.texts.values() if "<h3" in text)


@both_dialects
def test_a_class_for_every_item_goes_into_their_component(app):
    def change(root, _):
        return [(each.find("h3").attribute("class").value_span, "text-2xl") for each in cards_in(root)]

    rewrite(app, change)
    assert "".join(app.texts.values()).count('"text-2xl"') == 1


@both_dialects
def test_an_item_that_is_set_apart_reprints_an_untouched_section(app):
    rewrite(app, lambda root, _: [(cards_in(root)[1].find("h3").attribute("class").value_span, "text-2xl")])
    assert f'title: "{CARDS[1]}"' in app.file_with(CARDS[1]).read_text()
    assert [each.find("h3").get("class") == "text-2xl" for each in cards_in(app.link.alignment.root)] == [0, 1, 0]


@both_dialects
def test_in_an_edited_section_the_items_are_written_out_and_their_array_goes(app):
    section = app.edit(CARDS[0], "<h2", ("<h2 onClick={toggle}", '<h2 @click="toggle"'))
    rewrite(app, lambda root, _: [(cards_in(root)[1].find("h3").attribute("class").value_span, "text-2xl")])
    text = section.read_text()
    assert (text.count("<h3"), text.count("toggle")) == (len(CARDS), 1)
    assert not any(left in text for left in ("const ", "Props", "StaticImageData", "Card", "<script"))


@both_dialects
def test_items_that_share_the_users_code_are_not_set_apart_unasked(app):
    app.edit("<h3", "<h3", ("<h3 onClick={() => go(title)}", '<h3 @click="go(title)"'))

    def change(root, _):
        return [(cards_in(root)[1].find("p").attribute("class").value_span, "text-2xl")]

    with pytest.raises(MisfitError, match=r"line \d+: one item is to differ from the others"):
        rewrite(app, change)
    assert "text-2xl" in rewrite(app, change, forced=True).html


@both_dialects
def test_a_button_leaves_its_component_with_its_props_when_it_alone_changes(app):
    name = next(path.stem for path in app.texts if path.stem.endswith("Button"))
    module = (
        f'import {name} from "./{name}.vue";\n' if app.stack == "vue" else f'import {{ {name} }} from "./{name}";\n'
    )
    two = f'<{name} href="#" HANDLER>One</{name}><{name} href="#">Two</{name}>'
    hero = hero_of_my_own(app, two.replace("HANDLER", "onClick={go}"), two.replace("HANDLER", '@click="go"'), module)
    before = app.texts

    def change(root, _):
        one = next(each for each in buttons_in(root) if each.words == "One")
        return [(one.attribute("class").value_span, one.get("class").replace("rounded-lg", "rounded-full"))]

    rewrite(app, change)
    assert [path for path, text in app.texts.items() if text != before[path]] == [hero]
    assert (hero.read_text().count(f"<{name}"), hero.read_text().count("go")) == (1, 1)


@both_dialects
def test_a_look_that_all_buttons_get_goes_into_their_components(app):
    def change(root, _):
        classes = (each.attribute("class") for each in buttons_in(root))
        return [(each.value_span, each.value.replace("brightness-95", "brightness-90")) for each in classes]

    assert all(path.stem.endswith("Button") for path in rewrite(app, change).texts)


@both_dialects
def test_classes_change_beside_those_that_code_computes(app):
    jsx = '<p className={cn("mt-2 flex", open && "hidden")}>A</p><b className={look}>B</b>'
    hero = hero_of_my_own(app, jsx, '<p class="mt-2 flex" :class="{ hidden: open }">A</p><b :class="look">B</b>')
    rewrite(app, lambda *_: [('<p class="mt-2 flex', '<p class="mt-8 flex'), ('<b class="', '<b class="italic ')])
    expected = ('cn("mt-8 flex", open && "hidden")', "{`italic ${look}`}")
    vue = ('class="mt-8 flex" :class="{ hidden: open }"', ':class="look" class="italic"')
    assert all(each in hero.read_text() for each in (vue if app.stack == "vue" else expected))


@both_dialects
def test_what_is_wrapped_anew_keeps_its_code_and_its_condition(app):
    jsx = "<p onClick={go}>Hi {name}</p>{open && <b>More</b>}"
    vue = '<p @click="go">Hi {{ name }}</p><b v-if="open">More</b>'
    hero = hero_of_my_own(app, jsx, vue)

    def change(root, text):
        section = root.find("b").parent
        inner = Span(section.opening.end, section.closing.start)
        return [(inner, f'<div class="flex">{inner.of(text).replace("More", "Less")}</div>')]

    rewrite(app, change)
    kept = (vue if app.stack == "vue" else jsx).replace("More", "Less")
    assert f'"flex">{kept}</div>'.replace(" ", "") in "".join(hero.read_text().split())


@both_dialects
def test_prose_gets_a_link_and_keeps_its_spaces(app):
    hero_of_my_own(app, "<p>Read the terms first</p>")
    new = 'Read <a href="#">the {terms}</a> <em>first</em>'
    replace(app, "Read the terms first", new.replace("{", "&#123;"))
    assert new.replace("{", "&#123;") in app.link.source.text


@both_dialects
def test_another_icon_is_another_import(app):
    house, bell = ("".join(print_lines([named_icon("lucide", name).element], "")) for name in ("house", "bell"))
    house, bell = (each.replace("><", ' aria-hidden="true"><', 1) for each in (house, bell))
    replace(app, "</main>", f'<section data-region="icons"><p>Icons</p>{house}</section></main>')
    section = app.edit("Icons<", "<p", '<p id="mine"')
    rewrite(app, lambda root, _: [([each for each in root.find("main").walk() if each.name == "svg"][-1].span, bell)])
    assert ("<BellIcon" in section.read_text(), "HouseIcon" in section.read_text()) == (True, False)


@both_dialects
def test_data_in_a_file_of_its_own_is_changed_there(app):
    data = app.root / "src/data.ts"
    data.write_text("export const names = ['Ann', 'Bo']\n")
    jsx, vue = "{names.map((name) => <b key={name}>{name}</b>)}", '<b v-for="name in names" :key="name">{{ name }}</b>'
    hero_of_my_own(app, jsx, vue, 'import { names } from "@/data";\n')
    replace(app, "<b>Bo</b>", "<b>Bo</b><b>O'Neil</b>")
    assert data.read_text() == "export const names = ['Ann', 'Bo', \"O'Neil\"]\n"


@both_dialects
def test_a_constant_that_two_places_share_is_not_changed_for_one(app):
    hero_of_my_own(app, "<b>{name}</b><i>{name}</i>", "<b>{{ name }}</b><i>{{ name }}</i>", 'const name = "Ann";\n')
    with pytest.raises(MisfitError, match="other places"):
        replace(app, "<b>Ann", "<b>Bo")


@both_dialects
def test_nothing_outside_the_workspace_is_read_and_no_cycle_is_followed(app, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "secret.ts"
    outside.write_text('export const secret = "hidden words";')
    script = f'import {{ secret }} from "../../../../{outside.parent.name}/secret";\nconst a = b;\nconst b = a;\n'
    name = app.file_with(HEADLINE).stem
    hero_of_my_own(app, f"{{secret}}{{a}}<{name} />", f"{{{{ secret }}}}{{{{ a }}}}<{name} />", script)
    assert "{{ secret }}{{ a }}" in app.link.source.text


@both_dialects
def test_a_file_with_a_syntax_error_is_named_and_not_changed(app):
    hero = app.edit(HEADLINE, "</h1>", "")
    with pytest.raises(TracewindError, match=rf"{hero.name} has a syntax error near line \d+"):
        replace(app, CARDS[0], "Maps")


@pytest.mark.parametrize("stack", ["next"])
def test_a_page_that_moved_to_another_route_stays_linked(app):
    moved = app.root / "src/app/shop/start/page.tsx"
    moved.parent.mkdir(parents=True)
    moved.write_text(app.page.read_text().replace('"../../', '"../../../'))
    app.page.unlink()
    result = run("regenerate", moved, "--region", "hero")
    assert (result.exit_code, result.stderr) == (0, "")
    assert not any(each.is_edited for each in linked_page(moved).alignment.sections)


@pytest.mark.parametrize("stack", ["react", "vue"])
def test_regenerating_asks_about_markup_and_keeps_the_code_around_it(app):
    script = '<script setup lang="ts">'
    hero = app.edit(
        HEADLINE, ("  return", script), ("  const go = useGo();\n  return", f"{script}\nconst go = useGo();")
    )
    app.edit(HEADLINE, "<h1", ("<h1 onClick={go}", '<h1 @click="go"'))
    refused = run("regenerate", PAGES[app.stack], "--region", "hero")
    assert (refused.exit_code, f"of {hero.name}" in " ".join(refused.stderr.split())) == (1, True)
    assert run("regenerate", hero, "--region", "hero", "--force").exit_code == 0
    assert ("const go = useGo();" in hero.read_text(), "{{" in app.link.source.text) == (True, False)


@pytest.mark.parametrize("stack", ["vue"])
def test_nothing_is_put_between_the_branches_of_a_condition(app):
    hero_of_my_own(app, '<p v-if="a">A</p><p v-else>B</p>')
    with pytest.raises(MisfitError, match="between the branches"):
        replace(app, ">A</p>", ">A</p><hr>")


@pytest.mark.parametrize("stack", ["react"])
def test_a_comment_among_props_does_not_go_unasked(app):
    hero_of_my_own(app, "<p>A</p><b /* Ask Ana */>B</b>")
    with pytest.raises(MisfitError, match="comments of your own"):
        replace(app, "<b>B</b>", "")


@both_dialects
def test_another_pages_section_is_not_changed_unasked(app):
    header = next(path for path in app.texts if "Header" in path.stem and "data-region" in app.texts[path])
    other = app.destination.components.with_name("about")
    shutil.copytree(app.destination.components, other)
    app.page.write_text(app.page.read_text().replace(f"home/{header.stem}", f"about/{header.stem}"))

    def change(root, _):
        return [(root.find("header").attribute("class").value_span, "p-4")]

    with pytest.raises(MisfitError, match=f"another page shows {header.name} too"):
        rewrite(app, change)
    assert [*rewrite(app, change, forced=True).texts] == [other / header.name]
