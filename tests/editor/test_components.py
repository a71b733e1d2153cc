import json
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from .open_page import OpenPage
from .test_insert import HEADLINE, OFFER, copy_to_clipboard
from .workbench import Workbench


def test_next_route(workbench: Workbench, folder: Path, design_file: Path) -> None:
    """It is proposed and generated; then the page regenerates a section whose file is closed, and takes a paste."""
    (folder / "app").mkdir()
    (folder / "package.json").write_text(json.dumps({"dependencies": {"next": "*", "react": "*"}}))
    shutil.copy(design_file, folder / "plans.png")
    workbench.generate_from_palette("plans.png")
    expect(workbench.choices).to_have_text([re.compile("Next.js route /plans"), re.compile("HTML"), re.compile("…")])
    workbench.page.keyboard.press("Enter")
    route = folder / "app/plans/page.tsx"
    assert "export default function PlansPage" in workbench.expect_page(route)

    components = folder / "components/plans"
    hero = OpenPage.opened(workbench, next(each for each in components.glob("*.tsx") if HEADLINE in each.read_text()))
    hero.type_before(HEADLINE, "Mine ")
    assert f"Mine {HEADLINE}" in hero.saved()
    workbench.clear()
    page, before = OpenPage.opened(workbench, route), route.read_text()
    page.lens("replaces your edits").click()
    workbench.expect_notification("Undo")
    expect(workbench.unsaved_tabs).to_have_text([re.compile(hero.path.name)])
    workbench.run("Notifications: Clear All Notifications")
    workbench.open_file(hero.path)
    assert "Mine" not in hero.saved()

    workbench.open_file(route)
    page.go_to(f"<{hero.path.stem} />")
    copy_to_clipboard(workbench, design_file)
    page.press("Control+V")
    workbench.notification("this image").get_by_role("button", name=OFFER).click()
    (new,) = set(re.findall(r"<(\w+) />", page.changed())) - set(re.findall(r"<(\w+) />", before))
    assert HEADLINE in (components / f"{new}.tsx").read_text()
