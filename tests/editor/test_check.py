from playwright.sync_api import expect

from .open_page import OpenPage


def test_a_check_marks_a_weak_section_and_shows_the_difference(landing: OpenPage) -> None:
    workbench, page = landing.workbench, landing.workbench.page
    expect(page.locator(".squiggly-hint").first).to_be_attached()
    landing.type_before("</h1>", " than anyone has ever dared to go")
    workbench.run("Tracewind: Check page")
    workbench.expect_notification("under 0.8: hero")
    expect(page.locator(".squiggly-info")).to_have_count(1)

    workbench.notification("under 0.8").get_by_role("button", name="Show the difference").click()
    expect(page.locator(".tab.active").last).to_have_text("landing.check.png")
