import io
import re
import shutil
import threading
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from .code_server import wait_for
from .open_page import OpenPage
from .preview import Preview, box_of, expect_loaded
from .workbench import Workbench

FIRST_CARD = (72, 812, 440, 1058)  # In the example design.


def test_shows_the_page_with_its_files_at_each_width(preview: Preview) -> None:
    for image in preview.page.locator("img").all():
        expect_loaded(image)
    root = preview.page.locator("html")
    wait_for(lambda: root.evaluate("() => [...document.fonts].some(font => font.status === 'loaded')"), "a font")

    first, second = (preview.page.get_by_text(title) for title in ("Offline maps", "Hut booking"))
    for choice, width in (("Phone", 390), ("Tablet", 768), ("Desktop", 1440), ("The design's width", 1280)):
        preview.choose(choice)
        expect(root).to_have_js_property("clientWidth", width)
        assert box_of(preview.panel.locator("iframe"))["width"] < box_of(preview.stage)["width"]
        if choice == "Phone":
            assert box_of(first)["y"] < box_of(second)["y"]
    assert box_of(first)["y"] == box_of(second)["y"]


def test_follows_typing_and_keeps_its_place(landing: OpenPage, preview: Preview) -> None:
    preview.choose("Phone")
    landing.go_to("</h1>")
    preview.expect_outline_on(preview.page.locator("h1"))
    preview.page.locator("h1").hover()
    preview.workbench.page.mouse.wheel(0, 900)
    expect(preview.page.locator("html")).to_have_js_property("scrollTop", 900)

    # Half-typed tags pass through the preview on the way.
    preview.workbench.page.keyboard.type('<mark class="text-[#ff00aa]">Go', delay=40)
    expect(preview.page.locator("h1 mark")).to_have_text("Go")
    expect(preview.page.locator("h1 mark")).to_have_css("color", "rgb(255, 0, 170)")
    assert preview.scrolled == 900
    assert landing.path.read_text("utf-8") == landing.original


def test_click_reaches_the_code_and_the_cursor_reaches_the_element(landing: OpenPage, preview: Preview) -> None:
    preview.choose("Phone")
    preview.page.locator("h1").click()
    landing.expect_cursor_at("<h1")

    landing.go_to("Made for walkers")
    footnote = preview.page.get_by_text("Made for walkers")
    preview.expect_outline_on(footnote)
    expect(footnote).to_be_in_viewport()


def test_compares_with_the_design(preview: Preview) -> None:
    def brightness() -> float:
        shot = Image.open(io.BytesIO(preview.workbench.page.screenshot(clip=box_of(preview.design))))
        return float(np.asarray(shot.convert("L")).mean())

    frame = preview.panel.locator("iframe")
    preview.choose("Phone")
    preview.choose("Overlay")
    expect_loaded(preview.design)
    for side in ("x", "y", "width"):
        assert box_of(preview.design)[side] == pytest.approx(box_of(frame)[side], abs=1)
    preview.panel.get_by_role("slider", name="Design opacity").fill("0.8")
    expect(preview.panel.locator(".design")).to_have_css("opacity", "0.8")
    assert brightness() > 128

    preview.choose("Difference")
    assert 0 < brightness() < 32

    preview.choose("Side by side")
    assert box_of(preview.design)["x"] > box_of(frame)["x"] + box_of(frame)["width"]


def test_a_drawn_box_corrects_until_it_is_removed(landing: OpenPage, preview: Preview) -> None:
    preview.start_correcting()
    preview.draw(*FIRST_CARD)
    preview.panel.get_by_role("menuitem", name="Keep as one picture").click()
    corrected = landing.changed()
    assert not re.search(r">\s*Offline maps", corrected)
    assert re.search(r">\s*Hut booking", corrected)
    expect(preview.page.get_by_text("Offline maps")).to_have_count(0)
    for image in preview.page.locator("img").all():
        expect_loaded(image)

    preview.start_correcting()
    preview.panel.get_by_role("button", name="Remove the correction").click()
    expect(preview.page.get_by_text("Offline maps")).to_be_visible()


