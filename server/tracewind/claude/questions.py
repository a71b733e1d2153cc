"""Put together what the model is asked. The words are in the prompts package."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tracewind.claude.grounding import CONTENT, LABELS
from tracewind.claude.outline import Listing, OutlineReply
from tracewind.claude.sketch_plan import FONTS
from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.model.images import OVERVIEW, Strip, part_of
from tracewind.model.question import Part, Question, tokens_in
from tracewind.prompts import prompt

ROOM_TO_THINK = 12_000  # Tokens of a reply, besides those for what it has to write out.
LONGEST_REPLY = 64_000
SKETCH_MARGIN = 12  # CSS pixels, since the model's own boxes are loose.


@dataclass(frozen=True, eq=False)
class Questions:
    """Grounding begins as every section's question does, so it fills the API's cache before they are sent."""

    design: Design
    instruction: str = ""

    @cached_property
    def overview(self) -> Strip:
        return part_of(self.design, self.design.box, OVERVIEW)

    def grounding(self, labels: Sequence[str]) -> Question:
        names = ", ".join(f"`{label}`" for label in dict.fromkeys((*LABELS, *labels, CONTENT)))
        task = prompt("grounding", labels=names, fonts=", ".join(FONTS), instruction=self._instruction)
        return self._after_overview((task,), "")

    def outline(self, listing: Listing) -> Question:
        strip = part_of(self.design, listing.box)
        task = prompt("outline", image=strip.description, measured=listing, instruction=self._instruction)
        return Question(prompt("system"), (*strip.slices, task), _room_for(task), shape=OutlineReply)

    def section(self, box: Box, draft: str, *, instructed: bool, **blanks: str) -> Question:
        strip, instruction = part_of(self.design, box), self._instruction if instructed else ""
        sizes = {"width": round(box.width), "height": round(box.height), "window": round(self.design.box.width)}
        task = prompt("section", image=strip.description, draft=draft, instruction=instruction, **sizes, **blanks)
        return self._after_overview((*strip.slices, task), draft)

    def sketch(self, box: Box, **blanks: str) -> Question:
        task = prompt("sketch", instruction=self._instruction, **blanks)
        return self._after_overview((*part_of(self.design, box.grown(SKETCH_MARGIN)).slices, task), task)

    def whole_page(self, aids: str) -> Question:
        strip = part_of(self.design, self.design.box)
        task = prompt("page", window=round(self.design.box.width), aids=aids)
        question = coding((*strip.slices, prompt("overview", image=strip.description), task), "")
        return replace(question, most_tokens=LONGEST_REPLY // 2)

    @property
    def _instruction(self) -> str:
        return prompt("instruction", instruction=self.instruction) if self.instruction else ""

    def _after_overview(self, parts: tuple[Part, ...], model_for_size: str) -> Question:
        shared: tuple[Part, ...] = (*self.overview.slices, prompt("overview", image=self.overview.description))
        return coding(parts, model_for_size, shared)


def coding(parts: tuple[Part, ...], like: str, shared: tuple[Part, ...] = ()) -> Question:
    """For markup that is about as long as `like`."""
    return Question(f"{prompt('system')}\n\n{prompt('manner')}", parts, _room_for(like), shared)


def repair(question: Question, reply: str, faults: Sequence[str], evidence: Sequence[Part]) -> Question:
    """One turn, since the API rejects an earlier turn that lacks its thinking."""
    shown = (prompt("difference"), *evidence) if evidence else ()
    task = prompt("repair", reply=reply, faults="\n".join(f"- {fault}" for fault in faults))
    return replace(question, parts=(*question.parts, *shown, task))


def _room_for(text: str) -> int:
    return min(ROOM_TO_THINK + 2 * tokens_in(text), LONGEST_REPLY)
