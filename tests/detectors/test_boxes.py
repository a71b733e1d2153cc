"""What happens to boxes between a model and its user."""

from dataclasses import dataclass, field

import cv2
import numpy as np
import pytest

from tracewind.core.detections import Detection
from tracewind.core.geometry import Box
from tracewind.detectors.network import Outputs
from tracewind.detectors.overlaps import optimised, reconciled
from tracewind.detectors.routing import routed
from tracewind.detectors.snapping import snapped
from tracewind.detectors.tiling import seen_in
from tracewind.detectors.views import View
from tracewind.training.accuracy import SIZES, average_precision


@dataclass
class BlackFinder:
    """A model that calls each black patch a card."""

    tile: tuple[int, int] | None
    labels: dict = field(default_factory=lambda: {0: "card"})
    pixels_seen: int = 0

    def run(self, tile):
        self.pixels_seen += tile[..., 0].size
        stats = cv2.connectedComponentsWithStats((tile[..., 0] < 50).astype(np.uint8))[2][1:]
        boxes = np.hstack((stats[:, :2], stats[:, :2] + stats[:, 2:4])).astype(np.float32)
        return Outputs(boxes, np.full(len(boxes), 0.9, np.float32), np.zeros(len(boxes), np.intp))


def painted(boxes, width=400, height=300, colour=0):
    pixels = np.full((height, width, 3), 255, np.uint8)
    for box in boxes:
        pixels[box.window] = colour
    return pixels


def item(score, left, right, label="card"):
    return Detection(label, score, Box(left, 0, right, 100))


@pytest.mark.parametrize("tile", [(384, 512), None])
def test_tiles_lose_neither_long_bars_nor_dense_icons(tile):
    bars = [Box(0, 0, 1200, 12), Box(0, 40, 30, 5000), Box(500, 300, 1100, 2900)]
    icons = [Box(left, top, left + 14, top + 14) for left in range(280, 440, 20) for top in range(40, 3000, 60)]
    found = seen_in(BlackFinder(tile), View(), painted(bars + icons, 1200, 5000))
    assert sorted(each.box.rounded() for each in found) == sorted(bars + icons)


def test_blank_margins_are_not_searched():
    model, form = BlackFinder(None), Box(570, 300, 870, 500)
    assert [each.box.rounded() for each in seen_in(model, View(), painted([form], 1440, 900))] == [form]
    assert model.pixels_seen < 1440 * 900 / 4


def test_a_flat_shape_in_a_corner_is_no_margin():
    half = Box(0, 0, 700, 900)
    assert [each.box.rounded() for each in seen_in(BlackFinder(None), View(), painted([half], 1440, 900))] == [half]


def test_a_larger_box_replaces_a_smaller_one_only_when_clearly_better():
    small, better, similar = item(0.5, 0, 100), item(0.61, 0, 150), item(0.59, 0, 150)
    assert optimised([small, better]) == [better]
    assert optimised([small, similar]) == [small]


def test_a_box_that_loses_to_one_rival_evicts_no_other():
    weak, strong = item(0.3, 0, 100), item(0.9, 100, 201)
    assert optimised([weak, strong, item(0.6, 0, 200)]) == [weak, strong]


def test_the_table_says_whose_boxes_count():
    yolo = [item(0.5, 0, 100, label) for label in ("card", "icon", "photo")]
    detr = [item(0.5, 0, 110, label) for label in ("card", "icon", "photo")]
    card, icon, photo = routed(yolo, detr, {"card": "detr", "icon": "yolo", "photo": "both"})
    assert (card, icon) == (detr[0], yolo[1])
    assert photo.box.right == 105
    assert photo.score > 0.5


@pytest.mark.parametrize(("label", "colour"), [("card", 249), ("photo", 0), ("icon", 0)])
def test_a_box_snaps_to_what_is_drawn(label, colour):
    drawn = Box(100, 100, 160, 150)
    guess = Detection(label, 0.9, Box(102.4, 97.7, 157.6, 152))
    assert snapped(painted([drawn], colour=colour), guess).box == drawn


def test_a_heading_takes_the_rest_of_its_line_and_not_a_neighbour():
    letters = [Box(left, 100, left + 12, 120) for left in (100, 114, 128, 146, 174)]
    assert snapped(painted(letters), Detection("heading", 0.9, Box(100, 100, 127, 120))).box == Box(100, 100, 158, 120)


def test_a_surer_element_explains_its_lettering_and_its_twin():
    button, icon, card = item(0.9, 0, 100, "button"), item(0.5, 5, 25, "icon"), item(0.5, 0, 100, "card")
    others = [item(0.6, 30, 90, "link"), item(0.6, 0, 101, "field")]
    assert reconciled([button, icon, card, *others]) == [button, icon, card]


def test_a_box_stays_where_nothing_is_drawn():
    assert snapped(painted([]), Detection("card", 0.9, Box(100.2, 100, 160, 150))).box == Box(100, 100, 160, 150)


def test_average_precision():
    truth = [[item(1, 0, 100), item(1, 200, 300)]]
    found = [[item(0.9, 0, 100), item(0.8, 0, 100), item(0.7, 200, 260)]]
    assert average_precision(found, truth, "card", 0.5) == pytest.approx((51 + 50 * 2 / 3) / 101)
    assert average_precision(found, truth, "card", 0.75) == pytest.approx(51 / 101)
    assert average_precision([[]], truth, "card", 0.5) == 0
    assert average_precision(found, truth, "card", 0.5, SIZES["small"]) is None
