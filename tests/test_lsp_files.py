"""The link and the stylesheet through saves, renames and moves, and with files that cannot be trusted."""

import json
import re
import shutil

import pytest
from lsprotocol import types

from buffers import Buffer
from built_by_hand import files_under
from example_page import CARDS, FOOTER, card_with, record_of, section_with
from lsp_client import failure, next_of

pytestmark = pytest.mark.asyncio(loop_scope="session")


def move(site, old, new):
    (site / new).parent.mkdir(exist_ok=True)
    (site / old).rename(site / new)


def rename(editor, site, *pairs):
    for old, new in pairs:
        move(site, old, new)
    files = [types.FileRename((site / old).as_uri(), (site / new).as_uri()) for old, new in pairs]
    editor.client.workspace_did_rename_files(types.RenameFilesParams(files))


async def assert_linked(page):
    assert "data:image" in (await page.hover(section_with(page.text, FOOTER))).contents.value
    result = await page.run("correct", kind="picture", range=page.range(card_with(page.text, CARDS[0])))
    assert (page.path.parent / re.search(r'src="(.*?)"', page.within(result["ranges"][0]))[1]).is_file()


async def test_saving_compiles_a_new_class_and_the_users_theme(home, site):
    theme, compiled = Buffer(home.editor, site / "home.assets/theme.css"), site / "home.assets/styles.css"
    home.replace('<h1 class="', '<h1 onclick="this.classList.add(\'blur-xs\')" class="rotate-3 text-mine ')
    home.save()
    await next_of(home.editor.link_changes)
    assert [name in compiled.read_text() for name in (".rotate-3", ".blur-xs", ".text-mine")] == [True, True, False]

    (site / "brand.css").write_text("@theme { --color-mine: #123456; }")
    theme.type(theme.text + '@import "../brand.css";\n')
    assert "#123456" in (await home.ask("preview"))["css"]
    theme.save()
    await next_of(home.editor.link_changes)
    assert "#123456" in compiled.read_text()
    assert theme.path.read_text() == theme.text


async def test_the_preview_names_a_new_font_once_saving_has_brought_its_file(home):
    home.replace("</body>", '<p class="font-bold italic">Mine</p></body>')
    assert "700-italic.woff2" not in (await home.ask("preview"))["css"]
    home.save()
    await next_of(home.editor.link_changes)
    assert "700-italic.woff2" in (await home.ask("preview"))["css"]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("@theme { --a: 1", "does not compile: Missing closing }"),
        ('@plugin "./evil.js";', "would run code"),
        ('@import "../../secret.css";', "outside the workspace"),
        ('@import "link.css";', "outside the workspace"),
        ('@import "theme.css";', "in a circle"),
    ],
)
async def test_a_bad_theme_is_explained_and_the_css_stays_whole(home, site, rule, words):
    (site.parent / "secret.css").write_text(".secret { color: red }")
    (site / "home.assets/link.css").symlink_to(site.parent / "secret.css")
    theme, before = Buffer(home.editor, site / "home.assets/theme.css"), (site / "home.assets/styles.css").read_bytes()
    theme.type(theme.text + rule)
    theme.save()
    assert words in await next_of(home.editor.messages)
    preview = await home.ask("preview")
    assert (words in preview["problem"], ".flex" in preview["css"], "secret" in preview["css"]) == (True, True, False)
    assert (site / "home.assets/styles.css").read_bytes() == before


async def test_an_unsaved_theme_is_not_written_under_the_user(home, site):
    theme, before = Buffer(home.editor, site / "home.assets/theme.css"), files_under(site)
    theme.type(theme.text + "/* mine */")
    assert "Save it" in (await failure(home.run("configure", font="roboto"))).message
    assert files_under(site) == before


