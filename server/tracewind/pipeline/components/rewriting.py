"""Find the least edits that make the files show the changed HTML."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from tracewind.align.markup import SPACE, SPACES, Tag, parse
from tracewind.align.matching import pair
from tracewind.align.merge.sides import Version
from tracewind.align.splices import indent_before, laid_out, line_end_of, replacing
from tracewind.align.tokens import Span
from tracewind.core.order import unmoved
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.tags import VOID_TAGS
from tracewind.pipeline.components.changes import Adapted, Change, Dropped, Edit, MisfitError, Moved, Plain, folded
from tracewind.pipeline.components.fresh import Printer
from tracewind.pipeline.components.literals import relettered
from tracewind.pipeline.components.openings import Opening
from tracewind.pipeline.components.parts import MARKER, Code, Element, Group, Part, Repeat, Text
from tracewind.pipeline.components.reading import FOREIGN
from tracewind.pipeline.components.repeats import Items
from tracewind.pipeline.components.runs import Bit, Partners, Run, as_partners, bit_of, bits_in, runs_in
from tracewind.pipeline.components.syntax import Markup
from tracewind.pipeline.components.values import Scope
from tracewind.pipeline.components.view import View

HOLE = re.compile(r"<hole(\d+)\s*(?:/>|></hole\d+\s*>)")
LINE_START = re.compile(r"[ \t]*")
BRANCH = re.compile(r"""<(?:"[^"]*"|[^>"])*\sv-else""")  # It must follow its condition at once.


@dataclass(frozen=True)
class Rewriter:
    view: View
    html: str  # What the files are to show.
    partners: Partners
    printer: Printer
    generated: Version  # The page as the design now has it.
    forced: bool  # The user has agreed to lose the code that is in the way.
    parted: Collection[Path] = ()  # See `Opening`.
    settled: Collection[Part] = ()  # Sections whose files are printed again.
    plain: Collection[Tag] = ()  # New sections that cannot use the page's other components.

    def changes(self, body: Tag) -> list[Change]:
        whole = self.view.body
        return (
            self._element(whole, body) if isinstance(whole, Element) else self._content(whole, bits_in(body, self.html))
        )

    def _rewritten(self, part: Part, bits: Sequence[Bit]) -> list[Change]:
        """In place, or else as new markup around what can stay."""
        if part in self.settled or "".join(bit.source for bit in bits) == part.shown.of(self.view.text):
            return []
        tags = [bit.tag for bit in bits if bit.tag]
        try:
            if isinstance(part, Element):
                return self._element(part, tags[0])
            if isinstance(part, Repeat):
                return self._items(part).changes(tags, forced=self.forced)
            return self._content(part, bits)
        except MisfitError as misfit:
            if misfit.is_final or (any(each.hides_code for each in misfit.part.walk()) and not self.forced):
                raise
            try:
                text, changes = self._printed([Run(None, [bit]) for bit in bits], part, part.span.start, is_same=True)
            except MisfitError:
                raise misfit from None
            return [Edit(part.file.path, part.span, text), Dropped(part), *changes]

    def _element(self, old: Element, new: Tag) -> list[Change]:
        changes = list(Opening(old, new, self.html, self.printer, self.parted).changes())
        return changes + (self._content(old, bits_in(new, self.html)) if old.drawing is None else [])

    def _items(self, loop: Repeat) -> Items:
        def rewritten(index: int, tag: Tag) -> list[Change]:
            item, partners = loop.children[index], self.partners
            element, text = item.elements[0], self.generated.text if self.generated.root in tag.lineage() else self.html
            if partners.get(tag) is not element:
                old = parse(self.view.text).innermost(element.shown)
                partners = as_partners(self.view, pair(old, tag))
            return replace(self, html=text, partners=partners)._rewritten(item, [bit_of(tag, text)])

        def generated_with(tag: Tag) -> list[Tag]:
            twin = next((each for each in self.generated.root.walk() if each.signature == tag.signature), None)
            return [each for each in twin.parent.children if each.name == tag.name] if twin and twin.parent else []

        return Items(loop, self.partners, rewritten, generated_with)

    def _runs(self, bits: Sequence[Bit], holder: Part, scope: Scope) -> list[Run]:
        """A loop takes the new neighbours that are like its items."""
        runs = runs_in(bits, holder, scope, self.partners)
        for step in (1, -1):
            index = 0
            while index < len(runs):
                run, beside = runs[index], index + step
                other = runs[beside] if 0 <= beside < len(runs) else None
                if isinstance(run.part, Repeat) and other and not other.part and (tag := other.bits[0].tag):
                    together = run.bits + other.bits if step > 0 else other.bits + run.bits
                    is_like = tag.name == run.part.elements[0].name and not tag.attribute(REGION_ATTRIBUTE)
                    if is_like and self._items(run.part).takes([bit.tag for bit in together if bit.tag]):
                        index = min(index, beside)
                        runs[index : index + 2] = [Run(run.part, together)]
                        continue
                index += 1
        return runs

    def _content(self, holder: Part, bits: Sequence[Bit]) -> list[Change]:
        runs = self._runs(bits, holder, _inner_scope(holder))
        before = _outline(
            ["".join(each.text for each in part.pieces) if isinstance(part, Text) else part for part in holder.children]
        )
        after = _outline([run.part or run.bits[0].words or run.bits[0] for run in runs])
        markup = holder.markup if isinstance(holder, Element | Group) else None
        has_words = any(isinstance(each, str) and each.strip() for each in (*before, *after))
        if [*before] == [*after] or (not has_words and _solid(before) == _solid(after)):
            changes = [change for run in runs if run.part for change in self._rewritten(run.part, run.bits)]
            if (reworded := self._reworded(holder, runs)) is not None:
                return changes + reworded
        if not markup:
            raise MisfitError(holder, "what your code here holds is to be arranged in another way")
        if has_words or not _solid(before):
            return self._refilled(holder, markup, runs)
        return list(self._arranged(holder, [run for run in runs if run.part or run.bits[0].words is None]))

    def _reworded(self, holder: Part, runs: Sequence[Run]) -> list[Change] | None:
        """None unless each text that changes is one literal."""
        texts = [part for part in holder.children if isinstance(part, Text)]
        literals = [found for part in texts if (found := [each for each in part.pieces if each.text.strip(SPACE)])]
        wanted = [words for run in runs if not run.part and (words := _normal(run.bits[0].words or ""))]
        olds = [_normal("".join(each.text for each in part.pieces)) for part in texts]
        changes: list[Change] = []
        for (piece, *others), old, new in zip(literals, filter(None, olds), wanted, strict=True):
            if old == new:
                continue
            if piece.form == "words":
                source = piece.span.of(piece.file.text)
                span = Span(piece.span.end - len(source.lstrip(SPACE)), piece.span.start + len(source.rstrip(SPACE)))
                edit: Edit | None = Edit(piece.file.path, span, self.printer.words(new, piece.file, span))
            else:
                edit = relettered(piece, piece.text.replace(piece.text.strip(SPACE), new, 1))
            if others or not edit:
                return None
            changes.append(edit)
        return changes

    def _refilled(self, holder: Part, markup: Markup, runs: Sequence[Run]) -> list[Change]:
        file = holder.file
        name = holder.name if isinstance(holder, Element) and holder.name == markup.name != "a" else "span"
        text, changes = self._printed(runs, holder, markup.span.start, within=name)
        if markup.closing.of(file.text):
            edit = Edit(file.path, Span(markup.opening.end, markup.closing.start), text)
        else:
            start = markup.opening.start + len(markup.opening.of(file.text).removesuffix("/>").rstrip())
            edit = Edit(file.path, Span(start, markup.opening.end), f">{text}</{markup.name}>")
        return [edit, *map(Dropped, holder.children), *changes]

    def _arranged(self, holder: Part, runs: Sequence[Run]) -> Iterator[Change]:
        file, children = holder.file, [part for part in holder.children if not isinstance(part, Text)]
        present = [run.part for run in runs if run.part and run.part in children]
        staying = unmoved(present, children.index, lambda _: 0)
        for part in (each for each in children if each not in staying):
            yield from (Edit(file.path, replacing(file.text, part.span, []).span, ""), Dropped(part))
        conditions: dict[Part | None, Part] = {part: first for first, part in pairwise(children) if _is_branch(part)}
        earlier: Part | None = None
        for index, run in enumerate(runs):
            if run.part in conditions and (not index or runs[index - 1].part is not conditions[run.part]):
                raise MisfitError(holder, "something is to stand between the branches of your condition", is_final=True)
            if run.part and run.part in staying:
                earlier = run.part
                yield from self._rewritten(run.part, run.bits)
                continue
            like = (earlier or children[0]).span.start
            text, changes = self._printed([run], holder, like)
            indent = indent_before(file.text, like)
            at = earlier.span.end if earlier else len(file.text[:like].rstrip(SPACE))
            yield from (
                Edit(file.path, Span(at, at), ("" if indent is None else line_end_of(file.text) + indent) + text),
                *changes,
            )

    def _printed(
        self, runs: Sequence[Run], holder: Part, at: int, *, within: str = "", is_same: bool = False
    ) -> tuple[str, list[Change]]:
        """New markup for the line of an offset, with the user's own text for each part that they have already."""
        file, scope = holder.file, holder.scope if is_same else _inner_scope(holder)
        holes: list[Run] = []

        def shown(run: Run, *, is_top: bool = False) -> str:
            tag = run.bits[0].tag
            if run.part or (tag and tag.attribute(REGION_ATTRIBUTE) and not (is_top and is_same)):
                holes.append(run)
                return f"<hole{len(holes) - 1}></hole{len(holes) - 1}>"
            if not tag:
                return self._without_code(run.bits[0].source, holder, is_code=run.bits[0].is_code)
            inner = "".join(map(shown, self._runs(bits_in(tag, self.html), holder, scope)))
            name = self._without_code(tag.name, holder, is_code=tag.name.startswith(FOREIGN)) or "div"
            sources = (each.span.of(self.html) for each in tag.attributes)
            attributes = (self._attribute_without_code(each, holder) for each in sources)
            return f"<{' '.join([name, *filter(None, attributes)])}>" + (f"{inner}</{name}>" * (name not in VOID_TAGS))

        markup = "".join(shown(run, is_top=True) for run in runs)
        lines, changes = self.printer.lines(markup, file, within)
        changes += [Plain(holder)] * (HOLE.sub("", markup) != "")
        new = (run.bits[0] for run in runs if not run.part and self.forced)
        changes += [Adapted(bit.tag) for bit in new if bit.tag and _has_code(bit.source)]
        indent = _indentation(file.text, at)
        text = laid_out(lines, file.text, indent)

        def filled(hole: re.Match[str]) -> str:
            run = holes[int(hole[1])]
            if run.part:
                source, others = folded(file, run.part.span, self._rewritten(run.part, run.bits))
                changes.extend([Moved(run.part), *others])
                former, end = _indentation(file.text, run.part.span.start), line_end_of(file.text)
                return source.replace(end + former, end + _indentation(indent + text, len(indent) + hole.start()))
            bit = run.bits[0]
            self._without_code("", holder, is_code=_has_code(bit.source))
            use, others = self.printer.section(bit.source, file, is_plain=bit.tag in self.plain)
            changes.extend(others)
            return use

        return HOLE.sub(filled, text), changes

    def _attribute_without_code(self, source: str, holder: Part) -> str:
        if source.startswith("class="):
            return MARKER.sub(lambda code: self._without_code(code[0], holder, is_code=True), source)
        return self._without_code(source, holder, is_code=bool(MARKER.search(source)))

    def _without_code(self, source: str, holder: Part, *, is_code: bool) -> str:
        if is_code and not self.forced:
            raise MisfitError(holder, "the markup around your code is to be written anew")
        return "" if is_code else source


