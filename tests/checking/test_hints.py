"""Hints in an editor follow the text, and go when their cause does."""

import asyncio
import re

import pytest
from lsprotocol import types

from buffers import Buffer, both_encodings
from example_page import CARDS, HEADLINE, name_of, record_of, section_with
from lsp_client import PATIENCE, failure
from tools import chromium
from tracewind.core.record import print_record
from tracewind.core.replacing import with_nodes
from tracewind.pipeline.stamping import section_hash, stamped

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def shown(page, code, until):
    """The hints of one kind, once the texts that they mark are as expected."""
    async with asyncio.timeout(PATIENCE / 5):
        while True:
            found = [each for each in page.editor.diagnostics.get(page.uri, ()) if each.code == code]
            if until([page.within(each.range) for each in found]):
                return found
            await asyncio.sleep(0.05)


def equals(*texts):
    return lambda marked: marked == list(texts)


async def fixes(page, words):
    span = types.Range(*(types.Position(**each) for each in page.range(words).values()))
    context = types.CodeActionContext([], [types.CodeActionKind.QuickFix])
    return await page.editor.request(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionParams(page.id, span, context))


@pytest.fixture
def doubtful(site_editor, site):
    """The example, as if its headline, its font and its smallest picture had been hard to make out."""
    record = record_of(site)
    tree = record.tree
    headline = next(node for node in tree.root.walk() if node.runs and HEADLINE in node.text)
    tree = with_nodes(tree, {headline.id: headline.model_copy(update={"doubts": ("further,",)})})
    name, picture = min(tree.assets.items(), key=lambda each: each[1].box.area)
    changes = {
        "type": tree.type.model_copy(update={"stand_ins": ("sans",)}),
        "assets": tree.assets | {name: picture.model_copy(update={"unread": True})},
    }
    record = stamped(record, record.model_copy(update={"tree": tree.model_copy(update=changes)}))
    (site / "home.tracewind.json").write_text(print_record(record))
    return Buffer(site_editor, site / "home.html"), picture.file


@both_encodings
async def test_a_doubtful_word_is_marked_wherever_it_moves_until_it_is_changed(doubtful):
    page, _ = doubtful
    [hint] = await shown(page, "doubtful-word", equals("further,"))
    assert hint.severity == types.DiagnosticSeverity.Hint
    page.type(page.text.replace(HEADLINE, f"🥾 Grüße! {HEADLINE}"))
    await shown(page, "doubtful-word", equals("further,"))
    page.type(page.text.replace("further,", "farther,"))
    await shown(page, "doubtful-word", equals())
    page.undo()
    await shown(page, "doubtful-word", equals("further,"))
    page.close()
    await shown(page, "doubtful-word", equals())


async def test_a_word_that_is_right_is_dismissed_for_good(doubtful, site):
    page, _ = doubtful
    [fix] = await fixes(page, "further, worry less</h1>")
    assert (fix.title, await fixes(page, CARDS[0])) == ('"further," is right', [])
    await shown(page, "doubtful-word", equals("further,"))
    await page.editor.execute(fix.command.command, *fix.command.arguments)
    await shown(page, "doubtful-word", equals())
    record = record_of(site)
    assert not [node for node in record.tree.root.walk() if node.doubts]
    assert [each.built_from for each in record.sections] == [
        section_hash(record.tree, node) for node in record.tree.sections
    ]
    assert not page.editor.edits


async def test_a_substituted_font_is_told_once_until_the_theme_names_another(doubtful, site):
    page, _ = doubtful
    await shown(page, "substituted-font", equals("body"))
    theme = Buffer(page.editor, site / "home.assets/theme.css")
    theme.replace("--font-sans: ", '--font-sans: "Our Own", ')
    theme.save()
    await shown(page, "substituted-font", equals())


async def test_unread_text_is_marked_until_it_is_typed(doubtful):
    page, file = doubtful
    await shown(page, "unread-text", lambda marked: marked and set(marked) == {"img"})
    page.type(re.sub(rf'({file}" alt=")[^"]*', r"\1한국어", page.text))
    await shown(page, "unread-text", equals())


async def test_a_picture_needs_alt_text_unless_it_decorates(home):
    home.type(home.text.replace('alt=""', 'alt="Described"').replace("<h1", '<img src="mine.png"><h1'))
    await shown(home, "missing-alt", equals("img"))
    home.replace('"mine.png"', '"mine.png" role="presentation"')
    await shown(home, "missing-alt", equals())
    home.type(home.text.replace('alt="Described"', 'alt=""'))
    await shown(home, "missing-alt", lambda marked: 0 < len(marked) < home.text.count('alt=""'))


async def test_a_sections_empty_links_are_one_hint(home):
    count = home.text.count('href="#"')
    hints = await shown(home, "empty-link", bool)
    assert len(hints) < sum(1 + len(each.related_information or ()) for each in hints) == count
    home.type(home.text.replace('href="#"', 'href="#top"', count - 1))
    [last] = await shown(home, "empty-link", equals('href="#"'))
    assert last.message.startswith("This link leads nowhere")


async def test_a_check_marks_weak_sections_of_the_unsaved_text_and_saving_scores_them_again(home, site):
    chromium()
    name, files = name_of(section_with(home.text, HEADLINE)), sorted(site.rglob("*"))
    home.replace('<h1 class="', '<h1 class="pb-96 ')
    result = await home.run("check")
    assert [each["name"] for each in result["sections"] if each["weak"]] == [name]
    assert (result["diff"].endswith("/home.check.png"), sorted(site.rglob("*"))) == (True, files)
    [first] = await shown(home, "weak-section", equals(f'data-region="{name}"'))
    assert "px too" in first.message

    home.replace("pb-96", "pb-72")
    await shown(home, "weak-section", equals())
    home.save()
    [second] = await shown(home, "weak-section", bool)
    assert second.message != first.message


async def test_a_page_of_the_users_own_has_no_hints_and_cannot_be_checked(site_editor, site):
    (site / "mine.html").write_text('<a href="#"><img src="a.png"></a>')
    page = Buffer(site_editor, site / "mine.html")
    assert "not linked to a design" in (await failure(page.run("check"))).message
    await shown(Buffer(site_editor, site / "home.html"), "empty-link", bool)
    assert page.uri not in site_editor.diagnostics


async def test_an_inserted_section_is_checked_at_its_designs_width(site_editor, site, design_file):
    chromium()
    (site / "mine.html").write_text('<!doctype html>\n<body style="padding: 90px">\n<a href="#">Mine</a>\n</body>\n')
    page = Buffer(site_editor, site / "mine.html")
    await page.run("insert", position=page.cursor("</body>")["start"], design=design_file.as_uri())
    [section] = (await page.run("check"))["sections"]
    assert section["score"] > 0.9
