"""Edit an HTML file in a workbench the way that a user does."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from playwright.sync_api import Locator, expect

from .workbench import Workbench


@dataclass(frozen=True)
class OpenPage:
    workbench: Workbench
    path: Path
    original: str

    @classmethod
    def opened(cls, workbench: Workbench, path: Path) -> Self:
        workbench.open_file(path)
        return cls(workbench, path, path.read_text("utf-8"))

    def position_of(self, text: str) -> tuple[int, int]:
        """The line and column, as the editor counts them, where `text` starts in the saved file."""
        saved = self.path.read_text("utf-8")
        before = saved[: saved.index(text)].split("\n")
        return len(before), len(before[-1]) + 1

    def go_to(self, text: str) -> None:
        self.workbench.run("View: Focus First Editor Group")
        self.workbench.run("Go to Line/Column...")
        self.workbench.input.fill(":{}:{}".format(*self.position_of(text)))
        self.workbench.input.press("Enter")
        self.expect_cursor_at(text)

    def expect_cursor_at(self, text: str) -> None:
        expect(self.cursor).to_have_text("Ln {}, Col {}".format(*self.position_of(text)))

    def type_before(self, text: str, typed: str) -> None:
        self.go_to(text)
        self.workbench.page.keyboard.insert_text(typed)
        expect(self.workbench.unsaved_tabs).to_have_count(1)

    def press(self, keys: str) -> None:
        self.workbench.page.keyboard.press(keys)

    def saved(self) -> str:
        self.workbench.run("View: Focus First Editor Group")
        # Saving a clean file would rewrite it with no sign of when that is done.
        if self.workbench.unsaved_tabs.count():
            self.workbench.run("File: Save without Formatting")
            expect(self.workbench.unsaved_tabs).to_have_count(0)
        return self.path.read_text("utf-8")

    def changed(self) -> str:
        """Wait until a command has changed the page, then save it and return its text."""
        self.workbench.expect_notification("Undo")
        self.workbench.run("Notifications: Clear All Notifications")
        return self.saved()

    def lens(self, title: str) -> Locator:
        return self.workbench.page.locator(".codelens-decoration a:visible").filter(has_text=title)

    @property
    def cursor(self) -> Locator:
        return self.workbench.page.locator("[id='status.editor.selection']")
