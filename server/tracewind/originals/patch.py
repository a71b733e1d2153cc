"""Lay an image over a part of a design to a fraction of a pixel, and say how far the two differ."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.originals.decoding import Raster
from tracewind.originals.looks import Floats, blurred, on_ground, resized, strongest

COMPARED_AREA = 40_000  # Pixels. A larger part is reduced to this.
RIM = 8  # CSS pixels around a box, which show its ground.
NEAR_RIM = 3  # CSS pixels. Further out, a button or a badge may have ended.
RIM_SAMPLES = 600  # Pixels of it that are enough.
GROUND_NOISE = 16  # Of 255. What strays further from the rim's median is a neighbour, not the ground.
EDGE = 2  # CSS pixels. A photo's measured box is this uncertain.
OVERSAMPLING = 2
STEPS = 6  # Of aligning, at each blur.
SETTLED = 0.03  # Pixels: a step that moves nothing further is the last.

TO_LUMA_AND_CHROMA = np.array([[0.299, 0.587, 0.114], [0.5, -0.419, -0.081], [-0.169, -0.331, 0.5]], np.float32)
# What drawing the same file in another way may change: levels of 255, and a share of the contrast nearby.
# Each is for luma and then for chroma, at a blur in pixels. JPEG keeps chroma at half the resolution.
FINE = (0.8, (10, 10), (0.16, 0.2))
BROAD = (2.5, (4, 3), (0.05, 0.05))
OVERALL = ((2.5, 1.5), (0.06, 0.05))
JPEG_FINE_CHROMA = 2.5
INK = ((5, 4), (0.06, 0.015))  # The same for a drawing's ink, with shares of its contrast with the ground.
SOFTNESS = (0.45, 0.65)  # Pixels.
SMEARS = (0.7, 1.1, 1.6, 2.3, 3.3)  # Pixels.
BLEED = 4  # Pixels: the blur that takes in all the colour which compression spreads around a line.


class Patch:
    """A part of a design, at the resolution at which it is compared. Boxes are in the design's CSS pixels."""

    def __init__(self, design: Design, box: Box, hidden: Sequence[Box] = (), area: int = COMPARED_AREA) -> None:
        """Other things lie over the `hidden` boxes."""
        height, width = design.pixels.shape[:2]
        cut = box.grown(RIM).scaled(design.scale).rounded().clipped(Box(0, 0, width, height))
        factor = min((area / cut.area) ** 0.5, 1)
        size = max(round(cut.width * factor), 1), max(round(cut.height * factor), 1)
        self.pixels = cv2.resize(design.pixels[cut.window], size, interpolation=cv2.INTER_AREA).astype(np.float32)
        self.box, self._design, self._cut = box, design, cut.scaled(1 / design.scale)
        self._units = np.array([size[0] / self._cut.width, size[1] / self._cut.height] * 2)
        self.visible = np.ones(self.pixels.shape[:2], np.float32)
        for each in hidden:
            self.visible[self.local(each).grown(1).window] = 0

    def local(self, box: Box) -> Box:
        return Box(*np.multiply(box.moved(-self._cut.left, -self._cut.top), self._units).tolist())

    def in_design(self, box: Box) -> Box:
        return Box(*np.divide(box, self._units).tolist()).moved(self._cut.left, self._cut.top)

    def mask(self, box: Box) -> Floats:
        inside = np.zeros_like(self.visible)
        inside[self.local(box).window] = 1
        return inside * self.visible

    def inside(self, box: Box) -> Box:
        """Without its edges, which are uncertain, and mixed with the ground in the outermost pixels."""
        return box.grown(-min(EDGE + 1 / self._units.min(), box.width / 6, box.height / 6))

    @cached_property
    def ground(self) -> Floats:
        """The colour behind each pixel: that of the rim, which may change evenly."""
        rim = self.visible > self.mask(self.box.grown(1))
        rim = rim if rim.any() else np.ones_like(rim)
        closest = rim & (self.mask(self.box.grown(NEAR_RIM)) > 0)
        down, across = (np.linspace(-0.5, 0.5, side, dtype=np.float32) for side in rim.shape)
        usual = np.median(self.pixels[closest if closest.any() else rim], axis=0)
        rows, columns = (each[:: len(each) // RIM_SAMPLES + 1] for each in np.nonzero(rim))
        strays = self.pixels[rows, columns] - usual
        plain = strongest(np.abs(strays)) < GROUND_NOISE
        terms = np.stack([np.ones(len(rows), np.float32), down[rows], across[columns]], axis=1)
        level, downwards, sideways = np.linalg.lstsq(terms[plain], strays[plain])[0]
        return np.asarray((usual + level + down[:, None] * downwards)[:, None] + across[:, None] * sideways, np.float32)

    def layer(self, raster: Raster, place: Box) -> Floats:
        """The image, with no more detail than can be drawn here."""
        size = self.local(place).scaled(OVERSAMPLING)
        return blurred(resized(raster.pixels.astype(np.float32), size.width, size.height), 0.5)

    def drawn(self, layer: Floats, place: Box, *, endless: bool = False) -> Floats:
        """On the ground. An `endless` image repeats its edges, for comparing what lies within them."""
        (height, width), border = self.visible.shape, cv2.BORDER_REPLICATE if endless else cv2.BORDER_CONSTANT
        warped = _warped(layer, self.local(place), (width, height), border)
        return np.ascontiguousarray(warped[..., :3]) if endless else on_ground(warped, self.ground)

    def aligned(self, raster: Raster, place: Box, mask: Floats, blurs: Sequence[float], *, endless: bool) -> Box:
        """The place nearby at which the image differs least, by Gauss and Newton's method."""
        layer, box = self.layer(raster, place), self.local(self.box)
        rows, columns = np.indices(mask.shape, np.float32)[..., None] + 0.5
        x, y = (columns - box.centre_x) / box.width * 2, (rows - box.centre_y) / box.height * 2
        weights = np.dstack([mask] * 3)
        for blur in blurs:
            for _ in range(STEPS):
                drawn = self.drawn(layer, place, endless=endless)
                error, soft = blurred((drawn - self.pixels) * weights, blur), blurred(drawn, blur)
                slope_x, slope_y = (cv2.Sobel(soft, -1, *way, scale=1 / 8) * weights for way in ((1, 0), (0, 1)))
                slopes = np.stack([slope_x, slope_y, slope_x * x, slope_y * y]).reshape(4, -1)
                normal = (slopes @ slopes.T).astype(float)
                step = np.linalg.solve(normal + np.eye(4) * (1 + normal.trace() / 1000), slopes @ error.ravel())
                step = step.clip(-(most := min(2 * blur, box.width / 8, box.height / 8)), most)
                place = self.in_design(_stepped(self.local(place), box, *step.tolist()))
                if np.abs(step).max() < SETTLED * blur:
                    break
        return place

    def softened(self, drawn: Floats, mask: Floats) -> Floats:
        """As soft as the design's picture, which a browser may have scaled more roughly."""
        forms = [drawn, *(blurred(drawn, blur) for blur in SOFTNESS)]
        return min(forms, key=lambda form: cv2.norm(form, self.pixels, cv2.NORM_L2, mask.astype(np.uint8)))

    def smeared(self, drawn: Floats) -> Floats:
        """With its colours bleeding as far as the design's do. On a light ground, some of them are lost by that."""
        luma = (drawn @ TO_LUMA_AND_CHROMA[0])[..., None]
        forms = [drawn, *((luma + blurred(drawn - luma, blur)).clip(0, 255) for blur in SMEARS)]
        return min(forms, key=lambda form: float(np.square((form - self.pixels) @ TO_LUMA_AND_CHROMA[1:].T).sum()))

    def ink_mismatch(self, drawn: Floats) -> float:
        """Thin lines never reach their colour, but what they add to the ground in all tells one shade from the next."""
        strength = strongest(np.abs(drawn - self.ground))
        if (full := float(strength.max())) < GROUND_NOISE:
            return np.inf
        strays = np.abs((self.pixels - self.ground) @ TO_LUMA_AND_CHROMA[0]) > GROUND_NOISE
        own = self.mask(self.box.grown(1))
        neighbours = cv2.dilate((strays & (own == 0)).astype(np.uint8), np.ones((3, 3), np.uint8))
        weights = blurred(strength, BLEED) * np.maximum(own, self.visible * (neighbours == 0))
        error = np.einsum("ij,ijc->c", weights, drawn - self.pixels) / (weights * strength / full).sum()
        luma, *chroma = np.abs(TO_LUMA_AND_CHROMA @ error).tolist()
        levels, shares = INK
        return float(max(luma / (levels[0] + shares[0] * full), max(chroma) / (levels[1] + shares[1] * full)))

    def mismatch(self, drawn: Floats, mask: Floats) -> float:
        """Up to 1, no more than another renderer and compression would cause. A small detail counts in full."""
        if not mask.any():
            return np.inf
        shown = np.asarray(cv2.transform(self.pixels, TO_LUMA_AND_CHROMA), np.float32)
        error = (cv2.transform(drawn, TO_LUMA_AND_CHROMA).astype(np.float32) - shown) * mask[..., None]
        edges = cv2.morphologyEx(drawn, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        contrast = strongest(np.asarray(edges, np.float32))
        worst = []
        for blur, levels, shares in (FINE, BROAD):
            near, soft = blurred(contrast, max(blur, 1.5)), np.abs(blurred(error, blur))
            lenience = JPEG_FINE_CHROMA if self._design.is_jpeg else 1
            worst.append(float((soft[..., 0] / (levels[0] + shares[0] * near)).max()))
            worst.append(float((strongest(soft[..., 1:]) / (levels[1] + shares[1] * near)).max()) / lenience)
        shift, usual = np.abs(error.sum(axis=(0, 1))) / mask.sum(), float((contrast * mask).sum() / mask.sum())
        shifts = (float(shift[0]), float(shift[1:].max()))
        worst += [each / (level + share * usual) for each, level, share in zip(shifts, *OVERALL, strict=True)]
        return max(worst)


def _warped(layer: Floats, at: Box, size: tuple[int, int], border: int) -> Floats:
    across, down = layer.shape[1] / at.width, layer.shape[0] / at.height
    matrix = np.array([[across, 0, (0.5 - at.left) * across - 0.5], [0, down, (0.5 - at.top) * down - 0.5]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(layer, matrix, size, flags=flags, borderMode=border), np.float32)


def _stepped(place: Box, box: Box, right: float, down: float, wider: float, taller: float) -> Box:
    """So that what lies on the box moves by so many pixels, and its edges move outwards by so many more."""
    across, downwards = 1 + 2 * wider / box.width, 1 + 2 * taller / box.height
    left, top, far, bottom = place.moved(-box.centre_x, -box.centre_y)
    stretched = Box(left * across, top * downwards, far * across, bottom * downwards)
    return stretched.moved(box.centre_x + right, box.centre_y + down)
