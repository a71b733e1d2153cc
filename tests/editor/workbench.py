"""Drive a workbench the way that a user does."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Locator, Page, expect
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from .code_server import PATIENCE_SECONDS, CodeServer

SLOW_MS = PATIENCE_SECONDS * 1000
ATTEMPTS = 15
GENERATE = "Tracewind: Generate from design"


@dataclass(frozen=True)
class Workbench:
    page: Page
    server: CodeServer
    address: str
    folder: Path

    def open_folder(self) -> None:
        self.open_window(folder=str(self.folder))
        self.page.locator(".explorer-folders-view .monaco-list-row").first.wait_for()

    def open_workspace(self, path: Path, root: str) -> None:
        # Now and then the workbench comes up without the file's roots, before any extension has run.
        for _ in range(ATTEMPTS):
            self.open_window(workspace=str(path))
            with suppress(PlaywrightTimeout):
                self.file(root).wait_for(timeout=10_000)
                return
        raise AssertionError(f"The explorer never showed {root}")

    def open_window(self, **query: str) -> None:
        self.page.goto(f"{self.address}?{urlencode(query)}")
        self.page.locator(".statusbar-item").first.wait_for()

    def run(self, command: str) -> None:
        row = self.choices.filter(has=self.page.get_by_text(command, exact=True)).first
        # The palette does not refresh when an extension's commands arrive, so it is opened until they have.
        for _ in range(ATTEMPTS):
            self.page.keyboard.press("F1")
            try:
                self.input.fill(f">{command}", timeout=2000)
                row.click(timeout=2000)
                return
            except PlaywrightTimeout:
                self.page.keyboard.press("Escape")
        raise AssertionError(f"The palette has no {command}")

    def generate_from_palette(self, design_name: str) -> None:
        self.run(GENERATE)
        self.choices.filter(has_text=design_name).click()

    def open_file(self, path: Path) -> None:
        self.run("Go to File...")
        self.input.fill(str(path))
        self.choices.filter(has_text=path.name).filter(has_text=path.parent.name).first.click()
        expect(
            self.page.locator(f".monaco-editor.focused[data-uri$='/{path.parent.name}/{path.name}']")
        ).to_be_visible()

    def follow_walkthrough(self, step: str, button: str) -> None:
        self.run("Welcome: Open Walkthrough...")
        self.choices.filter(has_text="Get started with Tracewind").click()
        self.page.get_by_text(step).click()
        self.page.get_by_role("button", name=button, exact=True).click()

    def rename_focused_file(self, name: str) -> None:
        self.page.locator(".explorer-folders-view .monaco-list:focus").press("F2")
        field = self.page.locator(".explorer-folders-view input")
        field.fill(name)
        field.press("Enter")

    def choose_from_menu(self, item: str) -> None:
        # A menu ignores a click that comes as it opens.
        self.page.get_by_role("menuitem", name=item).click(delay=300)

    def enter_path(self, path: Path) -> None:
        """Answer the workbench's own file dialog."""
        self.choices.get_by_text("..", exact=True).wait_for()
        ok = self.page.locator(".quick-input-widget").get_by_role("button", name="OK")
        # It overwrites the box, and ignores OK, while it lists a folder.
        for _ in range(ATTEMPTS):
            expect(self.page.locator(".quick-input-progress.active")).to_have_count(0)
            self.input.fill(str(path))
            ok.click()
            with suppress(PlaywrightTimeout):
                ok.wait_for(state="hidden", timeout=5000)
                return
        raise AssertionError(f"The dialog did not accept {path}")

    def answer(self, button: str) -> None:
        self.dialog.get_by_role("button", name=button).click()

    def trust_folder(self) -> None:
        self.page.get_by_role("button", name="Trust", exact=True).click()
        expect(self.page.locator(".statusbar")).not_to_contain_text("Restricted Mode")

    def expect_notification(self, text: str) -> None:
        """Wait for slow work to say `text`, but not after it has failed."""
        self.notification(text).or_(self.errors).first.wait_for(timeout=SLOW_MS)
        errors = self.errors.all_inner_texts()
        assert not errors, errors

    def expect_page(self, path: Path) -> str:
        """Wait until the page is the active editor and saved, and return it as it is on disk."""
        self.expect_notification(f"{path.name}: ")
        expect(self.page.locator(".tab.active")).to_have_text(path.name)
        expect(self.unsaved_tabs).to_have_count(0)
        html = path.read_text(encoding="utf-8")
        expect(self.editor).to_contain_text(html.splitlines()[0])
        return html

    def clear(self) -> None:
        self.page.keyboard.press("Escape")
        self.run("Notifications: Clear All Notifications")
        if self.unsaved_tabs.count():
            self.run("File: Save All Files")
            expect(self.unsaved_tabs).to_have_count(0)
        self.run("View: Close All Editors")

    def file(self, name: str) -> Locator:
        return self.page.locator(".explorer-folders-view").get_by_role("treeitem", name=name, exact=True)

    def notification(self, text: str) -> Locator:
        return self.page.locator(".notification-list-item").filter(has_text=text)

    @property
    def errors(self) -> Locator:
        return self.page.locator(".notification-list-item:has(.codicon-error)")

    @property
    def unsaved_tabs(self) -> Locator:
        return self.page.locator(".tab.dirty")

    @property
    def input(self) -> Locator:
        return self.page.locator(".quick-input-box input")

    @property
    def choices(self) -> Locator:
        return self.page.locator(".quick-input-list .monaco-list-row")

    @property
    def focused_action(self) -> Locator:
        return self.page.locator(".action-widget .monaco-list-row.focused")

    @property
    def dialog(self) -> Locator:
        return self.page.locator(".monaco-dialog-box")

    @property
    def editor(self) -> Locator:
        return self.page.locator(".editor-instance .view-lines")

    @property
    def log(self) -> Locator:
        return self.page.locator(".output-view .view-lines")

    @property
    def status(self) -> Locator:
        return self.page.locator("[id='tracewind.tracewind.server']")
