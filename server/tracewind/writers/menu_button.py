"""The button that opens a folded menu. It is a disclosure, so it needs no script and works by keyboard."""

from collections.abc import Sequence

from tracewind.core.page import Element
from tracewind.core.schema import Node, Schema, TextDefaults

BARS = Element(
    "svg",
    ("size-6",),
    (("viewBox", "0 0 24 24"), ("stroke", "currentColor"), ("stroke-width", "2"), ("aria-hidden", "true")),
    (Element("path", attributes=(("d", "M3 6h18M3 12h18M3 18h18"),)),),
)


def menu_summary(shown: Sequence[Element]) -> Element:
    """For a button that a phone design shows."""
    return Element("summary", ("block", "cursor-pointer"), (("aria-label", "Menu"),), tuple(shown))


def menu_button(menu: Node, inherited: TextDefaults, schema: Schema) -> Element:
    links = (part for link in menu.walk() if link.role == "link" for part in link.walk() if part.runs)
    colour = next((part.main_run.colour for part in links), inherited.colour)
    summary = Element("summary", ("block", "cursor-pointer", "p-2"), (("aria-label", "Menu"),), (BARS,))
    classes = ("peer", "ml-auto", *[f"text-{colour}"] * (colour != inherited.colour), f"{schema.breakpoint}:hidden")
    return Element("details", classes, children=(summary,))
