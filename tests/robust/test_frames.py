import numpy as np
import pytest
from PIL import Image

from tracewind.deliver.destination import Destination
from tracewind.design.load import load, load_recorded
from tracewind.pipeline.recording import design_source

from .exports import Pen, in_browser, page, saved, with_shadow


def assert_is_the_page(design, content, scale=1):
    assert (design.frame, design.scale) == ("cut", scale)
    assert np.array_equal(design.pixels, np.asarray(content.convert("RGB")))


@pytest.mark.parametrize(
    ("browser", "scale"), [("safari", 1), ("safari", 2), ("chrome", 2), ("windows", 1), ("dark windows", 1.5)]
)
def test_a_browsers_toolbar_is_cut_off(tmp_path, browser, scale):
    content = page(scale)
    assert_is_the_page(load(saved(tmp_path, in_browser(content, browser, scale))), content, scale)


@pytest.mark.parametrize("ground", [None, "white", "#6d8fd6"])
@pytest.mark.parametrize("browser", [None, "chrome"])
def test_a_windows_shadow_and_round_corners_are_cut_off(tmp_path, ground, browser):
    content = page(ground="#f8fafc")
    window = in_browser(content, browser) if browser else content
    assert_is_the_page(load(saved(tmp_path, with_shadow(window, ground=ground))), content)


def test_a_frame_is_found_through_jpegs_noise(tmp_path):
    design = load(saved(tmp_path, with_shadow(in_browser(page(2), "chrome", 2), 2, "white"), "a.jpg", quality=80))
    assert np.allclose(design.box, (0, 0, 1024, 400), atol=1)


@pytest.mark.parametrize("headline", [(56, 4), (56, 600), (1100, 300)], ids=["above", "below", "beside"])
def test_a_page_that_shows_a_browser_keeps_it(tmp_path, headline):
    pen = Pen((1280, 660), 1, "white")
    pen.image.paste(with_shadow(in_browser(page(), "safari"), ground="white"))
    pen.text(headline, "See it at work", "black", 20)
    assert load(saved(tmp_path, pen.image)).frame is None


@pytest.mark.parametrize(
    "picture",
    [
        with_shadow(page(size=(560, 320))),
        with_shadow(page(), ground="#f1f5f9", depth=64),
        in_browser(page(size=(520, 320)), "safari"),
    ],
    ids=["an exported card", "a wide card on a page", "a card with three dots"],
)
def test_a_card_is_not_a_window(tmp_path, picture):
    assert load(saved(tmp_path, picture)).frame is None


def test_the_record_decides_whether_a_frame_is_cut_again(tmp_path):
    path = saved(tmp_path, in_browser(page(), "chrome"))
    cut, kept = (
        design_source(load(path, keep_frame=keep), path, Destination.of(tmp_path / "a.html"), None)
        for keep in (False, True)
    )
    of_an_earlier_version = kept.model_copy(update={"frame": None})
    assert [load_recorded(path, each, 1).box.height for each in (cut, kept, of_an_earlier_version)] == [400, 487, 487]
    Image.open(path).crop((0, 0, 1024, 450)).save(path)
    assert [load_recorded(path, each, 1).box.height for each in (cut, kept)] == [363, 450]
