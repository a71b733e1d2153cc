import base64
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .open_page import OpenPage
from .preview import Preview, box_of
from .workbench import Workbench

ABOVE = "<!doctype html>\n<html>\n  <head></head>\n  <body>\n    <p>Above</p>\n"
BELOW = "    <p>Below</p>\n  </body>\n</html>\n"
HEADLINE = "Plan less, ship more"
OFFER = "Generate from design"


@pytest.fixture
def own(workbench: Workbench, folder: Path) -> OpenPage:
    """The user's own page, with the cursor between its two paragraphs."""
    (folder / "own.html").write_text(ABOVE + BELOW)
    page = OpenPage.opened(workbench, folder / "own.html")
    page.go_to("<p>Below")
    return page


def copy_to_clipboard(workbench: Workbench, image: Path, text: str = "") -> None:
    workbench.page.evaluate(
        """([image, text]) => navigator.clipboard.write([new ClipboardItem({
            "image/png": new Blob([Uint8Array.from(atob(image), (byte) => byte.charCodeAt(0))], { type: "image/png" }),
            ...(text && { "text/plain": text }),
        })])""",
        [base64.b64encode(image.read_bytes()).decode(), text],
    )


def expect_inserted(page: OpenPage) -> None:
    html = page.changed()
    assert html.index("<p>Above</p>") < html.index(HEADLINE) < html.index("<p>Below</p>")
    assert (page.path.parent / "own.assets/styles.css").is_file()


def choose_other_edit(workbench: Workbench) -> None:
    workbench.page.locator(".post-edit-widget").click()
    expect(workbench.focused_action).to_be_visible()
    workbench.page.keyboard.press("ArrowUp")
    expect(workbench.focused_action).to_contain_text(OFFER)
    workbench.page.keyboard.press("Enter")


def test_a_picked_image_goes_in_at_the_cursor(own: OpenPage, folder: Path, design_file: Path) -> None:
    shutil.copy(design_file, folder / "picked.png")
    own.workbench.run("Tracewind: Insert from design")
    own.workbench.choices.filter(has_text="picked.png").click()
    expect_inserted(own)

    preview = Preview.opened(own.workbench)
    preview.choose("Overlay")
    shown, headline = box_of(preview.design), box_of(preview.page.get_by_text(HEADLINE))
    middle_in_design = (headline["y"] + headline["height"] / 2 - shown["y"]) / shown["height"]
    assert middle_in_design == pytest.approx(0.25, abs=0.03)  # Where design_file draws it.


def test_a_pasted_image_waits_for_the_offer_to_be_taken(own: OpenPage, folder: Path, design_file: Path) -> None:
    copy_to_clipboard(own.workbench, design_file)
    own.press("Control+V")
    offer = own.workbench.notification("this image").get_by_role("button", name=OFFER)
    expect(offer).to_be_visible()
    expect(own.workbench.notification("")).to_have_count(1)
    assert [path.name for path in folder.iterdir()] == ["own.html"]
    offer.click()
    expect_inserted(own)
    assert len(list((folder / "own.designs").iterdir())) == 1


def test_text_with_an_image_pastes_as_text(own: OpenPage, folder: Path, design_file: Path) -> None:
    copy_to_clipboard(own.workbench, design_file, "Caption")
    own.press("Control+V")
    expect(own.workbench.editor).to_contain_text("Caption")
    expect(own.workbench.page.locator(".post-edit-widget")).to_be_visible()
    expect(own.workbench.notification("")).to_have_count(0)
    assert [path.name for path in folder.iterdir()] == ["own.html"]
    choose_other_edit(own.workbench)
    expect_inserted(own)
    assert "Caption" not in own.saved()


def test_an_image_dropped_from_the_explorer(own: OpenPage, design: Path) -> None:
    workbench, mouse = own.workbench, own.workbench.page.mouse
    target = box_of(workbench.editor.locator(".view-line").filter(has_text="Below"))
    workbench.file(design.name).hover()
    mouse.down()
    workbench.page.keyboard.down("Shift")
    mouse.move(target["x"] + 20, target["y"] + target["height"] / 2, steps=8)
    mouse.up()
    workbench.page.keyboard.up("Shift")
    expect(workbench.editor).to_contain_text(design.name)
    choose_other_edit(workbench)
    expect_inserted(own)
    assert not re.search(f"{design.name}|<!--", own.saved())
