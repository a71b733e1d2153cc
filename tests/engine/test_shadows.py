"""Shadows that belong to no measured surface."""

from dataclasses import replace

import cv2
import numpy as np

from tracewind.core.corrections import NO_CORRECTIONS
from tracewind.core.geometry import Box
from tracewind.core.progress import Progress
from tracewind.scene.see import see

from .drawing import Drawing
from .scenes import detections

COPY = "Routes for every kind of weather"


def shaded(drawing, box, blur, depth):
    """The drawing's design, with a shadow around the box."""
    design = drawing.design()
    caster = np.zeros(design.pixels.shape[:2], np.float32)
    caster[box.window] = 1
    shade = cv2.GaussianBlur(caster, (0, 0), blur) * (1 - caster) * depth
    return replace(design, pixels=(design.pixels * (1 - shade[..., None])).round().astype(np.uint8))


def test_a_sidebars_shadow_is_no_picture():
    drawing, sidebar = Drawing(900, 420, "#f1f5f9"), Box(0, 0, 220, 420)
    drawing.box(sidebar, "#1e293b")
    drawing.box((220, 0, 900, 56), "white")
    drawing.box((236, 90, 600, 250), "white")
    drawing.text(256, 130, COPY)
    scene = see(shaded(drawing, sidebar, 12, 0.6), Progress(), NO_CORRECTIONS)
    assert scene.pictures == ()
    assert Box(236, 90, 600, 250) in [each.box for each in scene.surfaces]


def test_a_detected_card_that_only_a_shadow_outlines_holds_its_photo_and_words():
    drawing, card, photo = Drawing(500, 400), Box(60, 40, 380, 340), Box(60, 40, 380, 220)
    drawing.photo(photo)
    drawing.text(80, 270, COPY)
    design = shaded(drawing, card, 3, 0.3)
    design.pixels[300:, 200:260] = 255  # A gap, so that the outline is not measured.
    scene = see(design, Progress(), NO_CORRECTIONS, detect=lambda: detections(("card", card), ("photo", photo)))
    assert [(each.kind, each.box) for each in scene.pictures] == [("photo", photo)]
    assert [(each.box, bool(each.shadow)) for each in scene.surfaces] == [(card, True)]
