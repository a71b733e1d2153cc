"""Drop the blobs and shapes that compression and shadows leave, before they are taken for content."""

import cv2
import numpy as np

from tracewind.core.geometry import Box
from tracewind.core.scene import Surface
from tracewind.scene.shapes.parts import LARGEST_ICON, Parts
from tracewind.scene.shapes.residue import SHADOW_REACH
from tracewind.scene.shapes.surfaces import colour_behind
from tracewind.scene.text.faces import letters

GHOST = 0.45  # Of a line's size: a blob no further than this outside the line is a remnant of it.
FAINT = 20  # Of 255.
HALO = 20  # CSS pixels around a button or a card: a blob that fills no more than this is its glow.
TALL_STRIP = 500  # CSS pixels.
RIPPLE = 5  # CSS pixels.
BLEED = 0.35  # Of how far a photo usually is from its ground.
BLEED_REACH = 16  # CSS pixels.
SPARSE = 0.35  # The density of a blob that may be a web.
CLEAR = 0.8  # Likeness.
LABEL = 10  # Letters. A chart's own labels are no longer than this.


def drop_artefacts(parts: Parts) -> None:
    _drop_ghosts(parts)
    _drop_shading(parts)
    _drop_fringes(parts)
    _drop_shadows(parts)
    _break_up_webs(parts)


def _drop_ghosts(parts: Parts) -> None:
    """Compression, a strike-through or a text shadow leaves marks where a line was painted out."""
    zones = [line.ink.grown(2, GHOST * line.lettering.size) for line in parts.lines]
    parts.boxes = [box for box in parts.boxes if not any(zone.holds(box) for zone in zones)]
    parts.rules = [rule for rule in parts.rules if not any(line.ink.holds(rule.box, 3) for line in parts.lines)]


def _drop_shading(parts: Parts) -> None:
    """An even stretch of a shadow, or a ripple beside an edge, looks like a faint empty shape."""

    def is_faint(shape: Surface) -> bool:
        return shape.fill.step(colour_behind(shape.box, parts.surfaces, parts.residue.ground)) <= FAINT

    shadows = [each.box for each in parts.surfaces if each.shadow and each.crisp]

    def is_shade(shape: Surface) -> bool:
        beside = any(shape.box.share_in(box.grown(SHADOW_REACH)) > 0.5 > shape.box.share_in(box) for box in shadows)
        return beside and is_faint(shape)

    parts.surfaces = [
        each
        for each in parts.surfaces
        if each.crisp or not is_shade(each) or parts.words_in(each.box) or any(map(each.box.holds, parts.boxes))
    ]
    worded = [each.box for each in parts.surfaces if each.crisp and parts.words_in(each.box)]
    parts.boxes = [
        box for box in parts.boxes if not any(each.holds(box, HALO) and box.holds(each, 2) for each in worded)
    ]
    for button in (box for box in worded if box.height <= LARGEST_ICON):  # Compression streaks its long edges.
        parts.boxes = [box for box in parts.boxes if not _streaks(box, button)]
        parts.rules = [
            rule for rule in parts.rules if not (_streaks(rule.box, button) and button.width < 4 * LARGEST_ICON)
        ]
    rims = [each.box for each in parts.surfaces]
    parts.rules = [
        rule
        for rule in parts.rules
        if not (is_faint(rule) and any(rim.holds(rule.box, RIPPLE) and not rim.holds(rule.box) for rim in rims))
    ]


def _drop_fringes(parts: Parts) -> None:
    """The last rows of a bar's shadow lie as a faint line under its edge."""
    edges = [each.box._replace(bottom=each.box.top) for each in parts.surfaces] + [each.box for each in parts.rules]
    parts.rules = [
        rule
        for rule in parts.rules
        if rule.fill.step(colour_behind(rule.box, parts.surfaces, parts.residue.ground)) > FAINT / 2
        or not any(
            0 <= rule.box.top - edge.bottom <= RIPPLE / 2
            and edge.overlap_x(rule.box) > 0.9 * rule.box.width > 4 * LARGEST_ICON
            for edge in edges
        )
    ]


def _drop_shadows(parts: Parts) -> None:
    """A long, faint and smooth strip along the edge of a surface."""
    residue = parts.residue

    def is_shadow(box: Box) -> bool:
        short, long = sorted((box.width, box.height))
        if short > SHADOW_REACH or long < 4 * LARGEST_ICON:
            return False
        edges = (edge for each in parts.surfaces if each.box.overlap_y(box) > long / 2 for edge in each.box[::2])
        is_rough = residue.lossy or (short <= HALO and long > TALL_STRIP)
        if is_rough and box.height == long and any(box.left - 1 <= edge <= box.right + 1 for edge in edges):
            return True  # What is left of a sidebar's shadow is as rough as the edge that casts it.
        inside = box.grown(-2)
        is_soft = (
            residue.away[box.window].max() <= 2 * FAINT and residue.change[inside.window].max(initial=0) <= FAINT / 2
        )
        return bool(is_soft) and any(
            box.grown(RIPPLE).share_in(each.box) > 0 and not each.box.grown(-RIPPLE).holds(box)
            for each in parts.surfaces
        )

    parts.boxes = [box for box in parts.boxes if not is_shadow(box)]


def _streaks(box: Box, button: Box) -> bool:
    return button.holds(box, RIPPLE) and box.width > max(button.width / 2, 1.5 * button.height)


def _break_up_webs(parts: Parts) -> None:
    """A shadow or an outline can tie distant things into one blob, whose box would swallow the text between them."""
    for box in list(parts.boxes):
        plain = [line for line in parts.words_in(box) if not line.words[0].on_picture and line.likeness > CLEAR]
        if sum(letters(line.text) for line in plain if len(line.text) > LABEL) < 2 * LABEL:
            continue
        if parts.residue.density(box) < SPARSE:
            knots = [knot for knot in parts.residue.knots(box) if not any(line.ink.share_in(knot) for line in plain)]
            parts.boxes = [each for each in parts.boxes if each != box] + knots


def trim_ripples(parts: Parts) -> None:
    """A strong colour bleeds over a photo's edge, for up to two blocks of the compression."""
    for index, box in enumerate(parts.boxes):
        if parts.residue.lossy and parts.is_photo(box):
            away = parts.residue.away[box.window]
            strong = away > max(BLEED * float(np.median(away[::4, ::4])), FAINT)
            left, top, width, height = cv2.boundingRect(
                cv2.morphologyEx(strong.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
            )
            own = Box(left, top, left + width, top + height).moved(box.left, box.top)
            parts.boxes[index] = Box(
                *(new if abs(new - old) <= BLEED_REACH else old for new, old in zip(own, box, strict=True))
            )
