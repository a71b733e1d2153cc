"""DOne's pairwise judge: a model sees a design and two renders, and names the closer one."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from pydantic import BaseModel

from tracewind.claude.together import together
from tracewind.evaluation.evaluate import Result
from tracewind.evaluation.folder import Folder
from tracewind.evaluation.readings import Reading
from tracewind.model.access import Access
from tracewind.model.client import Client, connected
from tracewind.model.errors import ModelError
from tracewind.model.images import OVERVIEW, sliced
from tracewind.model.question import Part, Question
from tracewind.model.replies import data_in
from tracewind.model.spending import Ledger
from tracewind.prompts import prompt

LONGEST_VERDICT = 4000  # Tokens, thinking included.


class Choice(BaseModel):
    reason: str
    closer: Literal["A", "B"]


@dataclass(frozen=True)
class Judgement:
    wins: dict[str, float]  # By page: 1, 0, or a half where the two orders disagree.
    failures: dict[str, str]  # The pages on which the judge gave no verdict.

    @property
    def share(self) -> float | None:
        return fmean(self.wins.values()) if self.wins else None


async def judged(
    ours: Sequence[Result], rivals: Sequence[Result], folder: Folder, access: Access, ledger: Ledger
) -> Judgement:
    """Each pair is shown in both orders, since a model favours one position. A page that failed loses unseen."""
    judgement = Judgement({}, {})
    async with connected(access, ledger) as client:
        for own, rival in zip(ours, rivals, strict=True):
            try:
                judgement.wins[own.id] = await _wins(client, own, rival, folder)
            except ModelError as error:
                judgement.failures[own.id] = str(error)
    return judgement


async def _wins(client: Client, own: Result, rival: Result, folder: Folder) -> float:
    if not (own.reference and own.generated and rival.generated):
        return (1 + bool(own.generated) - bool(rival.generated)) / 2

    def shown(reading: Reading) -> tuple[Part, ...]:
        return sliced(reading.pixels(folder), 1, OVERVIEW).slices

    design, ours, theirs = map(shown, (own.reference, own.generated, rival.generated))

    async def closer(first: tuple[Part, ...], second: tuple[Part, ...]) -> str:
        parts = ("The design:", *design, "Page A:", *first, "Page B:", *second, prompt("judge"))
        return data_in(
            await client.ask(Question(prompt("system"), parts, LONGEST_VERDICT, shape=Choice)), Choice
        ).closer

    as_first, as_second = await together((closer(ours, theirs), closer(theirs, ours)))
    return ((as_first == "A") + (as_second == "B")) / 2
