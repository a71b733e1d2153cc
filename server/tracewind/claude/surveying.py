"""The two questions about the whole design that come before any code: its regions, and what its parts mean."""

import asyncio
from collections.abc import Sequence

from tracewind.claude.grounding import Grounding
from tracewind.claude.outline import Listing, Outline, OutlineReply, elements_of
from tracewind.claude.questions import Questions
from tracewind.claude.together import together
from tracewind.core.geometry import hull
from tracewind.core.schema import Node, Schema
from tracewind.model.client import Client
from tracewind.model.errors import ModelError
from tracewind.model.images import CLOSE_UP
from tracewind.model.replies import data_in

MOST_ELEMENTS = 150  # In one question, unless one section has more. Every section waits for the longest reply.


async def grounded(client: Client, questions: Questions, labels: Sequence[str]) -> Grounding:
    return data_in(await client.ask(await asyncio.to_thread(questions.grounding, labels)), Grounding)


async def outlined(
    client: Client, questions: Questions, sections: Sequence[Node], schema: Schema
) -> tuple[dict[str, Outline], list[ModelError]]:
    """By the sections' ids. Where a question failed, they have only what was measured."""
    outlines, errors = {section.id: Outline.measured(section) for section in sections}, []

    async def ask(listing: Listing) -> None:
        try:
            reply = await client.ask(await asyncio.to_thread(questions.outline, listing))
            outlines.update(listing.outlines(data_in(reply, OutlineReply)))
        except ModelError as error:
            errors.append(error)

    await together(ask(Listing(batch, schema)) for batch in _batches(sections))
    return outlines, errors


def _batches(sections: Sequence[Node]) -> list[list[Node]]:
    """Neighbours that fit into one image."""
    batches: list[list[Node]] = []
    for section in sections:
        joined = [*batches[-1], section] if batches else []
        elements = sum(len(elements_of(each)) for each in joined)
        if joined and hull(each.box for each in joined).height <= CLOSE_UP.tallest and elements <= MOST_ELEMENTS:
            batches[-1] = joined
        else:
            batches.append([section])
    return batches
