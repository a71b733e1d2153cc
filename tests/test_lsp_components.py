"""Pages in React and Vue, through the real client."""

import base64
import json
import re

import pytest
import pytest_asyncio
from lsprotocol import types

from buffers import Buffer
from component_pages import app_from, both_dialects
from example_page import CARDS, FOOTER, HEADLINE
from lsp_client import REQUEST_CANCELLED, failure, next_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

PASTED = "Plan less, ship more"
OWN_FILES = {
    "next": (
        "src/Own.tsx",
        "\"use client\"\n\nimport { useState } from 'react'\n\nexport default function Own() {\n"
        "\tconst [n, set] = useState(0)\n\treturn (\n\t\t<main>\n\t\t\t<p onClick={() => set(n + 1)}>😀 {n}</p>\n"
        "\t\t\t<p>Below</p>\n\t\t</main>\n\t)\n}\n",
    ),
    "vue": ("src/Own.vue", '<template>\n\t<p @click="n++">😀 {{ n < 1 }}</p>\n\t<p>Below</p>\n</template>\n'),
}


@pytest_asyncio.fixture(loop_scope="session")
async def app(site_editor, site, converted_site, stack):
    return app_from(converted_site, site / "app", stack)


def opened(editor, app, words):
    return Buffer(editor, app.file_with(words))


def edited_files(editor):
    (edit,) = editor.edits
    return [each.text_document.uri for each in edit]


@both_dialects
async def test_hover_shows_the_design_and_the_pictures_wherever_they_are_written(site_editor, app):
    page, cards = Buffer(site_editor, app.page), opened(site_editor, app, CARDS[1])
    use = f"<{cards.path.stem} />"
    for buffer, at in ((page, use), (cards, "data-region")):
        found = await buffer.hover(at)
        assert re.search(r"^!\[preview\]\(data:image.*home\.png, \d+x\d+", found.contents.value, re.DOTALL)
    assert page.within((await page.hover(use)).range) == use

    # The second entry's picture, though every item has the same img.
    name = re.findall(r"image: (\w+)", cards.text)[1]
    file = re.search(rf'import {name} from ".*/(.*)"', cards.text)[1]
    for at in (f"{name},", f"{name} from"):
        assert file in (await cards.hover(at)).contents.value
    assert await cards.hover("const ") is None


@both_dialects
async def test_lenses_stand_on_each_section_and_on_its_use(site_editor, app):
    page, hero = Buffer(site_editor, app.page), opened(site_editor, app, HEADLINE)
    hero.replace(HEADLINE, "Mine")

    async def lenses(buffer):
        found = await site_editor.request(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensParams(buffer.id))
        return {each.command.title: buffer.text.splitlines()[each.range.start.line].strip() for each in found}

    title = "Regenerate hero (replaces your edits)"
    assert (await lenses(page))[title] == f"<{hero.path.stem} />"
    assert [(each, line[:8]) for each, line in (await lenses(hero)).items()] == [(title, "<section")]


@both_dialects
async def test_a_selected_entry_is_regenerated_and_the_others_stay(site_editor, app):
    cards = opened(site_editor, app, CARDS[1])
    cards.replace(CARDS[0], "First 😀")
    cards.replace(CARDS[1], "Mine")
    entry = re.search(r"\{[^{}]*Mine[^{}]*\}", cards.text)[0]
    resolved = await cards.ask("resolve", range=cards.range(entry))
    assert [cards.within(each["range"]) for each in resolved["targets"]] == [entry]

    result = await cards.run("regenerate", range=cards.range(entry))
    assert (f'title: "{CARDS[1]}"' in cards.text, "First 😀" in cards.text, site_editor.questions) == (True, True, [])
    assert any(CARDS[1] in cards.within(each) for each in result["ranges"])


@pytest.mark.parametrize("stack", ["next"])
async def test_a_selection_in_an_items_component_does_not_choose_the_edits_of_its_entries(site_editor, app):
    cards = opened(site_editor, app, CARDS[1])
    cards.replace(CARDS[1], "Mine")
    error = await failure(cards.run("regenerate", range=cards.range("<h3", "</h3>")))
    assert error.code == REQUEST_CANCELLED
    line = cards.position(cards.text.index("Mine"))["line"] + 1
    assert site_editor.questions[0].endswith(f"from line {line} of {cards.path.name}.")


