"""In an editor, the tokens that a project lacks are a quick fix."""

import re

import pytest
from lsprotocol import types

from buffers import Buffer
from projects.workspaces import SHADCN, laid_out, with_entry

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def fixes(page):
    span = types.Range(*(types.Position(**each) for each in page.cursor("<h1").values()))
    context = types.CodeActionContext([], [types.CodeActionKind.QuickFix])
    return await page.editor.request(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionParams(page.id, span, context))


async def test_one_fix_adds_the_tokens_and_has_the_page_use_them(site_editor, site):
    entry = laid_out(site, with_entry(SHADCN.replace("\n", "\r\n"))) / "src/app.css"
    page, sheet = Buffer(site_editor, site / "home.html"), Buffer(site_editor, entry)
    await site_editor.execute("tracewind.generate", {"design": (site / "home.png").as_uri(), "output": page.uri})
    assert all(each in page.text for each in ("bg-primary", "font-[Lora,serif]"))
    assert not (site / "home.assets/styles.css").exists()

    [fix] = await fixes(page)
    assert re.fullmatch(r"Add \d+ tokens to app\.css", fix.title)
    assert entry.read_bytes().decode() == sheet.text
    await site_editor.execute(fix.command.command, *fix.command.arguments)  # The edit has not reached the server.
    assert ("font-lora" in page.text, "[#" in page.text) == (True, False)

    sheet.apply(
        types.TextDocumentEdit(types.VersionedTextDocumentIdentifier(1, sheet.uri), fix.edit.changes[sheet.uri])
    )
    assert sheet.text.startswith(SHADCN.replace("\n", "\r\n"))
    assert '  --font-lora: "Lora", serif;\r\n' in sheet.text
    assert await fixes(page) == []
    sheet.undo()
    assert "Use the project's theme as it is now" in [each.title for each in await fixes(page)]
