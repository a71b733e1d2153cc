"""Sections that a check found weak, for as long as they are as it saw them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tracewind.check.findings import Finding
from tracewind.check.sections import WEAK
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.pipeline.checking import Check
from tracewind.pipeline.hints.hint import Hint, name_span
from tracewind.pipeline.linking import Link


@dataclass(frozen=True)
class Weakness:
    signature: int  # Of the section's markup.
    score: float
    findings: tuple[Finding, ...]


def weaknesses(check: Check) -> dict[str, Weakness]:
    """By section id."""
    signatures = {section.id: section.tag.signature for section in check.link.alignment.sections}
    weak = (each for each in check.under(WEAK) if each.id in signatures)
    return {each.id: Weakness(signatures[each.id], each.score, each.findings) for each in weak}


def weak_sections(link: Link, known: Mapping[str, Weakness]) -> Iterator[Hint]:
    for section in link.alignment.sections:
        if (weak := known.get(section.id)) and weak.signature == section.tag.signature:
            name = section.tag.attribute(REGION_ATTRIBUTE)
            causes = [(name_span(section.nodes.get(each.node_id, section.tag)), each.message) for each in weak.findings]
            message = f"{section.name} scores {weak.score:.2f} against the design."
            message += f" {causes[0][1]}." if causes else ""
            yield Hint("weak-section", name.span if name else name_span(section.tag), message, tuple(causes[1:]))