@both_dialects
async def test_sections_that_are_selected_in_the_page_change_in_one_edit(site_editor, app):
    page, hero, cards = (
        Buffer(site_editor, app.page),
        *(opened(site_editor, app, each) for each in (HEADLINE, CARDS[1])),
    )
    hero.replace(HEADLINE, "Mine")
    cards.replace(CARDS[1], "Mine")
    saved = app.texts
    result = await page.run(
        "regenerate", range=page.range(f"<{hero.path.stem} />", f"<{cards.path.stem} />"), force=True
    )
    assert edited_files(site_editor)[:2] == result["files"][:2] == [hero.uri, cards.uri]
    assert ("Mine" in hero.text + cards.text, app.texts) == (False, saved)


@both_dialects
async def test_a_pasted_image_becomes_a_component_and_undo_takes_it_out(site_editor, app, design_file):
    page, footer = Buffer(site_editor, app.page), f"<{app.file_with(FOOTER).stem} />"
    before, sections = page.text, len(app.link.record.sections)
    data = base64.b64encode(design_file.read_bytes()).decode()
    await page.run("insert", position=page.cursor(footer)["start"], data=data, name="shot.png")
    new = app.file_with(PASTED)
    assert re.search(rf"</main>\n( +)<{new.stem} />\n\1{footer}", page.text)
    assert edited_files(site_editor) == [page.uri]
    assert "shot" in (await page.hover(f"<{new.stem} />")).contents.value

    await next_of(site_editor.link_changes)
    page.undo()
    await next_of(site_editor.link_changes)
    assert (page.text, len(app.link.record.sections)) == (before, sections)


@both_dialects
async def test_a_design_goes_into_the_users_own_component(site_editor, app, design_file):
    name, text = OWN_FILES[app.stack]
    (app.root / name).write_text(text)
    own = Buffer(site_editor, app.root / name)
    await own.run("insert", position=own.cursor("<p>Below")["start"], design=design_file.as_uri())
    remaining = iter(own.text.splitlines())
    assert all(line in remaining for line in text.splitlines())
    assert re.search(rf"</p>\n(\t+)<{app.file_with(PASTED).stem} />\n\1<p>Below", own.text)
    assert re.search(r"import ['\"]\./assets/own/styles\.css", own.text)
    assert own.text.startswith(('"use client"', "<script setup"))
    assert [each["edited"] for each in (await own.ask("link"))["sections"]] == [False]


@pytest.mark.parametrize("stack", ["vue"])
async def test_the_preview_and_the_stylesheet_follow_a_component(site_editor, app):
    hero = opened(site_editor, app, HEADLINE)
    hero.replace('<h1 class="', '<h1 class="line-through ')
    shown = await hero.ask("preview")
    assert (FOOTER in shown["html"], ".line-through" in shown["css"]) == (True, True)
    assert f'<h1 data-tracewind="{hero.cursor("<h1")["start"]["line"]}:' in shown["html"]
    hero.save()
    await next_of(site_editor.link_changes)
    assert all(each in (app.destination.assets / "styles.css").read_text() for each in (".line-through", ".grid"))


async def test_the_projects_own_stack_is_proposed_and_generated(site_editor, site, design_file):
    async def proposed():
        return (await site_editor.request("tracewind/propose", {"design": design.as_uri()}))["pages"]

    design = design_file.rename(site / "Our plans.png")
    assert [each["stack"] for each in await proposed()] == ["html"]
    (site / "app").mkdir()
    (site / "package.json").write_text(json.dumps({"dependencies": {"next": "*", "react": "*"}}))
    route, plain = await proposed()
    page = site / "app/our-plans/page.tsx"
    assert route == {"uri": page.as_uri(), "stack": "react", "framework": "next", "route": "/our-plans"}
    assert plain["uri"] == design.with_suffix(".html").as_uri()

    await site_editor.execute("tracewind.generate", {"design": design.as_uri(), "output": route["uri"]})
    ((_, edit),) = site_editor.edits
    assert "export default function OurPlansPage" in edit.edits[0].new_text
    section = Buffer(site_editor, next(each for each in site.glob("components/*/*.tsx") if PASTED in each.read_text()))
    section.replace(PASTED, "Unsaved")
    error = await failure(
        site_editor.execute("tracewind.generate", {"design": design.as_uri(), "output": route["uri"]})
    )
    assert "has unsaved edits" in error.message
