import base64
import io

import numpy as np
import pytest
from PIL import Image

from tracewind.core.errors import TracewindError
from tracewind.design.load import load

from .exports import BRAND, page, saved

RED = '<rect width="100%" height="100%" fill="red"/>'


def svg(content, size='width="200" height="100"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {size}>{content}</svg>"


def data_url(kind, data):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def loaded(folder, source, encoding="utf-8", scale=None):
    (folder / "design.svg").write_text(source, encoding)
    return load(folder / "design.svg", scale)


def has_red(design):
    return bool((design.pixels == (255, 0, 0)).all(axis=2).any())


@pytest.mark.parametrize(
    "size",
    [
        'width="192" height="96"',
        'viewBox="0 0 192 96"',
        'width="100%" height="100%" viewBox="10,10,192,96"',
        'width="144pt" height="1in" viewBox="0 0 20 10"',
        'width="192px" viewBox="0 0 2 1"',
    ],
)
def test_an_svg_has_the_size_that_a_browser_gives_it(tmp_path, size):
    design = loaded(tmp_path, svg('<rect width="500" height="500" fill="red"/>', size))
    assert (design.pixels.shape, design.scale) == ((192, 384, 3), 2)
    assert (design.pixels == (255, 0, 0)).all()


def test_a_given_scale_counts_the_drawings_own_units(tmp_path):
    assert [loaded(tmp_path, svg(RED), scale=scale).box.width for scale in (1, 2)] == [200, 100]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_illustrators_entities_and_any_encoding_are_read(tmp_path, encoding):
    prologue = '<?xml version="1.0"?>\r\n<!-- Generator -->\r\n<!DOCTYPE svg [<!ENTITY paint "red">]>'
    assert has_red(loaded(tmp_path, prologue + svg(RED.replace("red", "&paint;")), encoding))


def test_live_text_is_set_in_the_bundled_font_that_it_names(tmp_path):
    def ink(family, weight=400):
        text = f'<text y="60" font-size="20" font-family="{family}" font-weight="{weight}">Walk further</text>'
        return 255 - loaded(tmp_path, svg(text)).pixels[..., 0]

    def width(ink):
        return np.flatnonzero(ink.any(axis=0))[-1]

    assert width(ink("Bebas Neue")) < 0.8 * width(ink("No Such Font"))
    assert ink("Nunito", 700).sum() > 1.2 * ink("Nunito").sum()


def test_an_embedded_picture_is_drawn(tmp_path):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(file, "PNG")
    assert has_red(
        loaded(tmp_path, svg(f'<image width="50" height="50" xlink:href="{data_url("png", file.getvalue())}"/>'))
    )


@pytest.mark.parametrize(
    "markup",
    [
        '<image width="50" height="50" href="{path}"/>',
        '<image width="50" height="50" xlink:href="../secret.png"/>',
        '<filter id="f"><feImage href="{path}"/></filter><rect width="50" height="50" filter="url(#f)"/>',
    ],
)
def test_an_svg_that_names_a_file_is_refused(tmp_path, markup):
    secret = saved(tmp_path, Image.new("RGB", (8, 8), "red"), "secret.png")
    with pytest.raises(TracewindError, match=r"outside itself.*embedded"):
        loaded(tmp_path, svg(markup.format(path=secret)))


def test_no_file_is_read_by_a_detour(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    secret = saved(tmp_path, Image.new("RGB", (8, 8), "red"), "#secret.png")
    inner = data_url("svg+xml", svg(f'<image width="50" height="50" href="{secret}"/>').encode())
    for address in (inner, secret.name):
        assert not has_red(loaded(tmp_path, svg(f'<image width="200" height="100" href="{address}"/>')))
    (tmp_path / "shape.xml").write_text(RED)
    with pytest.raises(TracewindError, match="damaged"):
        loaded(tmp_path, f'<!DOCTYPE svg [<!ENTITY shape SYSTEM "{tmp_path}/shape.xml">]>' + svg("&shape;"))


@pytest.mark.parametrize(
    ("source", "cause"),
    [(svg(RED)[:-10], "damaged"), (svg("<g>" * 5000 + "</g>" * 5000), "damaged"), (svg(RED, ""), "states no size")],
    ids=["cut off", "deep", "no size"],
)
def test_a_bad_svg_says_why(tmp_path, source, cause):
    with pytest.raises(TracewindError, match=cause):
        loaded(tmp_path, source)


@pytest.mark.parametrize(("producer", "dots_per_inch"), [("Figma", 144), ("Skia/PDF m131", 192)])
def test_a_pdf_has_the_width_of_its_frame_or_of_the_printed_window(tmp_path, producer, dots_per_inch):
    design = load(saved(tmp_path, page(2).convert("RGB"), "a.pdf", resolution=dots_per_inch, producer=producer))
    assert (design.pixels.shape, design.scale) == ((800, 2048, 3), 2)
    assert np.abs(design.pixels[540, 260] - np.array(BRAND)).max() <= 3


def test_only_a_page_that_exists_can_be_chosen(tmp_path):
    first, second = Image.new("RGB", (300, 200), "white"), Image.new("RGB", (400, 200))
    path = saved(tmp_path, first, "deck.pdf", save_all=True, append_images=[second])
    assert [load(path, page=number).box.width for number in (1, 2)] == [300, 400]
    with pytest.raises(TracewindError, match="Choose one from 1 to 2"):
        load(path, page=3)
    with pytest.raises(TracewindError, match="not a PDF"):
        load(saved(tmp_path, first), page=2)
