from playwright.sync_api import expect

from .preview import box_of, expect_loaded

FIRST_CARD = (80, 821)  # Its corner in the example design.


def test_the_preview_outlines_what_the_detectors_find(preview):
    preview.choose("Detected")
    expect_loaded(preview.design)
    cards = preview.panel.locator(".detection[title^=card]")
    expect(cards.first).to_be_visible()
    design = box_of(preview.design)
    scale = design["width"] / preview.design.evaluate("image => image.naturalWidth")
    corners = [((box["x"] - design["x"]) / scale, (box["y"] - design["y"]) / scale) for box in map(box_of, cards.all())]
    assert any(abs(x - FIRST_CARD[0]) < 8 and abs(y - FIRST_CARD[1]) < 8 for x, y in corners)

    preview.choose("Overlay")
    expect(cards.first).to_be_hidden()
