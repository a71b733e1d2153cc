import re
import shutil
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from .conftest import EXAMPLE, FirstUse
from .workbench import GENERATE, Workbench

HEADLINE = "Plan less, ship more"
OWN_PAGE = "<p>My own work</p>\n"


def test_first_use_states_the_download_then_gives_a_page(first_use: FirstUse) -> None:
    assert re.search(r"about \d{2,3} MB of Python packages into", first_use.question)
    assert not first_use.had_installed_before_asking
    folder = first_use.workbench.folder
    assert "data-region=" in first_use.html
    assert (folder / "landing.tracewind.json").is_file()
    linked = re.findall(r'"(landing\.assets/[^"]+)"', first_use.html)
    assert linked
    assert all((folder / asset).is_file() for asset in linked)


def test_context_menu(workbench: Workbench, design: Path) -> None:
    workbench.file(design.name).click(button="right")
    workbench.choose_from_menu(GENERATE)
    assert HEADLINE in workbench.expect_page(design.with_suffix(".html"))
    expect(workbench.page.locator(".statusbar")).to_contain_text("Spaces: 2")


def test_title_bar_button_replaces_an_untouched_page_without_asking(workbench: Workbench, design: Path) -> None:
    pages = []
    for _ in range(2):
        workbench.run("Notifications: Clear All Notifications")
        workbench.file(design.name).click()
        workbench.page.locator(".editor-actions").get_by_role("button", name=GENERATE).click()
        pages.append(workbench.expect_page(design.with_suffix(".html")))
    assert pages[0] == pages[1]


def test_picker_puts_the_active_image_first_and_leaves_out_assets(workbench: Workbench, design: Path) -> None:
    for folder in ("node_modules/theme", "old.assets", "mockups"):
        (workbench.folder / folder).mkdir(parents=True)
        shutil.copy(design, workbench.folder / folder / "nested.JPG")
    workbench.file(design.name).click()
    expect(workbench.page.locator(".tab.active")).to_have_text(design.name)
    workbench.run(GENERATE)
    expect(workbench.choices.first).to_contain_text(design.name)
    expect(workbench.choices.filter(has_text="nested.JPG")).to_have_text([re.compile("mockups")])


def test_own_page_is_replaced_only_on_request(workbench: Workbench, design: Path) -> None:
    page, other = design.with_suffix(".html"), workbench.folder / "another name.html"
    page.write_text(OWN_PAGE)

    workbench.generate_from_palette(design.name)
    expect(workbench.dialog).to_contain_text(page.name)
    workbench.answer("Cancel")

    workbench.generate_from_palette(design.name)
    workbench.answer("Choose another name")
    workbench.enter_path(other)
    assert HEADLINE in workbench.expect_page(other)
    assert page.read_text() == OWN_PAGE

    workbench.generate_from_palette(design.name)
    workbench.answer("Replace")
    assert HEADLINE in workbench.expect_page(page)


def test_error_names_the_file_and_leads_to_the_log(workbench: Workbench) -> None:
    (workbench.folder / "notes.png").write_text("Not a picture")
    workbench.generate_from_palette("notes.png")
    workbench.notification("notes.png is not an image").get_by_role("button", name="Show log").click()
    expect(workbench.log).to_contain_text(re.compile(r"notes\.png\sis\snot\san\simage"))
    assert not (workbench.folder / "notes.html").exists()
    workbench.run("View: Toggle Panel Visibility")


def test_cancel_writes_nothing(workbench: Workbench, design: Path) -> None:
    with Image.open(EXAMPLE) as example:  # Long, to leave time for the click.
        Image.fromarray(np.tile(example.convert("RGB"), (6, 1, 1))).save(workbench.folder / "unwanted.png")
    workbench.generate_from_palette("unwanted.png")
    workbench.notification("Generating from unwanted.png: ").get_by_role("button", name="Cancel").click()
    # The server works on one design at a time, so after this one the cancelled one is over too.
    workbench.generate_from_palette(design.name)
    workbench.expect_page(design.with_suffix(".html"))
    assert [path.name for path in workbench.folder.glob("*unwanted*")] == ["unwanted.png"]


def test_walkthrough_leads_to_the_picker(workbench: Workbench) -> None:
    workbench.follow_walkthrough("Generate your first page", "Generate from design")
    expect(workbench.choices.filter(has_text=EXAMPLE.name)).to_be_visible()
