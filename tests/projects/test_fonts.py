"""The project's own fonts are candidates, and win when they match."""

import io
import shutil

import pytest
from PIL import Image, ImageDraw, ImageFont

from tracewind.cli.linked import linked_page, regenerate_section
from tracewind.core import typefaces
from tracewind.core.bundled import font_file
from tracewind.core.errors import TracewindError
from tracewind.core.page import Face
from tracewind.core.progress import Progress
from tracewind.pipeline.checking import check
from tracewind.pipeline.generate import Request, generate
from tracewind.pipeline.projects import project_of, workspace_around
from tracewind.scene.text.fonts import font

from .typeface import NAME, WIDTHS, variable_font
from .workspaces import TAILWIND, laid_out, with_entry

LINES = ("Bread worth the early walk", "Baked each morning from three things, and sold until it is gone.")
SCALE = 2


def acme_design(path):
    image = Image.new("RGB", (800 * SCALE, 240 * SCALE), "white")
    for words, size, top in zip(LINES, (44, 20), (50, 140), strict=True):
        face = ImageFont.truetype(io.BytesIO(variable_font()), size * SCALE)
        ImageDraw.Draw(image).text((48 * SCALE, top * SCALE), words, "#111827", face)
    image.save(path)
    return path


def test_a_variable_font_is_measured_at_each_weight(tmp_path):
    page = laid_out(tmp_path, {"package.json": "{}", "fonts/acme.woff2": variable_font("woff2")}) / "home.html"
    workspace = workspace_around(page)
    fonts = project_of(page, workspace).fonts
    typefaces.introduce(fonts, tmp_path / "home.assets", workspace)
    (slug,) = fonts
    assert [face.weight for face in typefaces.family_of(slug).faces] == [400, 500, 600, 700]
    light, heavy = (font(Face(slug, weight)) for weight in WIDTHS)
    assert heavy.width("Bread") / light.width("Bread") == pytest.approx(WIDTHS[700] / WIDTHS[400], rel=0.01)
    assert heavy.glyph("m").ink[1] > 1.25 * light.glyph("m").ink[1]


def test_a_file_of_the_project_is_found_used_in_place_and_needed_to_regenerate(tmp_path):
    page = laid_out(tmp_path, {"package.json": "{}", "fonts/acme.woff2": variable_font("woff2")}) / "home.html"
    generate(Request(acme_design(tmp_path / "home.png"), page, SCALE), Progress())
    theme = (tmp_path / "home.assets/theme.css").read_text()
    assert all(each in theme for each in (f'"{NAME}", serif', 'url("../fonts/acme.woff2")', "font-weight: 400 700"))
    assert not (tmp_path / "home.assets/fonts").exists()
    link = linked_page(page)
    assert check(link, Progress()).score > 0.9
    regenerate_section(page, link.alignment.sections[0].name, None, Progress(), force=False)
    assert linked_page(page).record.tree.type.fonts == link.record.tree.type.fonts

    (tmp_path / "fonts/acme.woff2").unlink()
    font.cache_clear()
    with pytest.raises(TracewindError, match=rf"set in {NAME}.*Restore it"):
        regenerate_section(page, link.alignment.sections[0].name, None, Progress(), force=False)


def test_a_twin_of_ours_wins_under_the_projects_name_and_a_stranger_loses(tmp_path, design_file):
    rules = "".join(
        f'@font-face {{ font-family: Brand; font-weight: {weight}; src: url(/fonts/{weight}.woff2) format("woff2"); }}'
        for weight in (400, 700)
    )
    css = f"{TAILWIND}{rules}@theme {{ --font-body: Brand, sans-serif; }}"
    laid_out(tmp_path, with_entry(css, {"public/fonts/acme.ttf": variable_font()}))
    for weight in (400, 700):
        shutil.copy(font_file(Face("inter", weight)), tmp_path / f"public/fonts/{weight}.woff2")
    page = tmp_path / "home.html"
    schema = generate(Request(design_file, page), Progress()).record.tree
    assert [family.name for family in schema.type.own.values()] == ["Brand"]
    assert ("font-body" in page.read_text(), len(schema.type.fonts)) == (True, 1)
    assert "@font-face" not in (tmp_path / "home.assets/theme.css").read_text()
    assert check(linked_page(page), Progress()).score > 0.9
