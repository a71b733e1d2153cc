"""ScreenCoder's reward: minus the mean squared error between the design's pixels and the render's."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tracewind.check.likeness import FORGIVEN_SHIFT, NOISE
from tracewind.check.render import in_css_pixels
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.finetuning.attempts import Attempt, attempted, sections_of

WORST = -1.0  # Channels run from 0 to 1, so no render is further off.
COVERING = 0.5  # Of a section's area. A picture that large, which the task does not list, stands for the design.
WHITE = 255  # What a browser shows beyond the page.


@dataclass(frozen=True)
class Reward:
    value: float = WORST
    failure: str | None = None


def rewards(page: Path, name: str, replies: Sequence[str]) -> list[Reward]:
    section = sections_of(page)[name]
    return [_reward(each) for each in attempted([(section, reply) for reply in replies])]


def _reward(attempt: Attempt) -> Reward:
    """Every section in the data has words, so a reply without any cannot be an honest one."""
    proof, node = attempt.proof, attempt.section.node
    if not proof:
        return Reward(failure="does not render")
    is_covered = sum(box.area for box in proof.placeholders) > COVERING * node.box.area
    if is_covered or (attempt.shows_pictures and not attempt.words):
        return Reward(failure="shows a picture instead")
    got, pixels = proof.render.boxes.get(node.region or ""), proof.render.pixels
    if not (got and attempt.words) or _is_flat(pixels[got.window]):
        return Reward(failure="blank")
    design = in_css_pixels(attempt.section.questions.design)[node.box.window]
    # Where the sections above have pushed it, or else where the design has it: an element's edges need not show.
    windows = (node.box.moved(0, top - node.box.top) for top in (got.top, node.box.top))
    stray_rows = max(abs(got.height - node.box.height) - FORGIVEN_SHIFT, 0)
    return Reward(-min(_squared_error(design, pixels, window, stray_rows) for window in windows))


def _is_flat(pixels: Pixels) -> bool:
    return not pixels.size or bool(np.ptp(pixels, axis=(0, 1)).max() <= NOISE)


def _squared_error(design: Pixels, render: Pixels, window: Box, stray_rows: float) -> float:
    """Rows that are missing or too many count as wholly wrong, or a wrong height would be free on a plain ground."""
    part, shown = render[window.window][: len(design), : design.shape[1]], np.full(design.shape, WHITE, np.float32)
    shown[: len(part), : part.shape[1]] = part
    error = float(np.mean(((shown - design) / WHITE) ** 2))
    return (error * len(design) + stray_rows) / (len(design) + stray_rows)
