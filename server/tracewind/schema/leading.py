"""Give each text a line height, and with it the box that a browser will give it."""

from collections import Counter
from itertools import pairwise

from tracewind.core import steps
from tracewind.core.geometry import Box
from tracewind.core.scene import Lettering, Text
from tracewind.schema.blocks import Block

DRIFT = 2.5  # CSS pixels that a paragraph's last line may be off, for the sake of a stock line height.
CLOSE_LINES = 1.6  # Em.
SMALL_TEXT = 22  # Below this size, an unknown line height is taken to be normal; above it, tight.


def set_line_heights(root: Block) -> None:
    wrapped = sorted((text for text in root.texts if text.pitch), key=lambda text: -len(text.baselines))
    known: dict[float, list[float]] = {}
    chosen = {id(text): _paragraph_height(text, known.setdefault(text.lettering.size, [])) for text in wrapped}
    usual: dict[Lettering, Counter[float]] = {}
    for text in wrapped:
        usual.setdefault(text.lettering, Counter())[chosen[id(text)]] += 1

    def visit(block: Block, room: Box) -> None:
        if block.text:
            preferred = [height for height, _ in usual.get(block.text.lettering, Counter()).most_common(1)]
            block.line_height = chosen.get(id(block.text)) or _line_height(block.text, preferred, room)
            block.line_height = round(block.line_height, 3)
            block.box = _line_box(block.text, block.line_height)
        if not block.children:
            return
        room = block.inner if block.framed else room
        before = [child.box for child in block.children]
        for index, child in enumerate(block.children):
            own = room
            if block.flow == "stack":
                if index:
                    own = own._replace(top=block.children[index - 1].box.bottom)
                if index + 1 < len(before):
                    below = before[index + 1].top
                    shared = block.children[index + 1].texts and not block.children[index + 1].framed
                    own = own._replace(bottom=(before[index].bottom + below) / 2 if shared else below)
                if child.is_line and (pitch := _list_pitch(child, block.children)):
                    middle = child.texts[0].box(0).top
                    own = own._replace(top=middle - pitch / 2 + 0.7, bottom=middle + pitch / 2 - 0.7)
            visit(child, own)
        if not block.framed:
            block.box = block.content

    visit(root, root.box)


def _list_pitch(line: Block, siblings: list[Block]) -> float | None:
    """Between lines that are set alike and stand so close that all must share one line height."""
    lettering = line.texts[0].lettering
    baselines = [
        each.texts[0].baselines[0] for each in siblings if each.is_line and each.texts[0].lettering == lettering
    ]
    pitch = min((below - above for above, below in pairwise(baselines)), default=None)
    return pitch if pitch and pitch < CLOSE_LINES * lettering.size else None


def _stock_heights(size: float) -> list[float]:
    stock = steps.stock_line_height(size)
    return [*([stock] if stock else []), *(ratio * size for ratio in steps.LEADINGS.values())]


def _paragraph_height(text: Text, known: list[float]) -> float:
    size, pitch = text.lettering.size, text.pitch or 0
    slack = min(DRIFT / (len(text.baselines) - 1), 1.1)
    options = [*known, *_stock_heights(size), round(pitch / steps.UNIT) * steps.UNIT, round(pitch / size, 1) * size]
    height = next((option for option in options if abs(option - pitch) <= slack), round(pitch / size, 2) * size)
    known.append(height)
    return height


def _line_height(text: Text, preferred: list[float], room: Box) -> float:
    size = text.lettering.size
    middle = text.baselines[0] - text.drop
    most = 2 * min(middle - room.top, room.bottom - middle) + 2
    default = steps.stock_line_height(size) or size * (1.5 if size < SMALL_TEXT else 1.25)
    return next((height for height in (*preferred, default, 1.25 * size) if height <= most), size)


def _line_box(text: Text, line_height: float) -> Box:
    """At least as wide as the browser will set its longest line."""
    box = text.box(line_height)
    middle, half = box.centre_y, line_height * len(text.baselines) / 2
    extra = max(text.widths[0] - box.width, 0)
    before = {"start": 0, "center": extra / 2, "end": extra}[text.align]
    return Box(box.left - before, middle - half, box.right + extra - before, middle + half)
