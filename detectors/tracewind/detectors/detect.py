"""Find the regions and the elements of a design."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from tracewind.core.design import Pixels
from tracewind.core.detections import Detection, Detections
from tracewind.core.errors import TracewindError
from tracewind.detectors.network import Network
from tracewind.detectors.overlaps import optimised, reconciled
from tracewind.detectors.routing import Route, Routing, pooled, routed
from tracewind.detectors.snapping import snapped
from tracewind.detectors.tiling import seen_in

SHIPPED = Path(__file__).with_name("weights")
ROUTING_FILE = "routing.json"
DOUBTFUL = 0.1  # The least score that is reported.
LIKELY = 0.35  # The least that is shown to a user.
LARGE = 50, 300  # CSS pixels, the short side and the long. A close view tends to box only a part of such a thing.


@dataclass(frozen=True)
class Detectors:
    regions: Network | None = None
    yolo: Network | None = None
    detr: Network | None = None
    routing: Routing | None = None

    @staticmethod
    @cache
    def shipped() -> Detectors:
        regions, yolo = (_network(SHIPPED / f"{name}.onnx") for name in ("regions", "yolo"))
        return Detectors(regions, yolo, routing=_routing(SHIPPED / ROUTING_FILE))._with_asked_detr()

    @staticmethod
    def named(weights: Sequence[Path]) -> Detectors:
        """The shipped models, with the user's in their places. A .pt is unpickled, so never pass a workspace's."""
        detectors = Detectors.shipped()
        for path in weights:
            detectors = detectors.with_weights(path)
        return detectors._with_asked_detr()

    def _with_asked_detr(self) -> Detectors:
        """The shipped one is slow to open, so it waits for a table that asks for it."""
        if self.detr or set((self.routing or {}).values()) == {"yolo"}:
            return self
        return replace(self, detr=_network(SHIPPED / "detr.onnx"))

    def with_weights(self, path: Path) -> Detectors:
        """From a model's file, or from a folder that `tracewind train` wrote, of which only the ONNX is read."""
        if not path.is_dir():
            network = _network(path)
            if network.finds_regions:
                return replace(self, regions=network)
            route: Route = "detr" if network.is_detr else "yolo"
            routing = {**(self.routing or {}), **dict.fromkeys(network.labels.values(), route)}
            return replace(self, routing=routing, **{route: network})
        files = sorted(path.glob("*.onnx"))
        if not files:
            raise TracewindError(f"There is no .onnx model in {path}. Name a folder that `tracewind train` wrote.")
        detectors = self
        for file in files:
            detectors = detectors.with_weights(file)
        table = path / ROUTING_FILE
        return replace(detectors, routing=_routing(table)) if table.exists() else detectors

    def detect(self, pixels: Pixels) -> Detections:
        """The pixels are at CSS size. Boxes are snapped to edges, and come in reading order."""
        routing = self.routing or {}
        # A model that the table never asks is not run.
        yolo = found_by(self.yolo, pixels) if set(routing.values()) != {"detr"} else []
        detr = found_by(self.detr, pixels) if set(routing.values()) != {"yolo"} else []
        return Detections(
            finished_regions(pixels, found_by(self.regions, pixels)),
            finished_elements(pixels, routed(yolo, detr, routing)),
        )


def found_by(network: Network | None, pixels: Pixels) -> list[Detection]:
    if not network:
        return []
    *finer, coarsest = sorted(network.views, key=lambda view: -view.scale_for(pixels.shape[1]))
    items = [item for view in finer for item in seen_in(network, view, pixels) if not _needs_distance(item)]
    items += seen_in(network, coarsest, pixels)
    return [item for same in _by_label(items) for item in pooled(same)]


def finished_regions(pixels: Pixels, found: Sequence[Detection]) -> tuple[Detection, ...]:
    return _in_order([snapped(pixels, item) for item in optimised([item for item in found if item.score >= DOUBTFUL])])


def finished_elements(pixels: Pixels, found: Sequence[Detection]) -> tuple[Detection, ...]:
    """Elements nest, so only those of one class are rivals."""
    measured = [snapped(pixels, item) for item in found if item.score >= DOUBTFUL]
    return _in_order([item for same in _by_label(measured) for item in optimised(same)])


def likely(found: Detections, least: float = LIKELY) -> Detections:
    """One reading of the page, without the runners-up."""
    regions, elements = ([item for item in items if item.score >= least] for items in (found.regions, found.elements))
    return Detections(tuple(regions), tuple(reconciled(elements)))


def _needs_distance(item: Detection) -> bool:
    """A card's faint outline shows best from close by, whatever its size."""
    short, long = sorted((item.box.width, item.box.height))
    return item.label != "card" and short >= LARGE[0] and long >= LARGE[1]


def _by_label(items: Sequence[Detection]) -> list[list[Detection]]:
    return [[item for item in items if item.label == label] for label in sorted({item.label for item in items})]


def _in_order(items: Sequence[Detection]) -> tuple[Detection, ...]:
    return tuple(sorted((item for item in items if item.box.area), key=lambda item: (item.box.top, item.box.left)))


def _network(path: Path) -> Network:
    if not path.is_file():
        raise TracewindError(f"There is no model at {path}. Name an .onnx or .pt file, or a folder of them.")
    if path.suffix != ".pt":
        return Network(path.read_bytes(), path)
    from tracewind.detectors.pytorch import checkpoint_as_onnx

    return Network(checkpoint_as_onnx(path), path)


def _routing(path: Path) -> Routing:
    try:
        return TypeAdapter(dict[str, Route]).validate_json(path.read_text("utf-8-sig"))
    except ValueError:
        raise TracewindError(f'{path} must give each class "yolo", "detr" or "both". Correct it.') from None
