"""The language server, while a design is saved behind its back."""

import asyncio
import base64
import io
import re
import shutil

import pytest
from lsprotocol import types
from PIL import Image

from buffers import Buffer
from lsp_client import PATIENCE, failure
from tracewind.core.digest import file_digest

from .site import edit, export, layout_of, linked, node_with

pytestmark = pytest.mark.asyncio(loop_scope="session")
CODES = ("design-changed", "design-unreadable", "layout-edited", "conflict")


async def marked(page, *codes):
    """Waits for exactly these diagnostics."""

    def marks():
        return [each for each in page.editor.diagnostics.get(page.uri, ()) if each.code in CODES]

    async with asyncio.timeout(PATIENCE / 5):
        while sorted(each.code for each in marks()) != sorted(codes):
            await asyncio.sleep(0.05)
    return marks()


async def fix(page, diagnostic, title):
    context = types.CodeActionContext([diagnostic], [types.CodeActionKind.QuickFix])
    actions = await page.editor.request(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionParams(page.id, diagnostic.range, context)
    )
    (command,) = (each.command for each in actions if each.title == title)
    return await page.editor.execute(command.command, *command.arguments)


async def test_from_saving_the_design_to_the_quick_fix_and_its_undo(home, site, exports):
    home.replace('href="#"', 'href="/mine"')
    before = home.text
    shutil.copy(exports["headline"], site / "home.tmp").replace(site / "home.png")
    (mark,) = await marked(home, "design-changed")
    assert mark.message == '"hero" has changed in home.png.'
    assert home.within(mark.range).startswith('<section data-region="hero"')

    hover = await home.hover('<section data-region="hero"')
    picture = Image.open(io.BytesIO(base64.b64decode(re.search(r"base64,(.*?)\)", hover.contents.value)[1])))
    assert picture.width > 2 * picture.height
    assert "as it was (left)" in hover.contents.value

    result = await fix(home, mark, "Update the page from its design")
    assert (result["summary"], result["conflicts"]) == ("Updated hero", 0)
    assert home.text == before.replace("waking for", "the early alarm")
    await marked(home)
    home.undo()
    await marked(home, "design-changed")


async def test_undo_and_redo_take_a_tokens_value_along(home, site, exports):
    theme, styles = (site / "home.assets" / name for name in ("theme.css", "styles.css"))
    export(site, exports["all at once"])
    await marked(home, *["design-changed"] * 4)
    await home.run("sync")
    await marked(home)
    after = home.text
    assert "#1d6f8a" in theme.read_text()

    home.undo()
    await marked(home, *["design-changed"] * 4)
    assert all("#b4233c" in each.read_text() and "#1d6f8a" not in each.read_text() for each in (theme, styles))
    assert linked(site).record.is_our_theme(file_digest(theme.name, theme.read_bytes()))
    home.type(after)
    await marked(home)
    assert "#1d6f8a" in styles.read_text()

    edit(theme, "#1d6f8a", "crimson")
    home.undo()
    await marked(home, *["design-changed"] * 4)
    assert "crimson" in theme.read_text()


async def test_undoing_a_move_marks_it_again(home, site, exports):
    export(site, exports["section moved"])
    (mark,) = await marked(home, "design-changed")
    await fix(home, mark, "Update the page from its design")
    await marked(home)
    home.undo()
    assert "has moved" in (await marked(home, "design-changed"))[0].message


async def test_half_written_and_deleted_designs(home, site, exports):
    data, design = exports["band inserted"].read_bytes(), site / "home.png"
    with design.open("wb", buffering=0) as file:
        file.write(data[: len(data) // 2])
        assert "truncated" in (await marked(home, "design-unreadable"))[0].message
        file.write(data[len(data) // 2 :])
    (mark,) = await marked(home, "design-changed")
    assert mark.message == 'home.png has a new section after "hero".'

    design.unlink()
    assert "home.png is missing" in (await marked(home, "design-unreadable"))[0].message
    export(site, exports["first"])
    await marked(home)


async def test_a_folder_of_designs_that_is_made_anew_is_watched_again(home, site, exports):
    folder = site / "exports"
    folder.mkdir()
    design = (site / "home.png").rename(folder / "v1.png")
    await home.run("sync", design=design.as_uri())
    shutil.rmtree(folder)
    await marked(home, "design-unreadable")
    folder.mkdir()
    shutil.copy(exports["link"], design)
    await marked(home, "design-changed")


async def test_conflicts_are_shown_as_diffs_and_settled_one_by_one(home, site, exports):
    home.replace("Bread worth waking for</h1>", "Mine</h1>")
    home.replace("29 euros", "30 euros")
    result = await home.run("sync", design=exports["all at once"].as_uri())
    assert result["conflicts"] == 2
    headline, _ = await marked(home, "conflict", "conflict")
    assert re.search(r"```diff\n-.*>Mine<.*\n\+.*>Warm bread by seven<", (await home.hover("<h1")).contents.value)
    theirs = (await home.ask("conflicts"))["text"]
    assert theirs == home.text.replace(">Mine<", ">Warm bread by seven<").replace("30 euros", "35 euros")

    await fix(home, headline, "Keep mine")
    assert "no longer there" in (await failure(fix(home, headline, "Take the design's"))).message
    (price,) = await marked(home, "conflict")
    await fix(home, price, "Take the design's")
    await marked(home)
    assert (">Mine<" in home.text, "35 euros" in home.text, linked(site).record.has_conflicts) == (True, True, False)


async def test_an_edited_layout_is_marked_and_a_damaged_one_explained(site_editor, site):
    home, path = Buffer(site_editor, site / "home.html"), site / "home.tracewind.json"
    with layout_of(site) as record:
        node_with(record, "Copyright")["runs"][0]["text"] = "Copyright ours"
    (mark,) = await marked(home, "layout-edited")
    await fix(home, mark, "Rebuild the page from its layout")
    assert "Copyright ours" in home.text
    await marked(home)
    path.write_text(path.read_text()[:-9])
    assert "is damaged" in (await marked(home, "design-unreadable"))[0].message
