"""Which files are searched, and what a match says. The scenes are built by hand."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from originals.conftest import LOGO, photo
from originals.gallery import rasterised
from tools import running_browser
from tracewind.browser.rendering import opened, photograph
from tracewind.browser.site import Site
from tracewind.core.colour import WHITE, Colour
from tracewind.core.corrections import NO_CORRECTIONS
from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.core.progress import Progress
from tracewind.core.scene import Picture, Scene
from tracewind.core.schema import Original
from tracewind.deliver import listing
from tracewind.deliver.destination import Destination
from tracewind.deliver.workspace import Workspace
from tracewind.originals import index
from tracewind.originals.decoding import decode
from tracewind.pipeline.originals import Originals
from tracewind.schema.plan import plan_page
from tracewind.writers.html import lines_of, print_parts
from tracewind.writers.stylesheet import style_files
from tracewind.writers.write import write

PLACE = Box(100, 80, 340, 240)


def page_with(picture):
    image = Image.new("RGB", (480, 320), "white")
    image.paste(picture, PLACE[:2], picture if picture.mode == "RGBA" else None)
    ImageDraw.Draw(image).rectangle((20, 20, 460, 40), "#111827")
    return image


def seen(root, image, box=PLACE, kind="photo"):
    design = Design("home", np.asarray(image), 1, "0" * 64)
    scene = Scene(design.box, WHITE, (), (), (Picture(box, design.pixels[box.window], kind),))
    return Originals(Destination.of(root / "home.html"), Workspace(root)).mapped(scene, design, Progress())


def original(root, image, *arguments):
    return seen(root, image, *arguments).pictures[0].original


def put(root, *names, text=""):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def listed(root, page="home.html"):
    return [
        path.relative_to(root).as_posix() for path in listing.project_files(root / page, Workspace(root), (".png",))
    ]


@pytest.fixture
def cup(tmp_path):
    photo("coffee.png").save(tmp_path / "cup.png", compress_level=1)
    return photo("coffee.png").resize((240, 160), Image.Resampling.LANCZOS)


def test_a_closer_crop_is_a_position_and_a_zoom(tmp_path, cup):
    found = original(tmp_path, page_with(photo("coffee.png").crop((60, 200, 360, 400)).resize((240, 160))))
    assert found == Original(path="../cup.png", fit="cover", position=(20, 100), zoom=200)


def test_a_ring_around_a_round_photo_becomes_a_surface(tmp_path, cup):
    picture, disc = Image.new("RGBA", (160, 160)), Image.new("L", (148, 148))
    ImageDraw.Draw(picture).ellipse((0, 0, 159, 159), "#2563eb")
    ImageDraw.Draw(disc).ellipse((0, 0, 147, 147), 255)
    picture.paste(ImageOps.fit(photo("coffee.png"), disc.size), (6, 6), disc)
    scene = seen(tmp_path, page_with(picture), Box(100, 80, 260, 240))
    (ring,), (inner,) = scene.surfaces, scene.pictures
    assert (inner.box, inner.original.fit, inner.radius > 70) == (Box(106, 86, 254, 234), "cover", True)
    assert (ring.box, ring.fill) == (Box(100, 80, 260, 240), Colour.from_hex("#2563eb"))


def test_a_thumbnail_or_a_tighter_crop_is_no_original(tmp_path):
    whole = photo("astronaut.png").crop((0, 0, 480, 320))
    whole.resize((60, 40)).save(tmp_path / "thumbnail.png")
    whole.crop((14, 10, 466, 310)).save(tmp_path / "tighter.png")
    assert original(tmp_path, page_with(whole.reduce(2))) is None


def test_a_vector_goes_before_a_bitmap_of_it_and_a_source_before_its_built_copy(tmp_path):
    put(tmp_path, "dist/logo.svg", "src/art/logo.svg", text=LOGO)
    rasterised(LOGO, 480).save(tmp_path / "logo.png")
    assert (
        original(tmp_path, page_with(rasterised(LOGO, 48)), Box(104, 84, 144, 124), "icon").path
        == "../src/art/logo.svg"
    )


def test_exports_of_a_design_and_our_own_crops_are_no_originals(tmp_path):
    design = page_with(picture := photo("chelsea.png").resize((240, 160)))
    design.resize((960, 640)).save(tmp_path / "home@2x.png")
    design.crop((60, 10, 380, 280)).save(tmp_path / "section.png")
    ImageOps.expand(picture, 30, "#111827").crop((0, 0, 300, 215)).save(tmp_path / "dark.png")
    (tmp_path / "about.assets").mkdir()
    picture.save(tmp_path / "about.assets/photo.webp", lossless=True)
    picture.save(tmp_path / "copied.webp", quality=95)
    digest = index.indexed(tmp_path, [str(tmp_path / "copied.webp")], Progress())[0].sha256
    put(tmp_path, "about.tracewind.json", text=f'{{"files": {{"photo.webp": "{digest}"}}}}')
    assert original(tmp_path, design) is None
    (tmp_path / "about.tracewind.json").unlink()
    assert original(tmp_path, design).path == "../copied.webp"


def test_damaged_and_odd_files_do_no_harm(tmp_path, cup):
    data = (tmp_path / "cup.png").read_bytes()
    (tmp_path / "cut.png").write_bytes(data[:5000])
    put(tmp_path, "empty.jpg", "text.webp", "folder.png/inside.txt")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    start = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"'
    svgs = [
        f'<!DOCTYPE svg [<!ENTITY e0 "ha">{laughs}]>{start}><desc>&e9;</desc></svg>',
        f'{start} width="1e9" height="0"/>',
        f'{start} width="90000000" height="1"><rect width="9" height="9"/></svg>',
        f"{start}>{'<g>' * 5000}{'</g>' * 5000}</svg>",
        f'{start}><g id="a"><use href="#a"/></g></svg>',
        '<?xml version="1.0" encoding="none"?><svg',
    ]
    for number, text in enumerate(svgs):
        put(tmp_path, f"{number}.svg", text=text)
    assert original(tmp_path, page_with(cup)) == Original(path="../cup.png")


def test_an_svg_draws_no_file_that_it_names(tmp_path, cup):
    start = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" viewBox="0 0 60 40">'
    for attribute in ("href", "x:href"):
        put(
            tmp_path, "a.svg", text=f'{start}<image {attribute}="{tmp_path / "cup.png"}" width="60" height="40"/></svg>'
        )
        assert not decode(tmp_path / "a.svg", 60).pixels.any()


def test_only_changed_files_are_read_again_and_a_damaged_cache_is_replaced(tmp_path, cup, monkeypatch):
    monkeypatch.setenv("TRACEWIND_CACHE", str(cache := tmp_path / ".cache"))
    read = []
    monkeypatch.setattr(index, "decode", lambda path, side: read.append(path.name) or decode(path, side))
    for _ in range(2):
        assert original(tmp_path, page_with(cup))
    assert read == ["cup.png"]
    next(cache.rglob("*.sqlite")).write_bytes(b"no database" * 100)
    assert original(tmp_path, page_with(cup))
    assert original(tmp_path, page_with(cup))
    photo("chelsea.png").save(tmp_path / "cup.png")
    assert original(tmp_path, page_with(cup)) is None


def test_the_listing_follows_git(tmp_path):
    put(tmp_path, "a.png", "out/b.png", "art/raw.png", "art/kept.png", "node_modules/c.png", ".next/d.png", "e.png")
    put(tmp_path, ".gitignore", text="/out/\n!\nart/*.png\n")
    put(tmp_path, "art/.gitignore", text="!kept.png")
    put(tmp_path, ".git/info/exclude", text="e.png")
    assert listed(tmp_path) == ["a.png", "art/kept.png"]
    assert listed(tmp_path / "art") == ["kept.png"]


def test_no_link_is_followed(tmp_path):
    put(tmp_path, "outside/a.png", "site/package.json")
    (tmp_path / "site/folder").symlink_to(tmp_path / "outside")
    (tmp_path / "site/b.png").symlink_to(tmp_path / "outside/a.png")
    os.mkfifo(tmp_path / "site/pipe.png")
    assert listed(tmp_path / "site") == []


def test_a_personal_folder_or_a_heap_is_not_searched(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    put(tmp_path, ".git/HEAD", "a.png", "Downloads/b.png", "Downloads/images/c.png", "Downloads/shop/d.png")
    assert listed(tmp_path) == listed(tmp_path, "Downloads/home.html") == []
    assert listed(tmp_path, "Downloads/shop/home.html") == ["Downloads/shop/d.png"]
    put(tmp_path, "heap/images/e.png", *(f"heap/{number}.png" for number in range(listing.MOST_LOOSE_ENTRIES)))
    assert listed(tmp_path, "heap/home.html") == ["heap/images/e.png"]
    put(tmp_path, "heap/package.json")
    assert len(listed(tmp_path, "heap/home.html")) == listing.MOST_LOOSE_ENTRIES + 1


def test_an_enlarged_photo_and_a_logo_without_room_for_its_margin_render_as_designed(tmp_path, cup):
    put(tmp_path, "logo.svg", text=(padded := LOGO.replace("0 0 48 48", "-30 -10 96 96")))
    image = Image.new("RGB", (480, 320), "white")
    image.paste(logo := rasterised(padded, 96), (34, 70), logo)
    image.paste(photo("coffee.png").crop((60, 200, 360, 400)).resize((240, 160)), (120, 80))
    design, boxes = Design("home", np.asarray(image), 1, "0" * 64), (Box(68, 84, 108, 124), Box(120, 80, 360, 240))
    pictures = tuple(Picture(box, design.pixels[box.window], "graphic") for box in boxes)
    originals = Originals(Destination.of(tmp_path / "home.html"), Workspace(tmp_path))
    scene = originals.mapped(Scene(design.box, WHITE, (), (), pictures), design, Progress())
    assert [each.original.zoom > 100 for each in scene.pictures] == [True, True]
    page = write(plan_page(scene, design, NO_CORRECTIONS).schema, {})
    files = {tmp_path / "home.assets" / name: data for name, data in style_files(page, "home.html").items()}
    files[tmp_path / "home.html"] = "\n".join(lines_of(print_parts(page, "home.assets"))).encode()
    with (
        running_browser() as browser,
        opened(browser, tmp_path / "home.html", 480, 320, site=Site(tmp_path, files)) as tab,
    ):
        rendered = photograph(tab)
    for box in boxes:
        assert np.abs(rendered[box.window].astype(int) - design.pixels[box.window]).mean() < 6
