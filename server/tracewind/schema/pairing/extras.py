"""What only the phone design has, and the desktop node that each such thing goes into."""

from collections.abc import Container, Iterator, Sequence

from tracewind.core.geometry import Box
from tracewind.core.schema import Node
from tracewind.schema.blocks import FLUSH
from tracewind.schema.pairing.frames import is_painted
from tracewind.schema.pairing.leaves import is_apart, is_leaf
from tracewind.schema.pairing.parts import Part

COVERED = 0.3  # The share of a thing that lies on something shared, when it is only another reading of that.
LANDMARKS = ("main", "header", "footer", "sidebar", "navigation", "section")


def find_extras(node: Node, claimed: Container[str], page: Part) -> Iterator[Node]:
    """The largest subtrees of the phone's node of which nothing is claimed, and which have room on the page."""
    taken = [part.box for part in page.all() if not part.children]
    for part in page.all():
        top, _, bottom, _ = part.border
        taken += [part.box._replace(bottom=part.box.top + top).grown(FLUSH)] * bool(top)
        taken += [part.box._replace(top=part.box.bottom - bottom).grown(FLUSH)] * bool(bottom)

    def visit(node: Node) -> Iterator[Node]:
        is_free = not any(each.id in claimed for each in node.walk()) and node.role not in ("page", "main")
        is_wrapper = len(node.children) == 1 and node.role == "group" and not is_painted(node)
        if (
            is_free
            and not is_wrapper
            and all(max(node.box.share_in(box), box.share_in(node.box)) < COVERED for box in taken)
        ):
            yield _plain(node)
        elif not is_leaf(node) and node.role != "table":
            for child in node.children:
                yield from () if is_apart(child) else visit(child)

    return visit(node)


def host_of(extra: Node, part: Part) -> Part:
    groups = [child for child in part.parts if child.children and not child.is_extra]
    holder = next((child for child in groups if _holds(child, extra.box, part.parts)), None)
    is_band = is_painted(extra) and extra.box.width >= part.box.width - FLUSH
    if holder is None and not is_band and any(each.section for each in list(part.all())[1:]):
        above = [each for each in part.parts if each.box.centre_y < extra.box.centre_y]
        below = [each for each in part.parts if each not in above]
        neighbours = [each for each in sorted(above, key=lambda each: each.box.bottom)[-1:] if not each.frame.bottom]
        neighbours += [each for each in sorted(below, key=lambda each: each.box.top)[:1] if not each.frame.top]
        holder = max(
            (each for each in neighbours if each in groups),
            key=lambda each: each.box.overlap_y(extra.box),
            default=None,
        )
    return host_of(extra, holder) if holder else part


def _holds(part: Part, box: Box, siblings: Sequence[Part]) -> bool:
    if not part.box.top <= box.centre_y <= part.box.bottom:
        return False
    is_alone = all(each is part or each.box.overlap_y(part.box) <= FLUSH for each in siblings)
    return part.box.left <= box.centre_x <= part.box.right or (is_alone and not part.frame.sides)


def _plain(node: Node) -> Node:
    """The desktop's landmarks are the page's."""
    role = "group" if node.role in LANDMARKS else node.role
    return node.model_copy(update={"region": None, "role": role, "children": tuple(map(_plain, node.children))})
