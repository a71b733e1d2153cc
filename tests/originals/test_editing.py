"""A page with originals, in an editor and under the commands that change it."""

import asyncio
import base64
import io
import re

import numpy as np
import pytest
from lsprotocol import types
from PIL import Image
from pygls.exceptions import JsonRpcException

from lsp_client import PATIENCE
from originals.conftest import photo, shop_design
from tracewind.cli.linked import linked_page
from tracewind.cli.syncing import Sync
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate
from tracewind.pipeline.pictures import choosing
from tracewind.pipeline.rework import Delivery

in_editor = pytest.mark.asyncio(loop_scope="session")


def sources(text):
    return re.findall(r'<img src="([^"]+)"', text)


def image(text, name):
    return re.search(rf'<img src="[^"]*{name}[^>]*>', text)[0]


def node_showing(link, name):
    tree = link.record.tree
    return next(node.id for node in tree.root.walk() if (each := tree.original_of(node)) and name in each.path)


def back_to_crop(page, name):
    link = linked_page(page)
    Delivery.prepare(choosing.choose_crop(link, node_showing(link, name), Progress())).write_with_page()


def sync(page, prune=False):
    return Sync(page, None, None, None, dry_run=False, whole_layout=False, force=False, prune=prune).run(Progress())


async def actions(buffer, at):
    cursor = types.Position(**buffer.position(buffer.text.index(at) + 1))
    params = types.CodeActionParams(buffer.id, types.Range(cursor, cursor), types.CodeActionContext([]))
    found = await buffer.editor.request(types.TEXT_DOCUMENT_CODE_ACTION, params)
    return {each.title: each.command for each in found}


async def take(buffer, at, title):
    command = (await actions(buffer, at))[title]
    return await buffer.editor.execute(command.command, *command.arguments)


def test_the_page_refers_to_the_originals_and_no_crop_is_written(mapped_site):
    text = (mapped_site / "home.html").read_text()
    assert sources(text) == ["images/our%20logo.svg", "images/launch.jpg", "images/cup.jpg"]
    assert {"aspect-square", "object-cover", "object-left"} <= set(re.split('[ "]', image(text, "cup")))
    assert 'width="48" height="48"' in image(text, "logo")
    assert "Coffee worth the trip" in text
    assert not list((mapped_site / "home.assets").glob("*.webp"))


@in_editor
async def test_the_hover_shows_the_crop_beside_the_file(home, site):
    card = (await home.hover("images/cup.jpg")).contents.value
    assert "Crop: home.png, 220x220 at 40, 360" in card
    assert "Mapped file: images/cup.jpg, 600x400 px" in card
    shown = Image.open(io.BytesIO(base64.b64decode(re.search(r"base64,([^)]+)", card)[1])))
    assert shown.width / shown.height == pytest.approx(1 + 600 / 400, abs=0.15)
    (site / "images/cup.jpg").unlink()
    assert "images/cup.jpg is missing" in (await home.hover("images/cup.jpg")).contents.value


@in_editor
async def test_a_chosen_file_keeps_hand_edits_and_survives_regenerating(home, site):
    home.replace('cup.jpg" alt=""', 'cup.jpg" alt="An espresso"')
    home.editor.answer = "images/cat.jpg"
    await take(home, "images/cup.jpg", "Choose another file for this picture…")
    assert 'alt="An espresso"' in image(home.text, "cat.jpg")
    assert "object-left" not in home.text
    await home.run("regenerate", range=home.cursor("images/cat.jpg"), force=True)
    assert sources(home.text)[-1] == "images/cat.jpg"
    picture = node_showing(linked_page(home.path), "cat")
    assert (await home.ask("alternatives", picture=picture))["files"][0] == (site / "images/cup.jpg").as_uri()
    await home.run("choosePicture", picture=picture, file=(site / "images/cup.jpg").as_uri())
    assert "object-left" in image(home.text, "cup.jpg")


