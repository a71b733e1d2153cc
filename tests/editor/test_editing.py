import re
from pathlib import Path

from playwright.sync_api import expect

from .code_server import wait_for
from .open_page import OpenPage
from .preview import expect_loaded

REGENERATE = "Tracewind: Regenerate selected section"
FOOTNOTE = "Made for walkers"


def test_hover_shows_the_picture(landing: OpenPage) -> None:
    [name, *_] = re.findall(r'<img src="landing\.assets/([^"]+)"', landing.original)
    landing.go_to(name)
    landing.workbench.run("Show or Focus Hover")
    hover = landing.workbench.page.locator(".monaco-hover:visible").filter(has_text=name)
    expect_loaded(hover.locator("img"))
    expect(hover).to_contain_text("landing.png")


def test_regenerating_asks_keeps_other_edits_and_is_one_undo(landing: OpenPage) -> None:
    workbench = landing.workbench
    landing.type_before(FOOTNOTE, "🥾 ")
    landing.type_before("</h1>", " Hurry")
    edited = landing.saved()

    landing.go_to("Plan a week")
    workbench.run(REGENERATE)
    expect(workbench.dialog).to_contain_text("Replace your edits?")
    workbench.answer("Cancel")
    assert landing.saved() == edited

    workbench.run(REGENERATE)
    workbench.answer("Replace my edits")
    regenerated = landing.changed()
    assert "Hurry" not in regenerated
    assert "worry less</h1>" in regenerated
    assert regenerated.partition("</section>")[2] == edited.partition("</section>")[2]

    landing.press("Control+Z")
    expect(workbench.unsaved_tabs).to_have_count(1)
    assert landing.saved() == edited


def test_lens_regenerates_and_the_message_undoes(landing: OpenPage) -> None:
    landing.type_before("</h1>", " Hurry")
    landing.saved()
    landing.lens("replaces your edits").click()
    landing.workbench.expect_notification("Undo")
    expect(landing.workbench.unsaved_tabs).to_have_count(1)
    landing.workbench.notification("Regenerated").get_by_role("button", name="Undo").click()
    expect(landing.workbench.unsaved_tabs).to_have_count(0)
    expect(landing.lens("replaces your edits")).to_be_visible()


def test_context_menu_and_code_action_regenerate(landing: OpenPage) -> None:
    workbench = landing.workbench
    landing.type_before("</h1>", " Hurry")
    landing.press("Shift+F10")
    workbench.choose_from_menu(REGENERATE)
    workbench.answer("Replace my edits")
    assert "Hurry" not in landing.changed()

    landing.type_before(FOOTNOTE, "Proudly ")
    workbench.run("Refactor...")
    expect(workbench.focused_action).to_contain_text("Regenerate footer")
    landing.press("Enter")
    workbench.answer("Replace my edits")
    assert "Proudly" not in landing.changed()


def test_a_selection_outside_every_section_is_explained(landing: OpenPage) -> None:
    landing.go_to("<title")
    landing.workbench.run(REGENERATE)
    expect(landing.workbench.errors).to_contain_text("section")
    expect(landing.workbench.unsaved_tabs).to_have_count(0)


def test_correcting_a_selection_and_removing_the_correction(landing: OpenPage) -> None:
    workbench = landing.workbench
    landing.go_to("Three things")
    workbench.run("Tracewind: Correct a misreading")
    expect(workbench.page.locator(".quick-input-title")).to_contain_text("<p>")
    workbench.choices.filter(has_text="Keep as one picture").click()
    corrected = landing.changed()
    assert not re.search(r">\s*Three things", corrected)
    assert corrected.count("<img") == landing.original.count("<img") + 1

    workbench.run("Tracewind: Remove a correction")
    workbench.choices.filter(has_text="picture").click()
    assert re.search(r">\s*Three things", landing.changed())


def test_setting_the_font_and_the_width(landing: OpenPage) -> None:
    workbench, theme = landing.workbench, landing.path.parent / "landing.assets/theme.css"
    workbench.run("Tracewind: Set the page's font")
    workbench.input.fill("Arimo")
    workbench.choices.filter(has_text="Arimo").click()
    landing.changed()
    assert "Arimo" in theme.read_text("utf-8")

    workbench.run("Tracewind: Set the page's width")
    expect(workbench.input).to_have_value("1280")
    workbench.input.fill("wide")
    expect(workbench.page.locator(".quick-input-message")).to_contain_text("Enter a number")
    workbench.input.fill("1024")
    workbench.input.press("Enter")
    landing.changed()
    workbench.run("Tracewind: Set the page's width")
    expect(workbench.input).to_have_value("1024")


def test_saving_the_theme_rebuilds_the_stylesheet(landing: OpenPage) -> None:
    assets = landing.path.parent / "landing.assets"
    theme = OpenPage.opened(landing.workbench, assets / "theme.css")
    theme.type_before("@theme", ".mine { color: peru; } ")
    theme.saved()
    wait_for(lambda: ".mine" in (assets / "styles.css").read_text("utf-8"), "the stylesheet")


def test_a_renamed_page_stays_linked(landing: OpenPage, folder: Path) -> None:
    landing.workbench.run("File: Reveal Active File in Explorer View")
    landing.workbench.rename_focused_file("start.html")
    wait_for((folder / "start.tracewind.json").exists, "the record to follow")
    expect(landing.lens("Regenerate hero")).to_be_visible()
