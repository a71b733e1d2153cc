"""Give a field that shows only an underline the surface that other fields have."""

import re
from dataclasses import replace

from tracewind.core.colour import Colour
from tracewind.core.geometry import Sides
from tracewind.core.scene import Scene, Surface, Text

PROMPT = re.compile(
    r"(enter |type |your |first |last |full |user ?|confirm )*"
    r"(name|e-?mail( address)?|password|phone( number)?|message|subject|search( [\w ]{1,24})?)\W*",
    re.IGNORECASE,
)
NARROWEST = 140  # CSS pixels.
THICKEST = 2
INSET = 16  # From the line's start to the words'.
GAP = 1.3  # Em from the baseline down to the line.


def asks_for_input(words: str) -> bool:
    return PROMPT.fullmatch(words) is not None


def with_underlined_fields(scene: Scene) -> Scene:
    prompts = [text for text in scene.texts if text.lettering.face.weight < 600 and asks_for_input(text.words)]
    return replace(scene, surfaces=tuple(_field(each, prompts, scene) or each for each in scene.surfaces))


def _field(rule: Surface, prompts: list[Text], scene: Scene) -> Surface | None:
    if rule.box.height > THICKEST or rule.box.width < NARROWEST:
        return None
    for text in prompts:
        size, baseline = text.lettering.size, text.baselines[0]
        if -2 <= text.left - rule.box.left <= INSET and 0 < rule.box.top - baseline <= GAP * size:
            box = rule.box._replace(top=round(2 * (baseline - text.drop) - rule.box.top))
            if sum(each.box(size).share_in(box) > 0 for each in scene.texts) == 1:
                return Surface(box, _ground(rule, scene), border=Sides(bottom=rule.box.height), border_colour=rule.fill)
    return None


def _ground(rule: Surface, scene: Scene) -> Colour:
    hosts = [each for each in scene.surfaces if each is not rule and each.box.holds(rule.box)]
    return min(hosts, key=lambda each: each.box.area).fill if hosts else scene.ground
