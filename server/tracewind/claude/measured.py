"""Have the model write a measured section, and take its reply only if that is about as close as the draft."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from tracewind.align.alignment import Placed
from tracewind.align.splices import spliced
from tracewind.browser.rendering import RenderError
from tracewind.check.likeness import FORGIVEN_SHIFT
from tracewind.check.picture import difference_picture
from tracewind.check.render import PHONE
from tracewind.check.sections import SectionScore, score_section
from tracewind.claude import faults
from tracewind.claude.canvas import Canvas, put_in
from tracewind.claude.drawings import Drawings
from tracewind.claude.grounding import CONTENT, Region
from tracewind.claude.identifying import files_in
from tracewind.claude.outline import Outline, place
from tracewind.claude.pictures import PLACEHOLDER, Pictures
from tracewind.claude.placeholders import matched
from tracewind.claude.proofing import Proof, Proofer
from tracewind.claude.questions import Questions
from tracewind.claude.sanitising import Sanitiser, as_section
from tracewind.claude.verdicts import Verdict, classes_in, read, settled
from tracewind.core.design import Pixels
from tracewind.core.page import REGION_ATTRIBUTE, AssetLink, Element
from tracewind.core.schema import Node
from tracewind.model.client import Client
from tracewind.model.images import sliced
from tracewind.model.question import Part, Question

AS_CLOSE = 0.03  # Of likeness. Good code may cost this much, which is less than one misplaced line of text.


@dataclass(frozen=True, eq=False)
class Baseline:
    """What a reply's render is compared with."""

    proofer: Proofer
    design: Pixels  # In CSS pixels.
    draft: Proof


