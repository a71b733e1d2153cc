import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tracewind.core.errors import TracewindError
from tracewind.design.formats import DESIGN_ENDINGS
from tracewind.design.load import load

from .exports import BRAND, in_display_p3, page, saved

ROOT = Path(__file__).parents[2]
CLEAN = page().convert("RGB")


def error_of(pixels, image=CLEAN):
    return np.abs(pixels.astype(int) - np.asarray(image.convert("RGB")))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.webp", {"lossless": True}),
        ("a.bmp", {}),
        ("a.TIFF", {"compression": "tiff_lzw"}),
        ("a.jpg", {"format": "PNG"}),
        ("a.svg", {"format": "PNG"}),
        ("no ending", {"format": "PNG"}),
    ],
)
def test_a_lossless_form_gives_the_same_pixels(tmp_path, name, options):
    design = load(saved(tmp_path, CLEAN, name, **options))
    assert (error_of(design.pixels).max(), design.scale, design.is_jpeg) == (0, 1, False)


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.jpeg", "RGB", {"progressive": True, "quality": 85}),
        ("a.JPG", "CMYK", {"quality": 85}),
        ("a.png", "RGB", {"format": "JPEG"}),
        ("a.webp", "RGB", {}),
        ("a.avif", "RGB", {"speed": 10}),
        ("a.gif", "RGB", {"save_all": True, "append_images": [Image.new("RGB", CLEAN.size)]}),
    ],
)
def test_a_lossy_form_gives_nearly_the_same_pixels(tmp_path, name, mode, options):
    design = load(saved(tmp_path, CLEAN.convert(mode), name, **options))
    assert error_of(design.pixels).mean() < 1.5
    assert error_of(design.pixels)[270, 130].max() <= 3
    assert design.scale == 1


def test_a_mac_screenshot_has_its_colours_and_its_scale(tmp_path):
    wide, profile = in_display_p3(page(2))
    assert np.abs(np.subtract(wide.getpixel((260, 540)), BRAND)).max() > 15
    design = load(
        saved(tmp_path, wide, "Screenshot 2026-01-05 at 9.41.00\u202fAM.png", icc_profile=profile, dpi=(144, 144))
    )
    assert error_of(design.pixels, page(2)).max() <= 3
    assert design.scale == 2


def test_a_transparent_ground_is_white_under_dark_text(tmp_path):
    assert error_of(load(saved(tmp_path, page(ground=None))).pixels).max() <= 1


def test_a_transparent_ground_is_dark_under_light_text_beside_a_coloured_button(tmp_path):
    assert load(saved(tmp_path, page(ground=None, ink="#e5e7eb"))).pixels[5, 5].max() < 40


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_a_transparent_colour_of_a_palette_is_not_shown(tmp_path, name):
    image = Image.new("P", (60, 40))
    image.putpalette([0, 0, 0, *BRAND])
    image.paste(1, (10, 10, 30, 30))
    pixels = load(saved(tmp_path, image, name, transparency=0)).pixels
    assert (tuple(pixels[0, 0]), tuple(pixels[20, 20])) == ((255, 255, 255), BRAND)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.fig", b"fig-kiwi\0\0", "In Figma"),
        ("a.SKETCH", b"PK\3\4", "In Sketch"),
        ("a.psd", b"8BPS\0\1", "In Photoshop"),
        ("a.png", b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "git lfs pull"),
        ("a.fig", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("a.svg", b"<html><svg></svg></html>", "Export the design as PNG"),
        ("a.pdf", b"%PDF-1.7\n1 0 obj", "damaged"),
    ],
)
def test_a_file_that_is_no_picture_gets_its_own_advice(tmp_path, name, content, advice):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(TracewindError, match=advice):
        load(tmp_path / name)


def test_the_extension_offers_the_files_that_the_server_reads():
    source = (ROOT / "extension/src/designs/images.ts").read_text()
    lists = re.findall(r"_EXTENSIONS = (\[.*\])", source)
    offered = {f".{name}" for each in lists for name in json.loads(each.replace("...IMAGE_EXTENSIONS,", ""))}
    assert offered == set(DESIGN_ENDINGS)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory in Linux's unit")
def test_what_is_beyond_the_limits_is_refused_without_the_memory(tmp_path):
    saved(tmp_path, Image.new("1", (12500, 12500)), "large.png")
    saved(tmp_path, Image.new("1", (70000, 10)), "long.png")
    saved(tmp_path, Image.new("1", (9000, 9000)), "wide.png")
    saved(tmp_path, Image.new("RGB", (200, 200)), "poster.pdf", resolution=1)
    (tmp_path / "vast.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1e9 1e999"/>')
    with (tmp_path / "heavy.png").open("wb") as file:
        file.truncate(2**30)
    script = (
        "import pathlib, re, sys\n"
        "from tracewind.design.load import TracewindError, load\n"
        "def peak(): return int(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1]) // 1024\n"
        "before = peak()\n"
        "for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):\n"
        "    try: load(path, 1)\n"
        "    except TracewindError as error: print(error)\n"
        "print(peak() - before)"
    )
    run = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True)
    *messages, megabytes = run.stdout.splitlines()
    limits = ["1000 megabytes", "150 megapixels", "65,000 pixels", "150 megapixels", "150 megapixels", "60 megapixels"]
    assert all(limit in message for limit, message in zip(limits, messages, strict=True))
    assert int(megabytes) < 50
