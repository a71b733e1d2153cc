"""Have the model write a section of a sketch. There is nothing to be like, so only the static checks apply."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from tracewind.claude import faults
from tracewind.claude.canvas import Canvas
from tracewind.claude.pictures import Pictures
from tracewind.claude.questions import Questions
from tracewind.claude.sanitising import Sanitiser, as_section
from tracewind.claude.verdicts import Verdict, read, settled
from tracewind.core.page import Element
from tracewind.core.schema import Node
from tracewind.model.client import Client
from tracewind.model.question import Question
from tracewind.prompts import prompt
from tracewind.writers.elements import ElementWriter


@dataclass(frozen=True, eq=False)
class SketchedSection:
    canvas: Canvas
    node: Node
    questions: Questions
    about: str  # The site's subject.
    descriptions: Mapping[str, str]  # Of all the page's sections, by name.

    async def written(self, client: Client) -> Verdict:
        question = await asyncio.to_thread(self._question)
        return await settled(client, question, lambda reply: asyncio.to_thread(self._examined, reply))

    @cached_property
    def _shell(self) -> Element:
        """The empty root, with the classes that seat it in the page."""
        return ElementWriter(self.canvas.link.record.tree).element(self.node.id)

    @cached_property
    def _pictures(self) -> Pictures:
        return self.canvas.pictures([])

    def _question(self) -> Question:
        tree = self.canvas.link.record.tree
        is_column = tree.pinned or any(each.layout.flow == "row" for each in tree.ancestors(self.node.id))
        seat = "column" if is_column else "phone" if tree.root.layout.max_width else "band"
        first = next((each for each in tree.sections if each.role == "section"), tree.sections[0])
        share = f"{self.node.box.width / tree.root.box.width:.0%}"
        return self.questions.sketch(
            self.node.box,
            name=self.node.region or "",
            about=self.about,
            sections="\n".join(f"{name}: {text}".rstrip(": ") for name, text in self.descriptions.items()),
            title_section=first.region or "",
            seat=prompt(f"seat-{seat}", share=share),
            theme=self.canvas.theme,
            draft="\n".join(self.canvas.lines([self._shell])),
        )

    def _examined(self, reply: str) -> Verdict:
        shell = "\n".join(self.canvas.lines([self._shell]))
        sanitiser = Sanitiser(self._pictures.files, self.questions.instruction)
        verdict = read(reply, shell, sanitiser, self.canvas, is_section=True)
        if verdict.faults:
            return verdict
        element = as_section(verdict.elements[0], self.node.region or "")
        element = replace(element, classes=tuple(dict.fromkeys((*element.classes, *self._shell.classes))))
        verdict = replace(verdict, elements=(element,)).with_assets(self._pictures.to_write([element]))
        return verdict.faulted(*faults.covering(element, ()), *["the section is empty"] * (not element.children))
