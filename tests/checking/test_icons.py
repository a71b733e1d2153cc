"""Icons that Chromium drew are recognised in their places, and other pictures are lifted off their ground."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image

from engine.drawing import Drawing
from tracewind.browser.rendering import opened, photograph
from tracewind.browser.site import Site
from tracewind.core.colour import WHITE, Colour
from tracewind.core.icons import icon_licence, named_icon
from tracewind.scene.icons.cut_out import cut_out
from tracewind.scene.icons.match import match_icons
from tracewind.writers.html import print_lines

RIM = 4


def markup(icon):
    return "".join(print_lines([icon.element], ""))


def as_jpeg(pixels):
    Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", quality=85)
    return np.asarray(Image.open(file))


@pytest.fixture
def drawn(browser, tmp_path):
    def draw(svg, size=24, colour="#374151", ground="#ffffff", scale=1):
        style = f"body{{margin:{RIM}px;background:{ground};color:{colour}}}"
        style += f"svg{{display:block;width:{size}px;height:{size}px}}"
        site = Site(tmp_path, {tmp_path / "icon.html": f"<!doctype html><style>{style}</style>{svg}".encode()})
        with opened(browser, tmp_path / "icon.html", size + 2 * RIM, size + 2 * RIM, scale, site=site) as page:
            return photograph(page)

    return draw


@pytest.mark.parametrize(
    ("icon", "size", "colour", "ground", "scale", "saved"),
    [
        (named_icon("lucide", "calendar-check"), 16, "#374151", "#ffffff", 1, np.asarray),
        (named_icon("lucide", "rocket").stroked(1.5), 32, "#e2e8f0", "#0f172a", 2, as_jpeg),
        (named_icon("fontawesome", "truck-fast"), 20, "#ffffff", "#4e73df", 1, as_jpeg),
        (named_icon("bootstrap", "terminal"), 100, "#2563eb", "#f8fafc", 2, np.asarray),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_an_icon_is_found_with_its_place_colour_and_line_width(drawn, icon, size, colour, ground, scale, saved):
    [match] = match_icons([(saved(drawn(markup(icon), size, colour, ground, scale)), None)])
    assert match.icon == icon
    assert match.box.scaled(1 / scale) == pytest.approx((RIM, RIM, RIM + size, RIM + size), abs=0.6)
    assert match.colour.distance(Colour.from_hex(colour)) < 6


def test_what_is_not_clearly_an_icon_of_a_set_is_none(drawn):
    house = markup(named_icon("lucide", "house"))
    others = [
        house.replace("</svg>", '<path d="M6 11l3 3m6-5h3"/></svg>'),
        house.replace("<path", '<path stroke="#ef4444"', 1),
        '<svg viewBox="0 0 24 24"><path d="M2 3l9 4 3-5 8 12-7-2 1 10-6-7-7 5z"/></svg>',
        "<svg></svg>",
    ]
    crops = [(drawn(svg), None) for svg in (house, *others)] + [(np.zeros((0, 4, 3), np.uint8), WHITE)]
    found, *rest = match_icons(crops)
    assert found.icon.shapes == named_icon("lucide", "house").shapes
    assert rest == [None] * 5


def test_of_equal_drawings_the_one_from_the_pages_set_is_taken(drawn):
    icons = [named_icon("tabler", name) for name in ("brand-github", "shopping-cart", "chevron-down")]
    assert [match.icon.set for match in match_icons([(drawn(markup(each)), None) for each in icons])] == ["tabler"] * 3


def test_icons_are_found_by_name_and_have_a_licence():
    assert named_icon("lucide", "search").name == "search"
    assert named_icon("lucide", "searc") is None
    assert "CC BY 4.0" in icon_licence("fontawesome").read_text()


def logo(ground):
    drawing = Drawing(160, 56, ground)
    drawing.box((8, 8, 48, 48), "#fde68a", radius=20)
    drawing.triangle(18, 16, 20)
    drawing.text(56, 36, "Fellpath", 24, "#0f766e", weight=700)
    return np.asarray(drawing.image())


def over(cut, ground):
    alpha = cut[..., 3:] / 255
    return cut[..., :3] * alpha + np.array(Colour.from_hex(ground)) * (1 - alpha)


def test_a_logo_is_the_same_on_its_ground_and_has_no_halo_on_another():
    cut = cut_out(logo("#ffffff"))
    assert np.abs(over(cut, "#ffffff") - logo("#ffffff")).max() <= 6
    assert np.percentile(np.abs(over(cut, "#0f172a") - logo("#0f172a")), 99.5) < 25


def test_jpeg_leaves_no_specks_around_a_logo():
    far = cv2.erode((logo("#ffffff") == 255).all(axis=2).astype(np.uint8), np.ones((5, 5))) > 0
    assert cut_out(as_jpeg(logo("#ffffff")), WHITE)[far, 3].max() < 60


def test_photos_and_shadows_are_not_cut():
    photo, card = Drawing(120, 120), Drawing(120, 120)
    photo.photo((10, 10, 110, 110))
    card.box((30, 30, 90, 90), "#999999")
    shadowed = cv2.GaussianBlur(np.asarray(card.image()), (0, 0), 8)
    shadowed[30:90, 30:90] = (37, 99, 235)
    assert cut_out(np.asarray(card.image())) is not None
    assert cut_out(np.asarray(photo.image())) is None
    assert cut_out(shadowed) is None
