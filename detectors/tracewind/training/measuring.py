"""Measure detectors on whole validation pages, each model alone and together, and choose the routing."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import get_args

from tracewind.core.detections import Detection, Detections
from tracewind.detectors.detect import Detectors, finished_elements, finished_regions, found_by
from tracewind.detectors.routing import Route, Routing, routed
from tracewind.training.accuracy import SIZES, Pages, by_class, mean_precision
from tracewind.training.dataset import LABELS, DataSet

IOUS = (0.5, 0.75)
ROUTES: tuple[Route, ...] = get_args(Route)
LEAST_GAIN = 0.01  # In average precision; for less, a class stays with the YOLO alone.


@dataclass(frozen=True)
class Trial:
    """What each way of detecting found on each page."""

    truth: list[Detections]
    regions: Pages
    elements: dict[Route, list[tuple[Detection, ...]]]

    @staticmethod
    def of(detectors: Detectors, data: DataSet) -> Trial:
        truth, regions = [], []
        elements: dict[Route, list[tuple[Detection, ...]]] = {route: [] for route in ROUTES}
        for image in data.images("val"):
            pixels, labels = data.page(image)
            truth.append(labels)
            regions.append(finished_regions(pixels, found_by(detectors.regions, pixels)))
            yolo, detr = found_by(detectors.yolo, pixels), found_by(detectors.detr, pixels)
            for route, pages in elements.items():
                pages.append(finished_elements(pixels, routed(yolo, detr, dict.fromkeys(LABELS["elements"], route))))
        return Trial(truth, regions, elements)

    def best_routing(self) -> Routing:
        truth = [page.elements for page in self.truth]
        scores = {route: [by_class(self.elements[route], truth, iou) for iou in IOUS] for route in ROUTES}

        def merit(label: str, route: Route) -> float:
            return sum(at.get(label, 0) for at in scores[route]) / len(IOUS) + LEAST_GAIN * (route == "yolo")

        return {label: max(ROUTES, key=lambda route: merit(label, route)) for label in LABELS["elements"]}

    def report(self, routing: Routing) -> str:
        """Markdown tables; each cell is the average precision at an IoU of 0.5, then 0.75."""
        hybrid = [
            [item for route in ROUTES for item in self.elements[route][page] if routing.get(item.label) == route]
            for page in range(len(self.truth))
        ]
        ways: dict[str, Pages] = {"YOLO": self.elements["yolo"], "DETR": self.elements["detr"], "hybrid": hybrid}
        regions = _table("regions", {"RT-DETR": self.regions}, [page.regions for page in self.truth])
        elements = [page.elements for page in self.truth]
        sizes = ""
        for name, size in SIZES.items():
            cells = (_cell([mean_precision(way, elements, iou, size) for iou in IOUS]) for way in ways.values())
            sizes += f"| {name} | | {' | '.join(cells)} |\n"
        title = f"Average precision on {len(self.truth)} pages, at an IoU of 0.5 / 0.75."
        return f"{title}\n\n{regions}\n{_table('elements', ways, elements)}{sizes}"


def _table(title: str, ways: dict[str, Pages], truth: Pages) -> str:
    counts = Counter[str](item.label for page in truth for item in page)
    scores = [[by_class(way, truth, iou) for iou in IOUS] for way in ways.values()]
    rows = [[title, "boxes", *ways], ["---"] * (2 + len(ways))]
    for label, count in sorted(counts.items()):
        rows.append([label, str(count), *(_cell([at[label] for at in way]) for way in scores)])
    means = (_cell([sum(at.values()) / len(at) if at else None for at in way]) for way in scores)
    rows.append(["**mean**", str(counts.total()), *means])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _cell(scores: list[float | None]) -> str:
    return " / ".join("-" if score is None else f"{score:.3f}" for score in scores)
