"""Find on the phone the band, card or button that each painted node is, by what it holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from tracewind.core.geometry import NO_SIDES, Box, Sides, hull
from tracewind.core.schema import Node, Paint
from tracewind.schema.blocks import FLUSH
from tracewind.schema.pairing.leaves import is_apart, is_leaf, leaves_of
from tracewind.schema.pairing.pictures import cover, difference, lines_of
from tracewind.schema.pairing.view import View

HELD = 0.6  # Of a leaf's box.
SAME_FILL = 5  # Colour distance.
FEW_LEAVES = 4
FURTHEST_LINE = 120  # CSS pixels from a node's content to its border.


@dataclass(frozen=True)
class Frame:
    """A node's edges on the phone. One that does not show there is left where the node's content ends."""

    box: Box
    paint: Paint
    top: bool = False
    sides: bool = False
    bottom: bool = False
    source: Node | None = None  # The phone's node that it is.

    @staticmethod
    def of(source: Node, paint: Paint) -> "Frame":
        return Frame(source.box, paint, top=True, sides=True, bottom=True, source=source)


def is_painted(node: Node) -> bool:
    return bool(node.paint.fill or node.paint.backdrop or any(node.paint.border))


class Framer:
    def __init__(self, desktop: View, phone: View, boxes: Mapping[str, Box]) -> None:
        """`boxes` are those on the phone of the desktop's leaves."""
        self._desktop, self._phone, self._boxes = desktop, phone, boxes
        self._lines = lines_of(phone)
        hosts = (node for node in phone.schema.root.walk() if is_painted(node) and (node.runs or not is_leaf(node)))
        self._hosts = sorted(hosts, key=lambda node: node.box.area)
        self._held = {
            host.id: {name for name, box in boxes.items() if box.share_in(host.box) >= HELD} for host in self._hosts
        }

    def frames(self, pictures: Mapping[str, Node]) -> dict[str, Frame]:
        """`pictures` are the phone's nodes for the desktop's."""
        root, frames = self._desktop.schema.root, dict[str, Frame]()
        inner = list(self._inside_out(root))[:-1]
        for node, own in inner:
            if is_painted(node):
                frames[node.id] = self._frame(node, own, frames)
        for host in self._free(frames):
            bare = [node for node, own in inner if own == self._held[host.id] and node.id not in frames]
            if bare and self._stands_out(host):
                node = next((each for each in bare if each.region and self._is_band(host)), bare[0])
                frames[node.id] = Frame.of(host, host.paint)
        for node in (each for each in self._desktop.leaves if each.id in pictures):
            frames[node.id] = Frame(pictures[node.id].box, self._cornered(node.paint, pictures[node.id]))
        for node in (each for each in self._desktop.leaves if each.runs and each.id in frames):
            frame = frames[node.id]  # A text has no room for an image among its words.
            frames[node.id] = replace(frame, paint=frame.paint.model_copy(update={"backdrop": None}))
        return frames | {root.id: Frame.of(self._phone.schema.root, root.paint)}

    def unframed(self, frames: Mapping[str, Frame]) -> set[str]:
        """The few leaves that only the phone puts on one surface, and for which the desktop has no group."""
        hosts = (host for host in self._free(frames) if self._stands_out(host) and not self._is_band(host))
        return {name for host in hosts if len(self._held[host.id]) <= FEW_LEAVES for name in self._held[host.id]}

    def _inside_out(self, node: Node) -> Iterator[tuple[Node, set[str]]]:
        for child in () if is_leaf(node) else node.children:
            yield from () if is_apart(child) else self._inside_out(child)
        own = {leaf.id for leaf in leaves_of(node)} & self._boxes.keys()
        if own and (node.runs or not is_leaf(node)):
            yield node, own

    def _free(self, frames: Mapping[str, Frame]) -> list[Node]:
        taken = {frame.source.id for frame in frames.values() if frame.source}
        return [host for host in self._hosts if host.id not in taken and host.role != "page"]

    def _stands_out(self, host: Node) -> bool:
        behind = next((each.paint.fill for each in self._phone.ancestors(host) if each.paint.fill), None)
        is_filled = host.paint.fill not in (None, behind)
        return bool(host.paint.backdrop) or all(host.paint.border) or is_filled

    def _is_band(self, host: Node) -> bool:
        return host.box.width >= self._phone.design.box.width - FLUSH

    def _cornered(self, paint: Paint, host: Node) -> Paint:
        """What reaches the window's edges loses its round corners."""
        is_square = self._is_band(host) and not (host.paint.radius or host.paint.pill)
        return paint.model_copy(update={"radius": 0, "pill": False}) if is_square else paint

    def _frame(self, node: Node, own: set[str], frames: Mapping[str, Frame]) -> Frame:
        content, paint = hull(self._boxes[name] for name in own), node.paint
        if not (paint.fill or paint.backdrop or paint.border.left or paint.border.right):
            return self._between_lines(node, content)
        exact = [host for host in self._free(frames) if self._held[host.id] == own]
        if host := next((each for each in exact if self._is_like(node, each)), None):
            return Frame.of(host, self._cornered(paint, host))
        around = next((host for host in self._hosts if own <= self._held[host.id]), None)
        is_plain = not (paint.radius or paint.pill or paint.shadow or any(paint.border))
        if around and self._is_like(node, around) and (is_plain or node.region):
            return self._shared(paint, content, around, own)
        return Frame.of(exact[0], exact[0].paint) if exact else Frame(content, Paint())

    def _is_like(self, node: Node, host: Node) -> bool:
        if node.paint.backdrop and host.paint.backdrop:
            return difference(self._desktop.thumbnail(cover(node.box, host.box)), self._phone.thumbnail(host.box)) <= 1
        if node.paint.backdrop or host.paint.backdrop:
            return False
        ours, theirs = self._desktop.fill(node.paint), self._phone.fill(host.paint)
        if ours and theirs:
            return ours.distance(theirs) <= SAME_FILL or bool(node.paint.gradient and host.paint.gradient)
        return ours == theirs

    def _shared(self, paint: Paint, content: Box, host: Node, own: set[str]) -> Frame:
        """On the phone, its colour runs on into its neighbours."""
        others = [self._boxes[name] for name in self._held[host.id] - own]
        top = all(box.top >= content.top for box in others)
        bottom = all(box.bottom <= content.bottom for box in others)
        sides = all(box.overlap_y(content) <= FLUSH for box in others)
        edges = zip((sides, top, sides, bottom), host.box, content, strict=True)
        return Frame(Box(*(outer if shows else inner for shows, outer, inner in edges)), paint, top, sides, bottom)

    def _between_lines(self, node: Node, content: Box) -> Frame:
        others = [box for box in self._boxes.values() if box.overlap_x(content) > 0]
        ceiling = max((box.bottom for box in others if box.centre_y < content.top), default=0)
        floor = min(
            (box.top for box in others if box.centre_y > content.bottom), default=content.bottom + FURTHEST_LINE
        )
        across = [line for line in self._lines if line.overlap_x(content) > content.width / 2]
        above = [line for line in across if ceiling <= line.top <= content.top + FLUSH and node.paint.border.top]
        below = [line for line in across if content.bottom - FLUSH <= line.bottom <= floor and node.paint.border.bottom]
        upper, lower = sorted(above, key=lambda line: line.top)[-1:], sorted(below, key=lambda line: line.top)[:1]
        border = Sides(top=node.paint.border.top * len(upper), bottom=node.paint.border.bottom * len(lower))
        paint = node.paint if node.layout.trims else node.paint.model_copy(update={"border": border})
        box = hull([content, *upper, *lower])
        return Frame(
            box, paint if paint.border != NO_SIDES else Paint(), bool(upper), bool(upper or lower), bool(lower)
        )
