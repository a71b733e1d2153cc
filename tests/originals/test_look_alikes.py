"""Fifty originals on one rendered page, among two hundred look-alikes."""

import json
import random

import pytest
from PIL import Image

from originals import gallery
from originals.conftest import photo
from tools import running_browser
from tracewind.browser.rendering import opened, photograph
from tracewind.core.bundled import bundled_file
from tracewind.core.corrections import Corrections
from tracewind.core.icons import CATALOGUE, named_icon
from tracewind.core.progress import Progress
from tracewind.deliver.destination import Destination
from tracewind.deliver.workspace import Workspace
from tracewind.design.load import load
from tracewind.pipeline.originals import Originals
from tracewind.pipeline.seeing import look
from tracewind.writers.html import print_lines

PHOTOS = {
    "coffee.png": "photo", "chelsea.png": "photo", "motorcycle_left.png": "photo", "astronaut.png": "avatar",
    "ihc.png": "avatar", "rocket.jpg": "backdrop",
}  # fmt: skip


def drawings(icon_set):
    """In the order of their names, each once."""
    rows = (json.loads(line) for line in bundled_file(CATALOGUE).read_text().splitlines() if f'["{icon_set}",' in line)
    return sorted({str(row[-1]): row[1] for row in rows}.values())


def svg(icon_set, name, attributes='xmlns="http://www.w3.org/2000/svg"'):
    return "".join(print_lines([named_icon(icon_set, name).element], "")).replace("<svg", f"<svg {attributes}")


def emblem(name, chance):
    """A white drawing on a disc, and a bar in a second colour."""
    disc, bar = chance.sample(gallery.INKS[1:5], 2)
    drawing = svg("bootstrap", name, 'x="12" y="12" width="24" height="24"').replace("currentColor", "#fff")
    shapes = f'<circle cx="24" cy="24" r="22" fill="{disc}"/><path d="M48 40 56 4h8l-8 36z" fill="{bar}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 48">{shapes}{drawing}</svg>'


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    """The originals' paths, and a function that says which files the page's pictures are mapped to."""
    root, chance = tmp_path_factory.mktemp("gallery"), random.Random(0)
    (root / "package.json").write_text("{}")
    lines, marks = drawings("lucide"), [emblem(name, chance) for name in chance.sample(drawings("bootstrap"), 19)]
    runs = ([svg("lucide", name) for name in lines[at : at + 4]] for at in chance.sample(range(0, 1200, 4), 25))
    items = [gallery.icon(run.pop(1), run, chance) for run in runs]
    items += [gallery.logo(mark, chance) for mark in marks[:15]] + [gallery.cutout(mark, chance) for mark in marks[15:]]
    items += [gallery.photo(photo(name), kind, chance) for name, kind in PHOTOS.items()]
    paths, decoys = gallery.stock(items, root / "images")
    assert (len(paths), len(decoys)) == (50, 200)
    (root / "source.html").write_text(gallery.page(paths, root))
    with running_browser() as browser, opened(browser, root / "source.html", 1200, 800) as tab:
        Image.fromarray(photograph(tab)).save(root / "design.png")
    design, originals = load(root / "design.png", 1), Originals(Destination.of(root / "page.html"), Workspace(root))
    scene = look(design, Progress(), Corrections(detectors=False))

    def mapped():
        pictures = originals.mapped(scene, design, Progress()).pictures
        return {each.original.path.rpartition("/")[2] for each in pictures if each.original}

    return list(paths.values()), mapped


def test_nine_in_ten_originals_are_mapped_and_no_look_alike_is_even_without_them(shown):
    paths, mapped = shown
    found = mapped()
    assert found <= {path.name for path in paths}
    assert len(found) >= 45
    for path in paths:
        path.unlink()
    assert mapped() == set()
