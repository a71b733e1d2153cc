"""What the server tells an editor about a page: hovers, links, outline, lenses, actions and the preview."""

import base64
import io
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from lsprotocol import types
from PIL import Image

from buffers import Buffer, both_encodings, capabilities
from example_page import CARDS, FOOTER, HEADLINE, card_with, name_of, record_of, section_with
from lsp_client import running_editor

pytestmark = pytest.mark.asyncio(loop_scope="session")


def image_in(hover):
    data = re.search(r"base64,(.*?)\)", hover.contents.value)[1]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))))


async def actions_at(page, chosen):
    span = types.Range(*(types.Position(**chosen[end]) for end in ("start", "end")))
    params = types.CodeActionParams(page.id, span, types.CodeActionContext([]))
    return await page.editor.request(types.TEXT_DOCUMENT_CODE_ACTION, params)


@both_encodings
async def test_a_picture_shows_with_its_size_and_origin(home, site):
    tag = re.search("<img.*?>", card_with(home.text, CARDS[1]))[0]
    home.replace(tag, f"<!-- 😀é -->{tag}")
    hover, path = await home.hover(tag), site / re.search(r'src="(.*?)"', tag)[1]
    (target,) = (await home.ask("resolve", range=home.range(tag)))["targets"]
    width, height = Image.open(path).size
    assert home.within(hover.range) == tag
    assert f"{path.name}: {width}x{height} px" in hover.contents.value
    assert re.search(r"Cut from home.png, \d+x\d+ at {:g}, {:g}".format(*target["box"]), hover.contents.value)
    assert image_in(hover).shape[:2] == (height + 16, width + 16)
    assert await home.hover(CARDS[1]) is None


async def test_a_sections_tag_shows_its_part_of_the_design(home):
    light, dark = [image_in(await home.hover(section_with(home.text, words))) for words in (FOOTER, "every Friday")]
    assert np.median(light) > 200 > 80 > np.median(dark)


