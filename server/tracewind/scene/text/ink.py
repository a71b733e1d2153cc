"""Separate a line's ink from its ground, and share the ink out among the words that were read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box
from tracewind.scene.text.ocr import Reading
from tracewind.scene.text.strokes import Mask, find_strokes

Floats = NDArray[np.float32]

LUMA = np.array([0.299, 0.587, 0.114], np.float32)
MARGIN = 0.22  # Of the box's height: room around it, so that only foreign shapes touch the crop's edge.
FLAT_STEP = 10  # Of 255: a pixel this near the median is ground.
FLAT_SHARE = 0.5  # Of the box; with less ground than this, the text lies on a picture.
FAINTEST_INK = 9  # Of 255.
INK_LEVEL = 0.33  # Of the strongest ink nearby.
SPACE = 0.3  # Of the ink's height, beyond the usual gap between letters: a space that the OCR missed.
NO_SPACE = 0.07  # Likewise: too narrow for the space that the OCR read.
OFF_CENTRE = 0.3  # Pixels of width that a gap loses as a candidate for each pixel that it is from its place.
ICON_GAP = 0.12  # Of the ink's height: unread ink this far from a word is not part of it.
ENDS_IN_I = re.compile(r"([ACU]|[A-Z]{2,})l\W*")  # Such as AI and API, whose last letter most fonts draw as an l.
BAR_LIKE = ("I", "l", "1")
SMEAR = 3  # Pixels: how far JPEG spreads a stroke's hue.
LOSSY_NOISE = 1.5  # Of 255, beside the ink of most lines.
LARGEST_SAMPLE = 30  # Pixels of ink height. Larger words are shrunk, since they tell no more.


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    confidence: float
    box: Box  # Of the ink, in CSS pixels.
    strength: Floats  # How far each pixel around the word lies from the ground, in levels along `tint`.
    frame: Box  # Where `strength` lies, in CSS pixels.
    ground: Floats  # RGB.
    tint: Floats  # The change of RGB for one level of strength.
    mask: Mask  # The ink at full resolution, underline included.
    corner: tuple[int, int]  # The image column and row of the mask.
    on_picture: bool
    underline: bool
    strike: bool


@dataclass(frozen=True, eq=False)
class InkLine:
    words: tuple[Word, ...]
    letter_gap: float  # CSS pixels.
    noise: float  # Of 255: how much the ground ripples beside the ink, as lossy compression leaves it.


def is_lossy(lines: Sequence[InkLine]) -> bool:
    """With no text to tell by, it is safer to assume so."""
    return not lines or median(line.noise for line in lines) > LOSSY_NOISE


def separate(design: Design, reading: Reading) -> InkLine | None:
    height, width = design.pixels.shape[:2]
    box = reading.box.scaled(design.scale).rounded()
    frame = box.grown(box.height * MARGIN + 1).rounded().clipped(Box(0, 0, width, height))
    inner = box.moved(-frame.left, -frame.top)
    crop = design.pixels[frame.window]
    ground, change, on_picture = _ground(crop, inner)
    distance = np.maximum(np.maximum(np.abs(change[..., 0]), np.abs(change[..., 1])), np.abs(change[..., 2]))
    marks = _marks(distance, inner)
    strokes = find_strokes(marks, inner)
    cut_off = (frame.top == 0, frame.right == width, frame.bottom == height, frame.left == 0)
    letters = _letters(marks & ~(strokes[0] | strokes[1]), inner, cut_off)
    if not letters.any():
        return None

    rows = np.flatnonzero(letters.any(axis=1))
    positions = [position * design.scale - frame.left for position in reading.positions]
    spans, letter_gap = _word_spans(reading.text, positions, letters, int(rows[-1] - rows[0] + 1))
    words = []
    for indices, left, right in spans:
        own = np.zeros_like(letters)
        own[:, left:right] = letters[:, left:right]
        text = "".join(reading.text[index] for index in indices)
        confidence = min(reading.confidences[index] for index in indices)
        words.append(_word(text, confidence, own, strokes, change, ground, frame, design.scale, on_picture))
    near, far = (cv2.dilate(marks.astype(np.uint8), np.ones((size, size), np.uint8)) for size in (5, 9))
    ring = distance[inner.window][(far > near)[inner.window]]
    noise = float(np.percentile(ring, 85)) if ring.size and not on_picture else 0.0
    return InkLine(_mended(words), letter_gap / design.scale, noise) if words else None


def _mended(words: list[Word]) -> tuple[Word, ...]:
    """The OCR takes a bar between words for a letter, and an underline for an underscore."""
    baseline = float(np.percentile([word.box.bottom for word in words], 25))
    mended = []
    # The pronoun is not followed by a capital, again and again.
    are_bars = sum(word.text in BAR_LIKE and after.text[0].isupper() for word, after in pairwise(words[1:])) > 1
    for index, word in enumerate(words):
        text = word.text
        if (
            text in BAR_LIKE
            and (are_bars or word.box.bottom - baseline > max(1.2, 0.12 * word.box.height))
            and word.box.width < word.box.height / 4
        ):
            text = "|"
        elif ENDS_IN_I.fullmatch(text):
            text = text.replace("l", "I")
        elif any(each.underline for each in words[max(index - 1, 0) : index + 2]):
            text = text.strip("_") or text
        mended.append(replace(word, text=text))
    return tuple(mended)


def _ground(crop: Pixels, inner: Box) -> tuple[Floats, Floats, bool]:
    """The ground's colour, what the ink adds to it at each pixel, and whether the ground is a picture."""
    inside = crop[inner.window]
    sample = inside[:, :: max(inside.shape[1] // 100, 1)].reshape(-1, 3)
    ground = np.median(sample, axis=0).astype(np.float32)
    flat = np.abs(sample - ground).max(axis=1) <= FLAT_STEP
    pixels = crop.astype(np.float32)
    if flat.mean() >= FLAT_SHARE:
        ground = np.median(sample[flat], axis=0).astype(np.float32)
        return ground, pixels - ground, False

    luma = pixels @ LUMA
    rows, columns = inner.window
    core = luma[inner.grown(0, -inner.height / 3).window]
    rim = np.vstack([luma[rows.start : rows.start + 2, columns], luma[rows.stop - 2 : rows.stop, columns]])
    light = luma if core.mean() >= np.median(rim) else 255 - luma
    size = max(round(inner.height * 0.3), 3) | 1
    behind = cv2.morphologyEx(light, cv2.MORPH_OPEN, np.ones((size, size), np.uint8))
    lift = (light - behind)[inner.window]
    strokes = lift >= max(float(np.percentile(lift, 93)), 1)
    if not strokes.any():
        return ground, np.zeros_like(pixels), True
    level = float(np.percentile(light[inner.window][strokes], 75))
    ink = np.median(inside[strokes & (light[inner.window] >= level)], axis=0).astype(np.float32)
    bare = inside[lift <= np.percentile(lift, 35)]
    ground = np.median(bare, axis=0).astype(np.float32)
    if np.percentile(np.abs(bare - ground).max(axis=1), 75) <= FLAT_STEP / 2:  # Dense text, not a picture.
        return ground, pixels - ground, False
    cover = np.clip((light - behind) / np.maximum(level - behind, 40), 0, 1)
    solid = cv2.dilate((cover > 0.6).astype(np.uint8), np.ones((3, 3), np.uint8))
    return ground, ((cover * solid)[..., None] * (ink - ground)).astype(np.float32), True


def _marks(distance: Floats, inner: Box) -> Mask:
    core = distance[inner.grown(0, -inner.height / 4).window[0]]
    reach = np.ones((1, round(inner.height * 0.7) | 1), np.uint8)
    nearby = cv2.dilate(core.max(axis=0, initial=0, keepdims=True), reach)
    usual = float(np.median(nearby[:, inner.window[1]]))
    return np.asarray(distance > np.maximum(np.maximum(nearby, usual / 2) * INK_LEVEL, FAINTEST_INK))


def _letters(marks: Mask, inner: Box, cut_off: tuple[bool, bool, bool, bool]) -> Mask:
    """The blobs that belong to this line: not those of the lines above and below, nor the edges around it."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marks.astype(np.uint8))
    left, top, width, height, _ = stats.T
    right, bottom = left + width, top + height
    touches = (top == 0, right == marks.shape[1], bottom == len(marks), left == 0)
    keep = ~np.any([side & (not excused) for side, excused in zip(touches, cut_off, strict=True)], axis=0)
    keep &= (right > inner.left + 1) & (left < inner.right - 1)
    keep[0] = False
    body = keep & (top < inner.centre_y + 0.12 * inner.height) & (bottom > inner.centre_y - 0.12 * inner.height)
    # A frame around the text, such as a badge's outline, is wide and taller than the letters in it.
    body &= ~((width > 0.8 * inner.width) & (height > 0.85 * inner.height) & (width > 1.5 * height) & (body.sum() > 2))
    if not body.any():
        return np.zeros_like(marks)
    highest, lowest = top[body].min(), bottom[body].max()
    slack = 0.3 * (lowest - highest)
    small = (top >= highest - slack - 1) & (bottom <= lowest + slack) & (width < 1.5 * inner.height)
    return np.asarray((body | (keep & small & (top < lowest + 1)))[labels])


def _word_spans(
    text: str, positions: list[float], letters: Mask, height: int
) -> tuple[list[tuple[list[int], int, int]], float]:
    """For each word, its characters' indices and its columns; and the usual gap between letters."""
    edges = np.flatnonzero(np.diff(letters.any(axis=0), prepend=False, append=False)).tolist()
    blobs = list(zip(edges[::2], edges[1::2], strict=True))
    gaps = [(before[1], after[0]) for before, after in pairwise(blobs)]
    printed = [index for index, character in enumerate(text) if not character.isspace()]
    closed = [0] * max(len(printed) - 1 - len(gaps), 0)
    letter_gap = float(np.percentile([end - start for start, end in gaps] + closed, 40)) if len(printed) > 3 else 1.0

    groups, cuts, used = [[printed[0]]], [blobs[0][0]], -1
    for before, after in pairwise(printed):
        spaced = after > before + 1
        slack = 0.25 * height if spaced else 0
        between = [
            gap for gap in gaps
            if gap[0] > used and gap[1] > positions[before] - slack and gap[0] < positions[after] + slack
            and positions[before] - slack < (gap[0] + gap[1]) / 2 < positions[after] + slack
        ]  # fmt: skip
        middle = (positions[before] + positions[after]) / 2
        widest = max(between, key=lambda gap: gap[1] - gap[0] - OFF_CENTRE * abs(sum(gap) / 2 - middle), default=None)
        least = NO_SPACE if spaced else _missed_space(text[before], text[after])
        if widest and widest[1] - widest[0] >= letter_gap + least * height:
            cuts += widest
            used = widest[0]
            groups.append([after])
        elif spaced and not widest and letter_gap < 0.15 * height and positions[after] - positions[before] > height / 2:
            groups[-1] += [before + 1, after]  # Slanted words overlap across their space.
        else:
            groups[-1].append(after)
    cuts.append(blobs[-1][1])

    spans = []
    for group, left, right in zip(groups, cuts[::2], cuts[1::2], strict=True):
        for start, end in gaps:
            if end - start >= ICON_GAP * height + letter_gap and left < start and end < right:
                if start < positions[group[0]] - 0.35 * height and start - left > 0.3 * height:
                    left = end
                elif end > positions[group[-1]] + 0.5 * height and right - end > 0.3 * height:
                    right = start
        if right > left:
            spans.append((group, left, right))
    return spans, letter_gap


def _missed_space(before: str, after: str) -> float:
    """The gap that makes a space here. Ones and punctuation stand loose in their cells."""
    loose = any(character in "1.,:;!'\u2019|/()il" for character in (before, after))
    both_wide = ord(before) > 0x2E7F and ord(after) > 0x2E7F
    return SPACE * (3 if both_wide or "_" in (before, after) else 1.6 if loose else 1)


def _word(
    text: str,
    confidence: float,
    own: Mask,
    lines: tuple[Mask, Mask],
    change: Floats,
    ground: Floats,
    frame: Box,
    scale: float,
    on_picture: bool,
) -> Word:
    left, top, width, height = cv2.boundingRect(own.astype(np.uint8))
    ink = Box(left, top, left + width, top + height)
    drawn = lines[0] | lines[1]
    limits = Box(0, 0, own.shape[1], len(own))
    around = ink.grown(SMEAR).clipped(limits)
    strokes = own[around.window].astype(np.uint8)
    halo, smear = (cv2.dilate(strokes, np.ones((2 * by + 1,) * 2, np.uint8)) for by in (1, SMEAR))
    added = change[around.window] * (halo > drawn[around.window])[..., None]
    # Summing keeps the hue that JPEG smears and subpixel smoothing fringes; only luma stays sharp.
    tint = change[around.window][
        (halo > 0) | ((smear > 0) & (np.abs(change[around.window] @ LUMA) < FAINTEST_INK))
    ].sum(axis=0)
    tint /= max(float(np.abs(tint).max()), 1e-6)
    luma = float(tint @ LUMA)
    strength = np.maximum(added @ (LUMA / luma if abs(luma) > 0.25 else tint / max(float(tint @ tint), 1e-6)), 0)
    if (shrink := -(-height // LARGEST_SAMPLE)) > 1:
        size = (max(round(around.width / shrink), 1), max(round(around.height / shrink), 1))
        strength = cv2.resize(strength, size, interpolation=cv2.INTER_AREA)

    underlined, struck = (bool(each[:, left : left + width].any(axis=0).mean() > 0.5) for each in lines)
    whole = Box(left - height, 0, left + width + height, len(own)).clipped(limits) if underlined or struck else around
    return Word(
        text=text,
        confidence=confidence,
        box=ink.moved(frame.left, frame.top).scaled(1 / scale),
        strength=strength.astype(np.float32),
        frame=around.moved(frame.left, frame.top).scaled(1 / scale),
        ground=ground,
        tint=tint,
        mask=(own | drawn if underlined or struck else own)[whole.window].copy(),
        corner=(round(frame.left + whole.left), round(frame.top + whole.top)),
        on_picture=on_picture,
        underline=underlined,
        strike=struck,
    )
