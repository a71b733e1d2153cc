import base64
import re

import pytest
from playwright.async_api import async_playwright

from buffers import Buffer, both_encodings
from built_by_hand import files_under
from example_page import FOOTER, record_of, section_with
from lsp_client import failure
from tools import chromium

pytestmark = pytest.mark.asyncio(loop_scope="session")

WORDS = "Plan less, ship more"
OWN_PAGE = """\
<!doctype html>
<html>
<head>
\t<style>:root { --color-white: pink } .text-white { font-style: italic } p { font-family: Inter, serif }</style>
</head>
<body>
\t<h1 class="text-white font-bold">Mine 😀</h1>
\t<ul><li><a href="#">Link</a></li></ul>
\t<p class="mt-4 px-12">After</p>
</body>
</html>
"""
LOOKS = """() => [...document.querySelectorAll(':not([data-region], [data-region] *, head *)')].map(element => {
  const style = getComputedStyle(element);
  const moved = /height|block-size|origin|^--tw/;
  return [...style].filter(name => !moved.test(name)).map(name => `${name}: ${style.getPropertyValue(name)}`);
}).concat([[document.querySelector('body > p').computedStyleMap().get('--color-white').toString()]])"""


def added(before, after):
    """What was inserted, given that every earlier line is still there."""
    remaining = iter(after.splitlines())
    assert all(line in remaining for line in before.splitlines())
    return [line for line in after.splitlines() if line not in before.splitlines()]


@both_encodings
async def test_a_design_from_outside_is_copied_in_and_linked(home, site, design_file):
    home.replace("</main>", "</main><!-- 😀 -->")
    before = home.text
    result = await home.run("insert", position=home.range("<!-- 😀 -->")["end"], design=design_file.as_uri())
    (new,) = (home.within(each) for each in result["ranges"])
    assert WORDS in new
    assert home.text.replace(f"\n    {new}", "") == before
    assert (site / "home.designs/home.png").read_bytes() == design_file.read_bytes()
    assert [each.path for each in record_of(site).designs] == ["home.png", "home.designs/home.png"]

    home.replace(WORDS, "Stale")
    await home.run("regenerate", range=home.cursor("Stale"), force=True)
    assert WORDS in home.text
    inserted = section_with(home.text, WORDS)
    await home.run("configure", font="roboto", force=False)
    assert inserted in home.text
    assert not any(each["edited"] or not each["range"] for each in (await home.ask("link"))["sections"])


async def test_an_inserted_section_is_not_lost_to_a_fresh_generation(home, site, design_file):
    await home.run("insert", position=home.cursor("</body>")["start"], design=design_file.as_uri())
    assert home.text.index(WORDS) > home.text.index(FOOTER)
    home.save()
    error = await failure(home.editor.execute("tracewind.generate", {"design": (site / "home.png").as_uri()}))
    assert error.data == {"reason": "exists"}


async def test_a_pasted_design_leaves_the_look_of_the_users_own_page_alone(site_editor, site, design_file):
    (site / "own.html").write_bytes(OWN_PAGE.encode())
    (site / "before.html").write_bytes(OWN_PAGE.encode())
    page = Buffer(site_editor, site / "own.html")
    data = base64.b64encode(design_file.read_bytes()).decode()
    await page.run("insert", position=page.cursor("Link")["start"], data=data, name="../Screen Shot.png")
    link, *section = added(OWN_PAGE, page.text)
    assert link == '\t<link rel="stylesheet" href="own.assets/styles.css">'
    assert all(re.match(r"\t+<", line) for line in section)
    assert (site / "own.designs/screen-shot.png").is_file()
    assert (await page.ask("link"))["configurable"] is False
    page.path.write_bytes(page.text.encode())

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium())
        tab = await browser.new_page()
        await tab.goto((site / "before.html").as_uri())
        before = await tab.evaluate(LOOKS)
        await tab.goto(page.uri)
        assert await tab.evaluate(LOOKS) == before
        style = "element => [getComputedStyle(element).fontSize, getComputedStyle(element).marginBottom]"
        size, margin = await tab.get_by_text(WORDS).evaluate(style)
        assert (float(size.removesuffix("px")), margin) == (pytest.approx(40, abs=3), "0px")
        assert await tab.evaluate("[...document.fonts].some(font => font.status == 'loaded')")
        await browser.close()

    await page.run("insert", position=page.cursor("</body>")["start"], data=data, name="Screen Shot.png")
    names = re.findall(r'data-region="(.*?)"', page.text)
    assert (len(set(names)), page.text.count("<link"), len(list((site / "own.designs").iterdir()))) == (2, 1, 1)


@pytest.mark.parametrize(("data", "words"), [("?", "not valid Base64"), ("AAAA", "The pasted image is not an image")])
async def test_a_bad_paste_writes_nothing(home, site, data, words):
    before = files_under(site)
    assert words in (await failure(home.run("insert", position=home.cursor("<h1")["start"], data=data))).message
    assert files_under(site) == before


async def test_generate_copies_in_a_design_from_outside(site_editor, site, design_file):
    await site_editor.execute(
        "tracewind.generate", {"design": design_file.as_uri(), "output": (site / "new.html").as_uri()}
    )
    assert (site / record_of(site, "new").designs[0].path).read_bytes() == design_file.read_bytes()
    assert record_of(site, "new").designs[0].path == "new.designs/home.png"