async def test_large_transparent_missing_and_background_pictures(home, site):
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (1500, 2400, 3), np.uint8)).save(site / "noise.bmp")
    Image.new("RGBA", (40, 40)).save(site / "clear one.png")
    (site / "icon.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    (site / "damaged.png").write_text("no")
    tags = (
        "<img src=noise.bmp><i style=\"background: url('clear%20one.png')\"></i><img src=icon.svg><img src=damaged.png>"
    )
    home.replace("<main", f'{tags}<img src="[a](b).png"><main')
    assert len((await home.hover("<img src=noise")).contents.value) < 100_000
    assert 120 < image_in(await home.hover("<i style")).mean() < 200
    assert "data:image/svg+xml" in (await home.hover("<img src=icon")).contents.value
    assert "damaged, or too large" in (await home.hover("<img src=damaged")).contents.value
    assert (await home.hover('<img src="[a]')).contents.value.startswith(r"\[a\](b).png is missing")


@pytest.mark.parametrize(
    ("markup", "client"), [(types.MarkupKind.PlainText, "Visual Studio Code"), (types.MarkupKind.Markdown, "Neovim")]
)
async def test_a_client_that_shows_no_images_gets_text(site, markup, client):
    async with running_editor(capabilities("utf-8", markup), client_info=types.ClientInfo(client)) as editor:
        contents = (await Buffer(editor, site / "home.html").hover("<img")).contents
    assert (contents.kind, "Cut from" in contents.value, "data:" in contents.value) == (markup, True, False)


@both_encodings
async def test_paths_are_links_and_sections_are_in_the_outline(home, site):
    home.replace("<img", "<!-- 😀 --><img")
    links = await home.editor.request(types.TEXT_DOCUMENT_DOCUMENT_LINK, types.DocumentLinkParams(home.id))
    paths = re.findall(r'"(home\.assets/.*?)"', home.text)
    assert [(home.within(each.range), each.target) for each in links] == [
        (path, (site / path).as_uri()) for path in paths
    ]

    symbols = await home.editor.request(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(home.id))
    assert [each.name for each in symbols] == re.findall(r'data-region="(.*?)"', home.text)
    (hero,) = (each for each in symbols if home.within(each.range) == section_with(home.text, "<h1"))
    assert hero.children[0].name.startswith(HEADLINE)


async def test_lenses_and_actions_run_as_they_are(home, site):
    async def lenses():
        return await home.editor.request(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensParams(home.id))

    async def run(command):
        return await home.editor.execute(command.command, *command.arguments)

    home.replace(FOOTER, "Mine")
    *others, last = await lenses()
    assert len(others) == len(record_of(site).sections) - 1
    assert last.command.title == f"Regenerate {name_of(section_with(home.text, 'Mine'))} (replaces your edits)"
    await run(last.command)
    assert FOOTER in home.text

    regenerate, picture, *rest = await actions_at(home, home.range(card_with(home.text, CARDS[0])))
    assert (regenerate.title.startswith("Regenerate the <li> in "), len(rest)) == (True, 5)
    await run(picture.command)
    (removal,) = (each.command for each in await lenses() if each.command.title.startswith("Remove correction"))
    await run(removal)
    assert f">{CARDS[0]}<" in home.text
    assert await actions_at(home, home.cursor("<title")) == []


async def test_a_dropped_image_offers_to_be_generated(home, site, design_file):
    design_file.rename(site / "part.png")
    home.replace("</main>", '<img src="part.png"></main>')
    (action,) = await actions_at(home, home.cursor("part.png"))
    await home.editor.execute(action.command.command, *action.command.arguments)
    assert "Plan less, ship more" in home.text
    assert record_of(site).designs[1].path == "part.png"


@both_encodings
async def test_the_preview_shows_the_unsaved_buffer_with_its_ranges(home, site):
    home.replace("<h1", '<!-- 😀 --><b class="bg-fuchsia-700">New 😀</b><h1')
    preview = await home.ask("preview")
    assert (preview["version"], preview["base"], preview["problem"]) == (home.version, f"{site.as_uri()}/", None)
    assert ".bg-fuchsia-700" in preview["css"]
    fonts = re.findall(r'url\("(.*?)"\)', preview["css"])
    assert fonts
    assert all((site / path).is_file() for path in fonts)
    soup = BeautifulSoup(preview["html"], "html.parser")
    for element in soup.find_all(True):
        first, start, last, end = map(int, re.split("[:-]", element["data-tracewind"]))
        source = home.text[home.offset(first, start) : home.offset(last, end)]
        assert BeautifulSoup(source, "html.parser").find(element.name).text.split() == element.text.split()
    assert soup.link is None
    (design,) = preview["link"]["designs"]
    assert (design["uri"], tuple(design["size"])) == ((site / "home.png").as_uri(), Image.open(site / "home.png").size)
    assert home.within(preview["link"]["sections"][-1]["range"]) == section_with(home.text, FOOTER)


@pytest.mark.parametrize(
    "markup",
    [
        "<script>evil()</script>",
        "<img src=x onerror=evil()>",
        '<a href="java&#9;script:evil()">a</a>',
        "<svg><style><img src=x onerror=evil()></style><a><set attributeName=href to=evil /></a></svg>",
        '<noscript><p title="</noscript><img src=x onerror=evil()>"></noscript>',
        '<iframe srcdoc="evil"></iframe><meta http-equiv=refresh content="0;evil"><base href=evil>',
        "<style>@import '../evil.css'; a { background: URL(../evil.png), image-set('//evil.invalid/a' 1x) }</style>",
        '<img srcset="../evil.png 2x" src="file:///evil.png" style="background:u\\72l(..\\2f evil.png)">',
        "<textarea></textarea><img/src=x/onerror=evil()>",
    ],
)
async def test_the_preview_runs_nothing_and_loads_nothing_from_outside(home, markup):
    home.replace("<main", f"{markup}<main")
    html = (await home.ask("preview"))["html"]
    assert FOOTER in html
    soup = BeautifulSoup(html, "html.parser")
    assert not soup.find_all(["script", "iframe", "meta", "base", "set"])
    values = [(name, str(value)) for element in soup.find_all(True) for name, value in element.attrs.items()]
    assert not [name for name, value in values if name.startswith("on") or re.search(r"evil\.|script:", value)]
    assert not [style for style in soup.find_all("style") if re.search(r"<|evil\.", style.string)]
