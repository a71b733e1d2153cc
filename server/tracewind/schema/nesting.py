"""Containment gives the tree: each thing goes into the smallest surface or backdrop that holds it."""

from tracewind.core.corrections import Correction, Corrections
from tracewind.core.geometry import Box
from tracewind.core.scene import Scene, Surface, Text
from tracewind.schema.blocks import THICKEST_RULE, Block, bounds

HELD = 0.88  # The share of a thing that must lie inside its parent.
TEXT_HELD = 0.6
ASCENT, DESCENT = 0.7, 0.1  # Em: the core of a line, which even tightly set neighbours leave free.


def nest(scene: Scene, corrections: Corrections) -> Block:
    root = Block(scene.box, surface=Surface(scene.box, scene.ground))
    things = [Block(surface.box, surface=surface) for surface in scene.surfaces]
    things += [Block(picture.outline, picture=picture) for picture in scene.pictures]
    things.sort(key=lambda block: -(block.surface.depth if block.surface else block.box.area))
    hosts = [root]
    for block in [*things, *(Block(core(text), text=text) for text in scene.texts)]:
        least = TEXT_HELD if block.text else HELD
        host = next((host for host in reversed(hosts) if block.box.share_in(host.box) >= least), root)
        if not block.text:
            block.box = block.box.clipped(host.box)
        host.children.append(block)
        is_backdrop = block.picture is not None and block.picture.kind == "backdrop"
        if is_backdrop or (block.surface and min(block.box.width, block.box.height) > THICKEST_RULE):
            hosts.append(block)
    for area in corrections.areas:
        if area.kind in ("grid", "list", "table"):
            _gather(root, area)
    return root


def _gather(host: Block, area: Correction) -> None:
    """Puts what lies in the area into a group, for the planner to arrange as told."""
    held = [child for child in host.children if child.box.share_in(area.box) >= TEXT_HELD]
    if len(held) > 1:
        host.children = [child for child in host.children if child not in held]
        host.children.append(Block(bounds(held), held, told=area.kind))
    elif inner := next((child for child in host.children if area.box.share_in(child.box) >= TEXT_HELD), None):
        _gather(inner, area)


def core(text: Text) -> Box:
    size = text.lettering.size
    return Box(text.left, text.baselines[0] - ASCENT * size, text.right, text.baselines[-1] + DESCENT * size)
