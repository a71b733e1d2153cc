"""The preview panel, as a user sees it."""

from dataclasses import dataclass
from typing import Self

from playwright.sync_api import FloatRect, FrameLocator, Locator, expect

from .code_server import wait_for
from .workbench import Workbench

OUTLINE_TOLERANCE_PX = 2


def box_of(element: Locator) -> FloatRect:
    return wait_for(element.bounding_box, f"{element} to be laid out")


def expect_loaded(image: Locator) -> None:
    wait_for(lambda: image.evaluate("image => image.naturalWidth"), f"{image} to show a picture")


@dataclass(frozen=True)
class Preview:
    workbench: Workbench

    @classmethod
    def opened(cls, workbench: Workbench) -> Self:
        workbench.page.locator(".editor-actions").get_by_role("button", name="Open preview").click()
        preview = cls(workbench)
        expect(preview.page.locator("body > *").first).to_be_visible()
        return preview

    def choose(self, option: str) -> None:
        self.panel.get_by_role("radio", name=option).check()

    def start_correcting(self) -> None:
        self.panel.get_by_role("button", name="Correct", exact=True).click()
        expect(self.design).to_be_visible()

    def draw(self, left: int, top: int, right: int, bottom: int) -> None:
        """Drag a box whose sides are given in the design's pixels."""
        expect_loaded(self.design)
        shown, mouse = box_of(self.design), self.workbench.page.mouse
        scale = shown["width"] / self.design.evaluate("image => image.naturalWidth")
        mouse.move(shown["x"] + left * scale, shown["y"] + top * scale)
        mouse.down()
        mouse.move(shown["x"] + right * scale, shown["y"] + bottom * scale, steps=3)
        mouse.up()

    def expect_outline_on(self, element: Locator) -> None:
        def fits() -> bool:
            outline, wanted = box_of(self.panel.locator(".mark.cursor")), box_of(element)
            return all(
                abs(a - b) < OUTLINE_TOLERANCE_PX for a, b in zip(outline.values(), wanted.values(), strict=True)
            )

        wait_for(fits, f"the outline to reach {element}")

    @property
    def panel(self) -> FrameLocator:
        ours = "iframe.webview.ready[src*='extensionId=tracewind.tracewind']"
        return self.workbench.page.frame_locator(ours).frame_locator("#active-frame")

    @property
    def page(self) -> FrameLocator:
        return self.panel.frame_locator("iframe")

    @property
    def stage(self) -> Locator:
        return self.panel.get_by_role("main")

    @property
    def design(self) -> Locator:
        return self.panel.get_by_alt_text("The design")

    @property
    def scrolled(self) -> float:
        return float(self.page.locator("html").evaluate("() => scrollY"))
