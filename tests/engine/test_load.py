import io

import numpy as np
import pytest
from PIL import Image, ImageCms

from tracewind.core.errors import TracewindError
from tracewind.design.load import load

from .drawing import Drawing


def page(width):
    drawing = Drawing(width, 200)
    for baseline in range(30, 200, 28):
        drawing.text(12, baseline, "Measure every corner once more")
    return drawing


def saved(tmp_path, image, name="design.png", **options):
    image.save(tmp_path / name, **options)
    return tmp_path / name


@pytest.mark.parametrize(
    ("width", "scale"),
    [
        (1440, 1),
        (1440, 2),
        (2560, 1),
        (390, 1),
        (390, 2),
        (360, 3),
        (1440, 1.25),
        (1440, 1.5),
        (780, 1),
        (1280, 1.25),
        (1280, 1.5),
        (1280, 3),
        (1920, 1),
    ],
)
def test_the_scale_follows_from_width_and_text_size(tmp_path, width, scale):
    design = load(saved(tmp_path, page(width).image(scale)))
    assert (design.scale, design.box.width) == (scale, width)


def test_a_page_of_headlines_is_not_taken_for_a_dense_one(tmp_path):
    drawing = Drawing(1280, 400)
    for baseline, words in ((100, "Discover a new season"), (180, "across seven oceans")):
        drawing.text(300, baseline, words, 52)
    assert load(saved(tmp_path, drawing.image())).scale == 1


def test_the_name_and_the_density_tell_the_scale_of_a_design_with_no_text(tmp_path):
    blank = Image.new("RGB", (900, 300), "white")
    assert load(saved(tmp_path, blank)).scale == 1
    assert load(saved(tmp_path, blank, "home@3x.png")).scale == 3
    assert load(saved(tmp_path, blank, dpi=(144, 144))).scale == 2
    assert load(saved(tmp_path, blank, dpi=(300, 300))).scale == 1


def test_a_given_scale_overrides_the_name(tmp_path):
    assert load(saved(tmp_path, page(400).image(), "home@2x.png"), 1.5).scale == 1.5


@pytest.mark.parametrize("scale", [0, -1, 100, float("nan")])
def test_an_absurd_scale_is_refused(tmp_path, scale):
    with pytest.raises(TracewindError, match="out of range"):
        load(saved(tmp_path, page(400).image()), scale)


def test_transparency_becomes_white_unless_the_content_would_vanish(tmp_path):
    for content, is_light in (("black", True), ("white", False)):
        image = Image.new("RGBA", (100, 100))
        image.paste(content, (10, 10, 40, 40))
        assert (load(saved(tmp_path, image)).pixels[90, 90].min() > 200) == is_light


def test_other_encodings_give_the_same_pixels(tmp_path):
    grey = page(400).image().convert("L")
    expected = np.asarray(grey.convert("RGB"))
    exif = Image.Exif()
    exif[0x0112] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for path in (
        saved(tmp_path, grey, "grey.png"),
        saved(tmp_path, grey.convert("P"), "palette.png"),
        saved(tmp_path, Image.fromarray(np.asarray(grey).astype(np.uint16) * 257), "deep.png"),
        saved(tmp_path, grey.rotate(90, expand=True), "turned.png", exif=exif),
        saved(tmp_path, grey.convert("RGB"), "tagged.png", icc_profile=profile),
        saved(tmp_path, grey, "misnamed.JPG", format="PNG"),
    ):
        assert np.array_equal(load(path).pixels, expected), path.name


def test_each_bad_file_is_told_apart(tmp_path):
    whole = io.BytesIO()
    page(400).image().save(whole, "PNG")
    for content, cause in ((b"", "is empty"), (b"<html>", "not an image"), (whole.getvalue()[:2000], "truncated")):
        (tmp_path / "bad.png").write_bytes(content)
        with pytest.raises(TracewindError, match=cause):
            load(tmp_path / "bad.png")
    with pytest.raises(TracewindError, match="does not exist"):
        load(tmp_path / "absent.png")
    with pytest.raises(TracewindError, match="megapixels"):
        load(saved(tmp_path, Image.new("1", (13000, 13000))))
