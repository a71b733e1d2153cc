"""Write a recognised icon as inline SVG."""

from collections.abc import Iterable
from dataclasses import replace

from tracewind.core.errors import TracewindError
from tracewind.core.icons import icon_licence, named_icon
from tracewind.core.page import Asset, Element
from tracewind.core.schema import IconName, Node
from tracewind.writers.form_parts import Attributes


def icon_element(chosen: IconName, classes: tuple[str, ...], attributes: Attributes, node_id: str) -> Element:
    if (icon := named_icon(chosen.set, chosen.name)) is None:
        raise TracewindError(f'The icon set "{chosen.set}" has no "{chosen.name}". Correct its name in the layout.')
    svg = icon.stroked(chosen.stroke).element
    return replace(
        svg, classes=classes, attributes=(*attributes, *svg.attributes, ("aria-hidden", "true")), node_id=node_id
    )


def icon_licences(nodes: Iterable[Node]) -> tuple[Asset, ...]:
    sets = sorted({each.icon.set for node in nodes for each in node.walk() if each.icon})
    return tuple(Asset(path.name, path.read_bytes()) for path in map(icon_licence, sets))
