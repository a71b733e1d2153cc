"""Give a scene's pictures their originals."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import cv2
import numpy as np

from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.core.progress import Progress
from tracewind.core.scene import Picture, Scene, Surface, Text
from tracewind.originals.framing import framed
from tracewind.originals.library import Library
from tracewind.originals.looks import strongest
from tracewind.originals.matching import matches
from tracewind.originals.suspects import MOST_WORDS, Suspect, Thing, box_of, suspects, words_in
from tracewind.originals.verifying import Match

OVERHANG = 0.5  # Em. On a busy photo, a line's ends are measured no better.
PAINTED = 24  # Of 255: the least change that painting out a word makes.
PART_OF = 0.7  # The share of a thing that must lie in a match to be a part of it.
WHOLE_DESIGN = 0.9  # Of its area. An image that explains so much is the design itself.
TALLEST_LOGO = 200  # CSS pixels. A taller opaque image of several things is an export of their section.
LARGEST_ICON = 64  # CSS pixels.


def mapped(scene: Scene, design: Design, library: Library, path_of: Callable[[Path], str], progress: Progress) -> Scene:
    """`path_of` gives a file's path as the schema holds it."""
    settled: list[Box] = []
    for suspect in suspects(scene) if len(library) else ():
        progress.check()
        if any(suspect.box.share_in(box) > 1 - PART_OF for box in settled):
            continue
        over = _lying_over(suspect.picture, scene)
        covered = [_covered_by(each) for each in over]
        covered += _painted_out(suspect.picture, design) if over and suspect.picture else []
        for match in matches(design, library, suspect, covered, scene.box):
            parts = _parts_of(match, suspect, over, scene)
            is_export = sum(words_in(each) for each in parts if isinstance(each, Text)) > MOST_WORDS
            is_export |= match.opaque and not suspect.picture and match.box.height > TALLEST_LOGO
            if is_export or (not over and match.box.area > WHOLE_DESIGN * design.box.area):
                continue
            rest = _without(scene, parts)
            picture = _picture(match, suspect, path_of(match.candidate.path), design, rest)
            pictures = sorted([*rest.pictures, picture], key=lambda each: (each.box.top, each.box.left))
            scene = replace(rest, pictures=tuple(pictures), surfaces=rest.surfaces + _ring(match, picture))
            settled += [] if over else [match.box]
            break
    return scene


def _things(scene: Scene) -> list[Thing]:
    return [*scene.pictures, *scene.surfaces, *scene.texts]


def _lying_over(picture: Picture | None, scene: Scene) -> list[Thing]:
    """The live content on a backdrop, and what overlaps a photo."""
    if not picture or picture.kind not in ("backdrop", "photo"):
        return []
    touching = (each for each in _things(scene) if each is not picture and box_of(each).share_in(picture.box.grown(-2)))
    return [each for each in touching if picture.box.share_in(box_of(each)) < PART_OF]


def _covered_by(thing: Thing) -> Box:
    if isinstance(thing, Text):
        return box_of(thing).grown(OVERHANG * thing.lettering.size, 0)
    return thing.box.grown(thing.shadow if isinstance(thing, Surface) else 0)


def _painted_out(picture: Picture, design: Design) -> list[Box]:
    """Live words may be wider in the design than in the font that stands in for theirs."""
    shown = design.pixels[picture.box.scaled(design.scale).window]
    if shown.shape != picture.pixels.shape:
        return []
    changed = strongest(cv2.absdiff(shown, picture.pixels).astype(np.float32)) > PAINTED
    parts = cv2.connectedComponentsWithStats(changed.astype(np.uint8))[2][1:, :4].tolist()
    boxes = (Box(left, top, left + width, top + height) for left, top, width, height in parts)
    return [box.scaled(1 / design.scale).moved(picture.box.left, picture.box.top) for box in boxes]


def _parts_of(match: Match, suspect: Suspect, over: Sequence[Thing], scene: Scene) -> list[Thing]:
    """What the file takes the place of."""
    inside = (
        each
        for each in _things(scene)
        if each is suspect.picture or box_of(each).share_in(match.box.grown(2)) > PART_OF
    )
    return [each for each in inside if each not in over and not (suspect.picture and _frames(each, suspect.box))]


def _frames(thing: Thing, box: Box) -> bool:
    """The surface that a picture fills may give it a border or a shadow."""
    return isinstance(thing, Surface) and thing.box.holds(box, 1) and bool(any(thing.border) or thing.shadow)


def _without(scene: Scene, parts: Sequence[Thing]) -> Scene:
    return replace(
        scene,
        texts=tuple(each for each in scene.texts if each not in parts),
        surfaces=tuple(each for each in scene.surfaces if each not in parts),
        pictures=tuple(each for each in scene.pictures if each not in parts),
    )


def _picture(match: Match, suspect: Suspect, path: str, design: Design, rest: Scene) -> Picture:
    old = suspect.picture
    box = (match.place if not match.opaque and _has_room(match, old, rest) else match.box).rounded()
    if old and match.opaque and old.box.holds(box, 1) and box.holds(old.box, 1):
        box = old.box  # It agrees with its neighbours.
    original = framed(path, match.place, box, opaque=match.opaque)
    pixels = old.pixels if old and old.box == box else design.pixels[box.scaled(design.scale).window]
    if not old:
        kind: Literal["icon", "graphic"] = "icon" if max(box.width, box.height) <= LARGEST_ICON else "graphic"
        return Picture(box, pixels, kind, match.radius, original=original)
    badge = old.badge if old.badge and old.badge.box.holds(box.grown(1)) else None
    radius = old.radius if match.opaque and abs(old.radius - match.radius) <= 2 else match.radius
    return replace(
        old, box=box, pixels=pixels, radius=radius, badge=badge, symbol=None, unread=False, original=original
    )


def _ring(match: Match, picture: Picture) -> tuple[Surface, ...]:
    """The crop would have held it."""
    if not match.ring or not (width := match.ring.width):
        return ()
    return (Surface(picture.box.grown(width), match.ring.colour, radius=picture.radius and picture.radius + width),)


def _has_room(match: Match, old: Picture | None, rest: Scene) -> bool:
    """For the image's blank margin: it would cross no edge, and overlap nothing that its ink does not."""
    place = match.place.grown(-0.5)
    others = [*map(box_of, _things(rest)), rest.box, *([old.badge.box] if old and old.badge else [])]
    return all(each.holds(place) if each.holds(match.box, 1) else not place.share_in(each) for each in others)
