import re

import pytest

from built_by_hand import THEME, page_of
from tracewind.core.bundled import families, font_file, font_licence, stock_colours
from tracewind.core.page import Element, Face, Theme
from tracewind.writers.stylesheet import style_files
from tracewind.writers.tailwind import ThemeError, compile_css


def files_for(text="Hello", classes=(), theme=THEME, name="home.html"):
    return style_files(page_of(Element("p", classes, children=(text,)), theme=theme), name)


def test_the_compiled_css_holds_the_pages_classes_and_tokens():
    css = files_for(classes=("bg-brand", "md:px-6"))["styles.css"].decode()
    assert "--color-brand: #4e73df" in css
    assert ".bg-brand" in css
    assert r".md\:px-6" in css
    assert "@import" not in css


def test_one_compilation_leaves_nothing_to_the_next():
    assert ".flex" in compile_css('@import "tailwindcss";', ["flex"])
    assert ".flex" not in compile_css('@import "tailwindcss";', ["grid"])


def test_a_theme_that_would_compile_for_hours_is_stopped_and_the_next_one_compiles():
    with pytest.raises(ThemeError, match="too much time"):
        compile_css('@import "tailwindcss"; @source inline("p-{0..9999}{0..9999}");', [], patience=0.2)
    assert ".flex" in compile_css('@import "tailwindcss";', ["flex"])


def test_classes_that_call_theme_compile():
    assert "width: 1rem" in compile_css('@import "tailwindcss";', ["w-[theme(spacing.4)]"]).replace(
        "calc(0.25rem * 4)", "1rem"
    )


def test_every_url_is_a_file_that_we_ship():
    files = files_for("Zażółć")
    for name in ("theme.css", "styles.css"):
        urls = re.findall(r'url\("(.*?)"\)', files[name].decode())
        assert len(urls) == 2
        assert set(urls) <= set(files)


@pytest.mark.parametrize(
    ("text", "subsets"),
    [
        ("Café €5 — œuvre", {"latin"}),
        ("Łódź", {"latin", "latin-ext"}),
        ("ÿ", {"latin", "latin-ext"}),
        ("中", {"latin"}),
    ],
)
def test_only_the_needed_subsets_ship_unmodified_with_their_licence(text, subsets):
    fonts = {name: data for name, data in files_for(text).items() if name.startswith("fonts/")}
    expected = {f"fonts/inter-{each}-400-normal.woff2": font_file(Face("inter", 400), each) for each in subsets}
    expected["fonts/inter-license.txt"] = font_licence("inter")
    assert fonts == {name: path.read_bytes() for name, path in expected.items()}


def test_a_family_in_one_file_serves_all_text():
    files = files_for("Łódź", theme=Theme((), (Face("dejavu-sans", 400),)))
    assert [name for name in files if name.endswith(".woff2")] == ["fonts/dejavu-sans-latin-400-normal.woff2"]


def test_browsers_are_asked_for_the_advances_that_were_measured():
    assert b"text-rendering: geometricPrecision" in files_for()["styles.css"]


@pytest.mark.parametrize(
    ("name", "source"), [("my page.html", "../my page.html"), ('a"; [b] {c}.html', "../a*; *b* *c*.html")]
)
def test_the_theme_names_its_page_as_a_source(name, source):
    assert f'@source "{source}";' in files_for(name=name)["theme.css"].decode()


def test_every_bundled_face_has_its_files():
    assert (families()["open-sans"].name, families()["lora"].generic) == ("Open Sans", "serif")
    for family in families().values():
        assert Face(family.slug, 400) in family.faces
        assert font_licence(family.slug).is_file()
        assert all(font_file(face, subset.name).is_file() for face in family.faces for subset in family.subsets)


def test_the_palette_is_in_srgb():
    palette = stock_colours()
    assert (palette["white"], palette["gray-500"], palette["blue-600"]) == (
        (255, 255, 255),
        (106, 114, 130),
        (21, 93, 252),
    )