def _has_code(markup: str) -> bool:
    return bool(MARKER.search(markup)) or f"<{FOREIGN}" in markup


def _inner_scope(holder: Part) -> Scope:
    inner = (part.scope for part in holder.children if not isinstance(part, Code))
    return next(inner, holder.scope)


def _outline(content: Sequence[str | Part | Bit]) -> list[str | Part | Bit]:
    """Of a text, only whether it has words, and white space towards a neighbour."""
    outline: list[str | Part | Bit] = []
    for index, each in enumerate(content):
        if isinstance(each, str):
            each = re.sub(f"[^{SPACE}](.*[^{SPACE}])?", "w", SPACES.sub(" ", each))
            each = each.lstrip() if index == 0 else each
            each = each.rstrip() if index == len(content) - 1 else each
        outline += [each] * (each != "")
    return outline


def _solid(outline: Sequence[str | Part | Bit]) -> list[Part | Bit]:
    return [each for each in outline if not isinstance(each, str)]


def _normal(words: str) -> str:
    return SPACES.sub(" ", words).strip(SPACE)


def _indentation(text: str, offset: int) -> str:
    match = LINE_START.match(text, text.rfind("\n", 0, offset) + 1)
    return match[0] if match else ""


def _is_branch(part: Part) -> bool:
    return bool(BRANCH.match(part.file.text, *part.span))
