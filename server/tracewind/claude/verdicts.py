"""Ask for markup, examine it, and give the model one chance to mend its faults."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from tracewind.align.markup import Tag, parse
from tracewind.claude import faults, questions
from tracewind.claude.canvas import Canvas
from tracewind.claude.drawings import Drawings
from tracewind.claude.sanitising import Sanitiser
from tracewind.core.errors import TracewindError
from tracewind.core.page import REGION_ATTRIBUTE, Element
from tracewind.model.client import Client
from tracewind.model.errors import ModelError
from tracewind.model.question import Part, Question
from tracewind.model.replies import markup_in


@dataclass(frozen=True)
class Verdict:
    elements: tuple[Element, ...] = ()
    faults: tuple[str, ...] = ()  # Any of these refuses the reply.
    doubts: tuple[str, ...] = ()  # These only ask for a repair.
    removed: tuple[str, ...] = ()  # By the sanitiser.
    evidence: tuple[Part, ...] = ()
    assets: Mapping[str, bytes] = field(default_factory=dict)  # The new files that it needs.

    def with_assets(self, assets: Mapping[str, bytes]) -> "Verdict":
        return replace(self, assets={**self.assets, **assets})

    def faulted(self, *found: str) -> "Verdict":
        return replace(self, faults=(*self.faults, *found))


async def settled(client: Client, question: Question, examine: Callable[[str], Awaitable[Verdict]]) -> Verdict:
    reply = await client.ask(question)
    first = await examine(reply)
    if not (first.faults or first.doubts):
        return first
    told = [*first.faults, *first.doubts, *(f"{each} was removed" for each in first.removed)]
    second = await examine(await client.ask(questions.repair(question, reply, told, first.evidence)))
    return first if second.faults and not first.faults else second


def read(reply: str, old: str, sanitiser: Sanitiser, canvas: Canvas, *, is_section: bool) -> Verdict:
    """The checks that every reply gets. `old` is the markup that it would replace."""
    drawings = Drawings(old)
    try:
        tags = _content(parse(drawings.filled(markup_in(reply))), is_section=is_section)
    except ModelError:
        return Verdict(faults=("the reply holds no HTML",))
    elements = tuple(sanitiser.elements(tags))
    removed = tuple(dict.fromkeys(sanitiser.removed))
    verdict = Verdict(elements, tuple(faults.flaws_in(tags, old)), removed=removed, assets=drawings.licences)
    if not elements or (is_section and len(elements) > 1):
        return verdict.faulted("the reply must be one root element" if elements else "the reply holds no usable HTML")
    known = classes_in(old)
    try:
        return verdict.faulted(*faults.bad_classes(elements, canvas.css_for(elements), known))
    except TracewindError:
        return verdict.faulted("Tailwind cannot compile its classes")


def classes_in(markup: str) -> Collection[str]:
    return {name for tag in parse(markup).walk() for name in tag.get("class").split()}


def _content(root: Tag, *, is_section: bool) -> list[Tag]:
    """A model may write a whole document, or repeat the tags around the section."""
    top = root.find("body") or root.find("html") or root
    marked = [tag for tag in top.walk() if tag.attribute(REGION_ATTRIBUTE)]
    is_wrapped = is_section and marked and marked[0].parent is not top and marked[0] is not top
    return marked[:1] if is_wrapped else top.children
