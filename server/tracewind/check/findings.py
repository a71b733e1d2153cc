"""Say in words why a section differs from its design."""

from collections.abc import Mapping
from dataclasses import dataclass

from tracewind.check.likeness import FORGIVEN_SHIFT
from tracewind.check.placing import Placing, Spot, placings
from tracewind.check.sections import SectionScore
from tracewind.core.schema import Node

MOST_FINDINGS = 3
LONGEST_QUOTE = 32  # Characters.
UNLIKE = 0.08  # The mean difference over a node, from which a reader sees it.
VISIBLE_SHIFT = 1.5 * FORGIVEN_SHIFT
NOUNS = {"picture": "A picture", "rule": "A rule", "field": "A field", "table": "A table"}


@dataclass(frozen=True)
class Finding:
    node_id: str
    message: str


def findings(section: Node, score: SectionScore, spots: Mapping[str, Spot]) -> list[Finding]:
    """The causes come before what follows from them."""
    if not score.got:
        return [Finding(section.id, "It does not show at the design's width")]
    placed = list(placings(section, spots))
    wrapped = [
        Finding(each.node.id, f"{_name(each.node)} takes {_lines(each.lines)}, and {each.wanted_lines} in the design")
        for each in placed
        if each.lines != each.wanted_lines
    ]
    found = [*wrapped, *_first_moved(section, placed, score, spots)]
    if abs(taller := score.got.height - score.wanted.height) > VISIBLE_SHIFT:
        found.append(Finding(section.id, f"It is {abs(taller):.0f} px too {'tall' if taller > 0 else 'short'}"))
    return (found or _unlike(section, score))[:MOST_FINDINGS]


def _first_moved(section: Node, placed: list[Placing], score: SectionScore, spots: Mapping[str, Spot]) -> list[Finding]:
    """Later ones are mostly pushed by it."""
    pushed = spots[section.id].box.top - score.wanted.top
    aside = 0 if section.inherits else spots[section.id].box.left - score.wanted.left
    for each in placed:
        right, down = each.right - aside, each.down - pushed
        length, way = max((down, "low"), (-down, "high"), (right, "far right"), (-right, "far left"))
        if length > VISIBLE_SHIFT:
            return [Finding(each.node.id, f"{_name(each.node)} lies {length:.0f} px too {way}")]
    return []


def _unlike(section: Node, score: SectionScore) -> list[Finding]:
    def difference(node: Node) -> float:
        part = score.likeness.difference[node.box.moved(-score.wanted.left, -score.wanted.top).window]
        return float(part.sum()) if part.size and part.mean() > UNLIKE else 0

    leaves = sorted((node for node in section.walk() if not node.children), key=difference, reverse=True)
    return [Finding(node.id, f"{_name(node)} looks different") for node in leaves if difference(node)]


def _name(node: Node) -> str:
    if not (text := node.text):
        return NOUNS.get(node.role, "A box")
    quote = text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE].rstrip()}…"
    return f'The box around "{quote}"' if node.children else f'"{quote}"'


def _lines(count: int) -> str:
    return "1 line" if count == 1 else f"{count} lines"
