"""Lift a dialog off the page that it covers."""

from dataclasses import replace

from tracewind.core.geometry import Box
from tracewind.core.scene import Scene, Surface
from tracewind.schema.nesting import core

SIZES = ((240, 120), (0.7, 0.9))  # The least in CSS pixels, and the most as shares of the page.
TALLEST_SCREEN = 1400  # CSS pixels. A dialog is seen in a window, not on a whole page.
OFF_CENTRE = 0.02  # Of the page's width.
OFF_MIDDLE = 0.2  # Of its height.
LEAST_SHADOW = 6
DIMMED = 20  # Lightness by which all that a scrim covers is darker than the dialog.
LEAST_DIMMED = 5  # Texts.
CUT = 8  # CSS pixels from its side to the end of a line that runs on under it.


def lift_dialog(scene: Scene) -> tuple[Scene, Scene | None]:
    """The page under the dialog, and the dialog."""
    dialog = next((each for each in scene.surfaces if _is_dialog(each, scene)), None)
    if dialog is None:
        return scene, None
    box = dialog.box
    own = replace(
        scene,
        box=box,
        texts=tuple(each for each in scene.texts if box.holds(core(each), 2)),
        surfaces=tuple(each for each in scene.surfaces if box.holds(each.box, 2)),
        pictures=tuple(each for each in scene.pictures if box.holds(each.box, 2)),
    )
    rest = replace(
        scene,
        texts=tuple(each for each in scene.texts if each not in own.texts),
        surfaces=tuple(each for each in scene.surfaces if each not in own.surfaces),
        pictures=tuple(each for each in scene.pictures if each not in own.pictures),
    )
    return rest, own


def _is_dialog(card: Surface, scene: Scene) -> bool:
    box, page = card.box, scene.box
    (narrowest, lowest), (widest, tallest) = SIZES
    if not (
        page.height <= TALLEST_SCREEN
        and narrowest <= box.width <= (widest if page.width > page.height else tallest) * page.width
        and lowest <= box.height <= tallest * page.height
        and abs(box.centre_x - page.centre_x) <= OFF_CENTRE * page.width
        and sum(box.holds(core(text)) for text in scene.texts) >= 2
    ):
        return False
    in_middle = abs(box.centre_y - page.centre_y) <= OFF_MIDDLE * page.height
    return _dims(card, scene) or (in_middle and card.shadow >= LEAST_SHADOW and _covers(box, scene))


def _dims(card: Surface, scene: Scene) -> bool:
    texts = [text.colour for text in scene.texts if not core(text).share_in(card.box)]
    fills = [each.fill for each in scene.surfaces if not card.box.holds(each.box, 2)]
    return (
        len(texts) >= LEAST_DIMMED
        and max(each.lightness for each in (scene.ground, *texts, *fills)) < card.fill.lightness - DIMMED
    )


def _covers(box: Box, scene: Scene) -> bool:
    """Bands and backdrops do not count, since cards are laid over those on purpose."""
    boxes = [each.box for each in scene.surfaces] + [each.box for each in scene.pictures]
    shapes = [each for each in boxes if each.width < 0.9 * scene.box.width]
    hidden = sum(0.03 < each.share_in(box) < 0.9 and not each.holds(box, 2) for each in shapes)
    lines = [core(text) for text in scene.texts if not box.holds(core(text), 2)]
    return hidden + sum(each.overlap_y(box) > 0 and each.overlap_x(box) > -CUT for each in lines) >= 2
