"""The attributes and classes of form controls."""

import re

from tracewind.core import steps
from tracewind.core.geometry import Box
from tracewind.core.page import AssetLink
from tracewind.core.schema import FIELDS, Node, Schema
from tracewind.writers.box_classes import Classes, length

Attributes = list[tuple[str, str | AssetLink]]

INPUT_TYPES = (("mail", "email"), ("@", "email"), ("password", "password"), ("search", "search"), ("phone", "tel"))
NAME_WORDS = 3
KNOB_INSET = 2  # CSS pixels.
RESTING_TRACK, ACTIVE_TRACK = "gray-300", "blue-600"  # For the state of a switch that the design does not show.


class Controls:
    """Knows each control's label and name."""

    def __init__(self, schema: Schema) -> None:
        self._labels: dict[str, Node] = {}
        self._ids: dict[str, str] = {}  # For a field, and for its label.
        for section in schema.sections:
            fields = [node for node in section.walk() if node.role in FIELDS]
            for label in (node for node in section.walk() if node.role == "label" and node.runs):
                free = (each for each in fields if each.id not in self._ids and _follows(each.box, label.box))
                if field := min(free, key=lambda each: _distance(each.box, label.box), default=None):
                    own = _name(label.text) or "field"
                    own += f"-{field.id[:4]}" * (own in self._ids.values())
                    self._labels[field.id], self._ids[field.id], self._ids[label.id] = label, own, own

    def label(self, node: Node) -> Attributes:
        return [("for", self._ids[node.id])] if node.id in self._ids else []

    def field(self, node: Node) -> Attributes:
        label = self._labels.get(node.id)
        hint = f"{label.text if label else ''} {node.text}".lower()
        kind = next((kind for word, kind in INPUT_TYPES if word in hint), "text")
        attributes: Attributes = [("type", kind)] if node.role == "field" else []
        attributes.append(("id", self._ids[node.id]) if label else ("aria-label", node.text or "Text"))
        attributes.append(("name", _name(label.text if label else node.text if kind == "text" else kind) or "text"))
        attributes += [("required", "")] * bool(label and label.text.endswith("*"))
        return attributes + ([("placeholder", node.text)] if node.runs and node.role != "select" else [])


def toggle_attributes(node: Node, ancestors: list[Node]) -> Attributes:
    label = ancestors[-1].text if ancestors and ancestors[-1].role == "label" else ""
    attributes: Attributes = [("type", "radio" if node.role == "radio" else "checkbox")]
    attributes += [("role", "switch")] * (node.role == "switch")
    if node.role == "radio":
        choices = (each for each in reversed(ancestors) if sum(part.role == "radio" for part in each.walk()) > 1)
        attributes += [("name", f"choice-{next(choices, node).id[:4]}"), ("value", _name(label))]
    else:
        attributes.append(("name", _name(label)) if _name(label) else ("aria-label", label or "Select"))
    return attributes + [("checked", "")] * node.checked


def toggle_classes(node: Node) -> Classes:
    colour = node.paint.fill
    if node.role != "switch":
        return {"fill": f"accent-{colour}" if colour else ""}
    resting, active = (RESTING_TRACK, colour) if node.checked else (colour, ACTIVE_TRACK)
    width, height = steps.nearest(node.box.width), steps.nearest(node.box.height)
    return {
        "radius": "appearance-none rounded-full",
        "fill": f"bg-{resting}",
        "padding": length("p", KNOB_INSET),
        "state": "before:block before:aspect-square before:h-full before:rounded-full before:bg-white "
        f"checked:bg-{active} checked:before:{length('translate-x', steps.nearest(width - height))}",
    }


def _follows(field: Box, label: Box) -> bool:
    return field.bottom > label.centre_y and field.right > label.left


def _distance(field: Box, label: Box) -> float:
    """Along a line counts for less than down the page."""
    return max(-field.overlap_x(label), 0) / 10 + max(-field.overlap_y(label), 0)


def _name(words: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", words.lower())[:NAME_WORDS])