@dataclass(frozen=True, eq=False)
class MeasuredSection:
    canvas: Canvas
    node: Node
    outline: Outline
    regions: list[Region]  # Those that grounding found inside it.
    questions: Questions
    baseline: "asyncio.Future[Baseline | None] | None" = None  # It gives None without a browser.

    async def written(self, client: Client) -> Verdict:
        return await settled(client, await asyncio.to_thread(self.question), self._examined)

    @property
    def _placed(self) -> Placed:
        return self.canvas.link.alignment.section(self.node.id)

    @property
    def _is_instructed(self) -> bool:
        return bool(self.questions.instruction) and self.outline.instructed

    @cached_property
    def _draft(self) -> str:
        return self.canvas.draft(self._placed.tag.span)

    @cached_property
    def _pictures(self) -> Pictures:
        return self.canvas.pictures([self.node], self.questions.design)

    def question(self) -> Question:
        name, mark = self.outline.name or self._placed.name, f'{REGION_ATTRIBUTE}="{{}}"'
        found = (
            f"The {each.label} lies at about {place(each.box, self.node.box)}."
            + f' Give it id="{each.label}".' * each.is_users
            for each in self.regions
            if each.label != CONTENT
        )
        return self.questions.section(
            self.node.box,
            Drawings(self._draft).emptied.replace(mark.format(self._placed.name), mark.format(name), 1),
            instructed=self._is_instructed,
            name=name,
            layout="\n".join([self.outline.described(self.node, self.canvas.link.record.tree), *found]),
            theme=self.canvas.theme,
            pictures=self._pictures.described(dict(self.outline.alts)),
            around=self.canvas.around(self._placed.tag),
        )

    async def _examined(self, reply: str) -> Verdict:
        verdict = await asyncio.to_thread(self.read, reply)
        if verdict.faults:
            return verdict
        (element,), baseline = verdict.elements, await asyncio.shield(self.baseline) if self.baseline else None
        try:
            if baseline and PLACEHOLDER in files_in(element):
                element = self._mapped(element, await self.proof(element, baseline.proofer))
            verdict = replace(verdict, elements=(element,)).with_assets(self._pictures.to_write([element]))
            if self._is_instructed:
                return verdict
            if PLACEHOLDER in files_in(element):
                return verdict.faulted("a picture has no file, and matches none of the design's")
            if not baseline:
                return verdict.faulted(*self._lost_pictures(element))
            proof = await self.proof(element, baseline.proofer)
            return await asyncio.to_thread(self._compared, verdict, proof, baseline)
        except RenderError:
            return verdict.faulted("the browser cannot render it")

    def read(self, reply: str) -> Verdict:
        sanitiser = Sanitiser(self._pictures.files, self.questions.instruction)
        verdict = read(reply, self._draft, sanitiser, self.canvas, is_section=True)
        if len(verdict.elements) != 1:
            return verdict
        element = as_section(verdict.elements[0], self._placed.name)
        verdict = replace(verdict, elements=(element,))
        if self._is_instructed:
            return verdict
        lost = faults.lost_text(element, self.outline.texts(self.node))
        return verdict.faulted(*lost, *faults.covering(element, classes_in(self._draft)))

    async def proof(self, element: Element, proofer: Proofer) -> Proof:
        text = self.canvas.link.source.text
        page = spliced(text, [put_in(text, self._placed.tag.span, self.canvas.lines([element]))])
        return await proofer.proof(page, self._pictures.to_write([element]), self._placed.name)

    def _mapped(self, element: Element, proof: Proof) -> Element:
        free, around = self._pictures.unused_by(element), proof.render.boxes.get(self._placed.name)
        pairs = matched(proof.placeholders, around, [node.box for node, _ in free], self.node.box) if around else {}
        files = (free[pairs[index]][1] if index in pairs else PLACEHOLDER for index in range(len(proof.placeholders)))

        def visit(each: Element) -> Element:
            attributes = tuple(
                (name, AssetLink(next(files, PLACEHOLDER)) if value == AssetLink(PLACEHOLDER) else value)
                for name, value in each.attributes
            )
            children = tuple(child if isinstance(child, str) else visit(child) for child in each.children)
            return replace(each, attributes=attributes, children=children)

        return visit(element)

    def _lost_pictures(self, element: Element) -> Iterator[str]:
        """With a render to look at, a picture may give way to markup that looks the same."""
        if lost := dict.fromkeys(file for _, file in self._pictures.unused_by(element)):
            yield f"pictures are missing: {', '.join(lost)}"

    def _compared(self, verdict: Verdict, proof: Proof, baseline: Baseline) -> Verdict:
        name, before, after = self._placed.name, baseline.draft.render, proof.render
        old, new = (
            score_section(baseline.design, self.node.box, each.pixels, each.boxes.get(name)) for each in (before, after)
        )
        if new.score < old.score - AS_CLOSE:
            sizes = f"{new.got.width:.0f}x{new.got.height:.0f}" if new.got else "nothing"
            verdict = replace(verdict, evidence=self._evidence(new, proof, baseline)).faulted(
                f"it looks less like the design than the draft does ({new.score:.2f} against {old.score:.2f}), and "
                f"measures {sizes} for the design's {self.node.box.width:.0f}x{self.node.box.height:.0f}"
            )
        others = ((other, box, after.boxes.get(other, box)) for other, box in before.boxes.items() if other != name)
        if moved := [
            other
            for other, box, now in others
            if max(abs(box.left - now.left), abs(box.right - now.right)) > FORGIVEN_SHIFT
        ]:
            verdict = verdict.faulted(f'it pushes the section "{moved[0]}" sideways')
        if proof.phone_width > max(baseline.draft.phone_width, PHONE) + FORGIVEN_SHIFT:
            verdict = verdict.faulted(f"it is {proof.phone_width:.0f} px wide in a window of {PHONE}")
        return verdict

    def _evidence(self, score: SectionScore, proof: Proof, baseline: Baseline) -> tuple[Part, ...]:
        shown = proof.render.pixels[score.got.window] if score.got else None
        if shown is None or not shown.size:
            return ()
        difference = difference_picture(baseline.design, {"": score}, 1)[self.node.box.window]
        return (*sliced(shown, 1).slices, *sliced(difference, 1).slices)