@pytest.mark.parametrize(
    "moves",
    [
        [("home.html", "index.html")],
        [("home.png", "art/first draft.png")],
        [("home.html", "pages/index.html")],
        [("home.html", "pages/index.html"), ("home.assets", "pages/home.assets"), ("home.png", "art/a.png")],
        [("home.html", "a/home.html"), ("home.tracewind.json", "a/home.tracewind.json")],
    ],
)
async def test_the_link_survives_moves_made_outside_the_editor(site_editor, site, moves):
    for old, new in moves:
        move(site, old, new)
    await assert_linked(Buffer(site_editor, site / dict(moves).get("home.html", "home.html")))


async def test_a_renamed_design_is_recorded(site_editor, site):
    rename(site_editor, site, ("home.png", "art/v1.png"))
    await next_of(site_editor.link_changes)
    assert record_of(site).designs[0].path == "art/v1.png"


async def test_a_moved_page_takes_its_record_along_and_has_its_paths_mended(site_editor, site):
    move(site, "home.html", "pages/index.html")
    page = Buffer(site_editor, site / "pages/index.html")
    before = page.text
    files = [types.FileRename((site / "home.html").as_uri(), page.uri)]
    site_editor.client.workspace_did_rename_files(types.RenameFilesParams(files))
    await next_of(site_editor.link_changes)
    assert not any(section["edited"] for section in (await page.ask("link"))["sections"])
    assert page.text == before.replace("home.assets/", "../home.assets/")
    assert record_of(site / "pages", "index").designs[0].path == "../home.png"
    assert '@source "../pages/index.html";' in (site / "home.assets/theme.css").read_text()
    await assert_linked(page)


async def test_a_moved_folder_needs_no_change(site_editor, site, converted_site):
    shutil.copytree(converted_site, site / "old")
    rename(site_editor, site, ("old", "new"))
    page = Buffer(site_editor, site / "new/home.html")
    assert (await page.ask("link"))["designs"][0]["uri"] == (site / "new/home.png").as_uri()
    assert files_under(site / "new") == files_under(converted_site)


@pytest.mark.parametrize("path", ["../outside.png", "link.png", "a/../../outside.png"])
async def test_nothing_outside_the_workspace_is_read(home, site, path):
    (site / "home.png").rename(site.parent / "outside.png")
    (site / "link.png").symlink_to(site.parent / "outside.png")
    record = site / "home.tracewind.json"
    record.write_text(record.read_text().replace('"home.png"', json.dumps(path)))
    home.replace("<main", f'<img src="{path}"><main')
    assert "outside the workspace" in (await home.hover(f'<img src="{path}')).contents.value
    assert "data:" not in (await home.hover(section_with(home.text, FOOTER))).contents.value
    assert (await home.ask("link"))["designs"][0]["uri"] is None
    assert "Copy it into" in (await failure(home.run("regenerate", range=home.cursor(FOOTER)))).message
    links = await home.editor.request(types.TEXT_DOCUMENT_DOCUMENT_LINK, types.DocumentLinkParams(home.id))
    assert all("home.assets" in link.target for link in links)


@pytest.mark.parametrize("how", ["href", "symlink"])
async def test_nothing_outside_the_workspace_is_written(home, site, how):
    outside = site.parent / "outside"
    outside.mkdir()
    (site / "home.assets").rename(outside / "home.assets")
    before = files_under(outside)
    if how == "href":
        home.type(home.text.replace("home.assets/", "../outside/home.assets/"))
    else:
        (site / "home.assets").symlink_to(outside / "home.assets")
    home.replace('<h1 class="', '<h1 class="rotate-3 ')
    home.save()
    assert "theme.css" in await next_of(home.editor.messages)
    await failure(home.run("correct", kind="picture", range=home.cursor(CARDS[0])))
    assert files_under(outside) == before


async def test_a_damaged_record_is_named_and_left_alone(home, site):
    (site / "home.tracewind.json").write_text("<<<<<<< HEAD")
    assert await home.editor.request(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensParams(home.id)) == []
    assert "is damaged" in (await failure(home.run("regenerate", range=home.cursor(FOOTER)))).message
    assert (site / "home.tracewind.json").read_text() == "<<<<<<< HEAD"