@in_editor
async def test_only_a_picture_in_the_workspace_can_be_chosen(home, site):
    picture, before = node_showing(linked_page(home.path), "cup"), home.text
    photo("chelsea.png").save(site.parent / "outside.png")
    (site / "link.png").symlink_to(site.parent / "outside.png")
    (site / "damaged.png").write_bytes(b"\x89PNG")
    refused = {"../outside.png": "is not a file in", "link.png": "is not a file in", "damaged.png": "is no picture"}
    for name, cause in refused.items():
        with pytest.raises(JsonRpcException, match=cause):
            await home.run("choosePicture", picture=picture, file=(site / name).as_uri())
    assert home.text == before


@in_editor
async def test_an_unused_picture_is_offered_and_the_users_own_goes_only_if_they_say_so(home, site):
    await take(home, "images/cup.jpg", "Use the crop instead of cup.jpg")
    crop, own = site / sources(home.text)[-1], site / "home.assets/mine.png"
    assert Image.open(crop).size == (220, 220)
    assert not any("unused" in title for title in await actions(home, "<img"))
    home.editor.answer = "images/cup.jpg"
    await take(home, crop.name, "Choose another file for this picture…")
    photo("chelsea.png").save(own)
    home.editor.answer = None
    with pytest.raises(JsonRpcException):
        await take(home, "<img", "Remove 2 unused pictures…")
    assert "You added or changed mine.png" in home.editor.questions[-1]
    assert crop.exists()
    home.editor.answer = "Remove only the untouched"
    await take(home, "<img", "Remove 2 unused pictures…")
    assert (crop.exists(), own.exists()) == (False, True)
    home.editor.answer = "Remove"
    await take(home, "<img", "Remove 1 unused picture…")
    assert not own.exists()


@in_editor
async def test_a_renamed_original_is_followed(home, site):
    (site / "images").rename(site / "art")
    rename = types.FileRename((site / "images").as_uri(), (site / "art").as_uri())
    home.editor.client.workspace_did_rename_files(types.RenameFilesParams([rename]))
    async with asyncio.timeout(PATIENCE):
        while "art/cup" not in home.text:
            await asyncio.sleep(0.05)
    assert "Mapped file: art/cup.jpg" in (await home.hover("cup.jpg")).contents.value
    home.save()
    assert sources(home.text) == ["art/our%20logo.svg", "art/launch.jpg", "art/cup.jpg"]
    assert not any(section.is_edited for section in linked_page(home.path).alignment.sections)


def test_the_crop_stays_chosen_through_sync_and_generate(site):
    page = site / "home.html"
    back_to_crop(page, "cup")
    chosen = sources(page.read_text())
    assert chosen[-1].startswith("home.assets/")
    shop_design("Ground while you wait").save(site / "home.png")
    sync(page)
    assert "Ground while you wait" in page.read_text()
    assert sources(page.read_text()) == chosen
    generate(Request(site / "home.png", page, 1), Progress())
    *originals, crop = sources(page.read_text())
    assert originals == chosen[:-1]
    assert crop.startswith("home.assets/")
    assert (site / crop).is_file()


def test_a_backdrops_crop_has_its_words_painted_out(site):
    back_to_crop(site / "home.html", "launch")
    crop = np.asarray(Image.open(site / sources((site / "home.html").read_text())[1]))
    assert crop.shape == pytest.approx((240, 800, 3), abs=1)
    words = np.asarray(shop_design())[170:215, 130:370]  # Those over plain sky.
    assert crop[90:135, 130:370].max() < 220 < words.max()


def test_sync_prunes_only_when_told_and_only_what_is_ours_and_unnamed(site):
    page = site / "home.html"
    back_to_crop(page, "cup")
    back_to_crop(page, "logo")
    logo, _, cup = (site / name for name in sources(page.read_text()))
    page.write_text(re.sub(r'<img src="home.assets[^>]*>', "", page.read_text()))
    (site / "about.md").write_text(f"![](home.assets/{cup.name})")
    assert f"1 unused picture: {logo.name}" in sync(page)
    written = logo.read_bytes()
    logo.write_bytes(written + b"retouched")
    assert "Kept 1 unused picture" in sync(page, prune=True)
    logo.write_bytes(written)
    sync(page, prune=True)
    assert (logo.exists(), cup.exists()) == (False, True)
    assert logo.name not in linked_page(page).record.files
