"""The SVG that an icon package's component stands for."""

from tracewind.pipeline.components.parts import escaped
from tracewind.writers.html import print_lines
from tracewind.writers.stacks.icon_packages import imported_icon


def packaged_icon(module: str, exported: str) -> tuple[dict[str, str], str] | None:
    """Its attributes and its shapes."""
    if not (icon := imported_icon(module, exported)):
        return None
    svg = icon.element
    attributes = {name.lower(): escaped(value) for name, value in svg.attributes if isinstance(value, str)}
    return attributes | {"aria-hidden": "true"}, "".join(print_lines(list(svg.walk())[1:], ""))
