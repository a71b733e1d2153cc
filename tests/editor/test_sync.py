import json
import shutil
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Locator, expect

from tracewind.core.bundled import font_file
from tracewind.core.page import Face
from tracewind.core.record import parse_record

from .open_page import OpenPage
from .preview import expect_loaded
from .workbench import SLOW_MS

OLD, NEW = "Made for walkers", "Printed on moss"


def export_with_new_words(landing: OpenPage, to: Path) -> None:
    """The design with another line in its footer, saved by rename as design tools do."""
    record = parse_record(landing.path.with_suffix(".tracewind.json").read_bytes(), "the record")
    tree, scale = record.tree, record.designs[0].scale
    node = next(node for node in tree.root.walk() if node.runs and OLD in node.text)
    image, box = Image.open(landing.path.with_suffix(".png")).convert("RGB"), node.box.scaled(scale)
    draw, style = ImageDraw.Draw(image), tree.type.styles[node.main_run.style]
    draw.rectangle(box.grown(2), image.getpixel((box.left - 4, box.top)))
    font = ImageFont.truetype(font_file(Face(tree.type.fonts[style.font], style.weight)), style.size * scale)
    draw.text((box.left, box.centre_y), NEW, tree.colours[node.main_run.colour], font, "lm")
    image.save(to.with_suffix(".tmp"), "PNG")
    shutil.move(to.with_suffix(".tmp"), to)


def warnings(landing: OpenPage) -> Locator:
    return landing.workbench.page.locator(".editor-instance .squiggly-warning")


def test_from_saving_the_image_to_the_quick_fix(landing: OpenPage) -> None:
    workbench = landing.workbench
    landing.type_before("</h1>", " Hurry")
    landing.saved()
    landing.go_to("footer data-region")
    export_with_new_words(landing, landing.path.with_suffix(".png"))
    expect(warnings(landing)).to_have_count(1, timeout=SLOW_MS)

    workbench.run("Show or Focus Hover")
    hover = workbench.page.locator(".monaco-hover:visible").filter(has_text='"footer" has changed in landing.png')
    expect_loaded(hover.locator("img"))
    landing.press("Escape")
    workbench.run("Quick Fix...")
    expect(workbench.focused_action).to_contain_text("Update the page from its design")
    landing.press("Enter")
    updated = landing.changed()
    assert (NEW in updated, OLD in updated, " Hurry</h1>" in updated) == (True, False, True)
    expect(warnings(landing)).to_have_count(0)


def test_a_design_under_a_new_name_shows_its_conflict_as_a_diff(landing: OpenPage) -> None:
    workbench = landing.workbench
    export_with_new_words(landing, landing.path.with_name("second.png"))
    landing.type_before(OLD, "Proudly ")
    edited = landing.saved()
    workbench.run("Tracewind: Update from design…")
    workbench.choices.filter(has_text="second.png").click()
    workbench.expect_notification("1 conflict")
    expect(workbench.page.locator(".monaco-diff-editor")).to_contain_text(NEW.split()[-1])
    assert landing.path.read_text("utf-8") == edited


def test_the_layout_is_validated_and_rebuilt(landing: OpenPage) -> None:
    workbench = landing.workbench
    layout = OpenPage.opened(workbench, landing.path.with_suffix(".tracewind.json"))
    layout.type_before('"role": "footer"', '"rolle": 1, ')
    expect(warnings(layout)).to_have_count(1)
    workbench.run("File: Revert File")
    expect(warnings(layout)).to_have_count(0)

    title = json.loads(layout.original)["schema"]["title"]
    layout.type_before(f'{title}",\n    "language"', "Always ")
    workbench.run("Tracewind: Rebuild from layout")
    assert f"<title>Always {title}</title>" in landing.changed()
