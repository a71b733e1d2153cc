"""Give a detected card its surface, where it has its ground's colour and only a shadow shows its outline."""

from tracewind.core.colour import Colour
from tracewind.core.geometry import Box, hull
from tracewind.core.scene import Surface
from tracewind.scene.shapes.detected import AGREED, INSIDE, PHOTO
from tracewind.scene.shapes.parts import LARGEST_ICON, Parts
from tracewind.scene.shapes.surfaces import lowest_first

CARD = 0.7  # The least score that is believed.
RIM = 8  # CSS pixels on either side of its edge, in which its shadow lies.
SHADOW = 5
LEAST_SIDES = 2


def outline_cards(parts: Parts) -> None:
    for seen in parts.detected.boxes("card", least=CARD):
        card = seen.rounded().clipped(parts.page)
        words = [line.words[0] for line in parts.words_in(card)]
        plain = [word for word in words if not word.on_picture]
        if 2 * len(plain) <= len(words) or any(each.box.iou(card) > AGREED for each in parts.surfaces):
            continue
        rings = [box for box in parts.boxes if box.iou(card) > INSIDE and not parts.is_photo(box)]
        sides = [rule for rule in parts.rules if _is_on_rim(rule.box, card)]
        if not rings and len(sides) < LEAST_SIDES:
            continue
        photos = [
            box.rounded().clipped(card)
            for box in parts.detected.boxes("photo", least=PHOTO)
            if box.share_in(card) > INSIDE and not parts.words_in(box)
        ]
        drawn = hull([*rings, *photos, *(rule.box for rule in sides), *(word.box for word in plain)])
        card = card.clipped(drawn.rounded()) if drawn.iou(card) > INSIDE else card
        knots = [knot for ring in rings for knot in parts.residue.knots(ring.clipped(card.grown(-RIM / 2)))]
        inside = [knot for knot in knots if not any(knot.share_in(photo) > INSIDE for photo in photos)]
        replaced = [
            box for box in parts.boxes if _is_on_rim(box, card) or any(box.iou(each) > AGREED for each in photos)
        ]
        parts.boxes = [box for box in parts.boxes if box not in rings + replaced] + photos + inside
        parts.rules = [rule for rule in parts.rules if rule not in sides]
        surface = Surface(card, Colour.of(plain[-1].ground), shadow=SHADOW)
        parts.surfaces = lowest_first([*parts.surfaces, surface])


def _is_on_rim(box: Box, card: Box) -> bool:
    is_long = max(box.width, box.height) > LARGEST_ICON
    return is_long and card.holds(box, RIM) and not box.share_in(card.grown(-RIM))
