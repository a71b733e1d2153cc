"""Values that a page spells out because its project has no tokens for them."""

from collections.abc import Iterator

from tracewind.pipeline.hints.hint import Hint, name_span
from tracewind.pipeline.linking import Link
from tracewind.pipeline.retheming import current_tailwind, offer_for


def missing_tokens(link: Link) -> Iterator[Hint]:
    offer, sections = offer_for(link.record.tree, current_tailwind(link, {})), link.alignment.sections
    if offer and sections:
        advice = f"A quick fix adds them to {offer.tailwind.entry.name}."
        advice = advice if offer.is_for_stylesheet else f"Add this to {offer.place}: {' '.join(offer.lines)}"
        yield Hint("missing-tokens", name_span(sections[0].tag), f"{offer.problem} {advice}")