def test_works_by_keyboard(landing: OpenPage, preview: Preview) -> None:
    landing.go_to("<h1")
    preview.expect_outline_on(preview.page.locator("h1"))
    preview.stage.press("ArrowRight")
    preview.expect_outline_on(preview.page.get_by_text("Plan a week"))
    preview.stage.press("Enter")
    expect(landing.cursor).to_contain_text("Ln {},".format(*landing.position_of("Plan a week")))

    preview.panel.get_by_role("button", name="Correct", exact=True).press("Enter")
    for key in ("Enter", "ArrowLeft", "Shift+ArrowRight", "Shift+ArrowRight", "Enter", "ArrowUp"):
        landing.press(key)
    expect(preview.panel.get_by_role("menuitem", name="Ignore it")).to_be_focused()
    landing.press("Enter")
    corrected = landing.changed()
    assert "Plan a week" not in corrected
    assert "Plan a route" in corrected


def test_follows_the_active_page_and_its_own_stylesheets(preview: Preview, folder: Path, design_file: Path) -> None:
    (folder / "css").mkdir()
    shutil.copy(design_file, folder / "css/my dot.png")
    (folder / "css/site.css").write_text('@import "base.css"; p { height: 100vh }')
    (folder / "css/base.css").write_text('@import "site.css"; p { color: peru; background: url("my dot.png") }')
    (folder / "own.html").write_text('<!doctype html>\n<link rel="stylesheet" href="css/site.css">\n<p>Mine</p>\n')
    preview.workbench.open_file(folder / "own.html")
    paragraph = preview.page.get_by_text("Mine")
    expect(paragraph).to_have_css("color", "rgb(205, 133, 63)")
    expect(paragraph).to_have_css("background-image", re.compile("blob:"))
    expect(paragraph).to_have_css("height", "900px")
    expect(preview.panel.get_by_role("radio", name="Overlay")).to_be_disabled()

    (folder / "css/base.css").write_text("p { color: teal }")
    expect(paragraph).to_have_css("color", "rgb(0, 128, 128)")


@pytest.fixture
def remote() -> Iterator[tuple[str, list[str]]]:
    """The address of a web server of the test's own, and the paths that it was asked for."""
    asked: list[str] = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            asked.append(self.path)
            self.send_error(HTTPStatus.NOT_FOUND)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_runs_no_script_and_loads_nothing_remote(
    workbench: Workbench, folder: Path, remote: tuple[str, list[str]]
) -> None:
    address, asked = remote
    markup = f"""<p onclick="this.remove()">Still here</p>
        <script>document.querySelector("p").remove()</script>
        <link rel="stylesheet" href="{address}/site.css">
        <img src="{address}/photo.png" onerror="document.querySelector('p').remove()">"""
    (folder / "busy.html").write_text(f"<!doctype html>\n{markup}\n")
    OpenPage.opened(workbench, folder / "busy.html")
    preview = Preview.opened(workbench)
    preview.page.get_by_text("Still here").click()
    expect(preview.page.get_by_text("Still here")).to_be_visible()

    # The frame must hold by itself, even if the server were to let the markup through.
    paragraphs = preview.panel.locator("iframe").evaluate(
        """({ contentDocument: page }, markup) => new Promise((resolve) => {
            page.body.append(page.createRange().createContextualFragment(markup));
            page.querySelector("p[onclick]")?.click();
            const paragraphs = page.querySelectorAll("p").length;
            page.body.querySelector(`img[src^="http"]`).addEventListener("error", () => resolve(paragraphs));
        })""",
        markup,
    )
    assert paragraphs == 2
    assert not asked


def test_walkthrough_opens_it_for_the_page_that_it_covers(landing: OpenPage) -> None:
    landing.type_before("</h1>", " today")
    landing.workbench.follow_walkthrough("Compare it with the design", "Open preview")
    expect(Preview(landing.workbench).page.locator("h1")).to_contain_text("today")


def test_comes_back_after_a_reload(preview: Preview) -> None:
    preview.choose("Tablet")
    with preview.workbench.page.expect_event("load"):
        preview.workbench.run("Developer: Reload Window")
    expect(preview.page.locator("html")).to_have_js_property("clientWidth", 768)
    expect(preview.page.locator("h1")).to_contain_text("Walk further")
