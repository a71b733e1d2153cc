"""Give an element the name and the attributes of a tag, and leave its other props as they are written."""

import html
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tracewind.align.markup import Tag, parse
from tracewind.align.splices import indent_before, line_end_of
from tracewind.align.tokens import Span
from tracewind.core.tags import VOID_TAGS
from tracewind.pipeline.components.changes import Change, Edit, MisfitError, Plain, Restyling
from tracewind.pipeline.components.fresh import Printer
from tracewind.pipeline.components.imports import need
from tracewind.pipeline.components.literals import relettered
from tracewind.pipeline.components.parts import MARKER, Attribute, Element, escaped
from tracewind.pipeline.components.reading import ADDRESSES, FOREIGN
from tracewind.pipeline.components.syntax import Prop
from tracewind.pipeline.components.values import Piece

ABSENT = Attribute((), (), "")


@dataclass(frozen=True)
class Opening:
    old: Element
    new: Tag
    html: str  # That the tag stands in.
    printer: Printer
    parted: Collection[Path]  # The files of shared components whose users now want different looks.

    def changes(self) -> Iterator[Change]:
        old, new = self.old, self.new
        if old.drawing is not None and _shapes(parse(f"<svg>{old.drawing}</svg>").children[0]) != _shapes(new):
            yield from self._other_icon()
        elif new.name != old.name:
            if not (old.markup.name.lower() == old.name or old.name.startswith(FOREIGN)) or VOID_TAGS & {
                old.name,
                new.name,
            }:
                raise MisfitError(old, f"the <{old.markup.name}> is to become a <{new.name}>")
            yield from self._renamed(new.name)
        for name in dict.fromkeys([*old.attributes, *(each.name for each in new.attributes)]):
            before, after = old.attributes.get(name), new.attribute(name)
            if name == "class":
                yield from self._classes(before or ABSENT, after.value_span.of(self.html) if after else "")
            elif not before or not after or html.unescape(before.value) != after.value:
                yield from self._attribute(name, before or ABSENT)

    def _other_icon(self) -> Iterator[Change]:
        old = self.old
        file = old.choice.file if old.choice else old.file
        if not (icon := self.printer.icon(self.new.span.of(self.html), file)):
            raise MisfitError(old, "its icon is to become a drawing")
        name, changes = icon
        yield from changes
        yield from [Edit(file.path, old.choice.span, name)] if old.choice else self._renamed(name)

    def _renamed(self, name: str) -> Iterator[Edit]:
        markup = self.old.markup
        for start in [markup.opening.start + 1] + [markup.closing.start + 2] * bool(
            markup.closing.of(self.old.file.text)
        ):
            yield Edit(self.old.file.path, Span(start, start + len(markup.name)), name)

    def _attribute(self, name: str, before: Attribute) -> Iterator[Change]:
        after = self.new.attribute(name)
        if after and MARKER.search(after.value_span.of(self.html)):
            raise MisfitError(self.old, f"your code in {name} is to be moved")
        if self.old.drawing is not None and not before.props and name != "stroke-width" and before.value:
            return  # The icon's own component sets it.
        if after and len(before.pieces) == 1:
            (piece,) = before.pieces
            if name in ADDRESSES:
                changes = self.printer.address(piece, after.value)
            else:
                changes = list(filter(None, [relettered(piece, after.value)]))
            if changes:
                yield from changes
                return
        yield from self._set(name, before.props, after.value if after else None)

    def _set(self, name: str, props: Sequence[Prop], value: str | None) -> Iterator[Change]:
        file = self.old.file
        for prop in props[value is not None :]:
            yield Edit(file.path, Span(len(file.text[: prop.span.start].rstrip()), prop.span.end), "")
        if value is not None:
            text, needs = self.printer.prop(self.new.name, name, value, file)
            yield from needs
            yield Edit(file.path, props[0].span, text) if props else self._added(text)

    def _added(self, prop: str) -> Edit:
        file, markup = self.old.file, self.old.markup
        last = markup.props[-1].span if markup.props else None
        end = last.end if last else markup.opening.start + len(f"<{markup.name}")
        indent = indent_before(file.text, last.start) if last else None
        return Edit(file.path, Span(end, end), (" " if indent is None else line_end_of(file.text) + indent) + prop)

    def _classes(self, before: Attribute, source: str) -> Iterator[Change]:
        literal = [piece for piece in before.pieces if piece.form != "code"]
        unshown = [name for name in _names(literal) if escaped(name) not in before.value.split()]
        wanted = [*dict.fromkeys(unshown + html.unescape(MARKER.sub(" ", source)).split())]
        loses_code = MARKER.findall(source) != MARKER.findall(before.value)
        if loses_code and MARKER.search(source):
            raise MisfitError(self.old, "your code among its classes is to be moved")
        if not loses_code and set(wanted) == {*_names(literal)}:
            return
        look = self.old.look
        shared = [piece for piece in literal if look and piece in look.attributes.get("class", ABSENT).pieces]
        own = [] if loses_code else [piece for piece in literal if piece not in shared]
        if look and look.file.path in self.parted and not {*_names(shared)} <= {*wanted}:
            if look.hides_code:
                raise MisfitError(self.old, f"it is to look otherwise than your other <{self.old.markup.name}>s")
            yield from self._parted_from(look)
            shared = []
        shares, rest = _shared_out([*shared, *own], wanted, [piece for piece in own if _has_room(piece)])
        if loses_code or (not wanted and all(piece.form == "quoted" for piece in own) and not shared):
            yield from self._set("class", before.props, " ".join(rest) or None)
        elif rest:
            yield self._beside_code(before, rest)
        for piece, names in shares.items():
            if {*names} != {*piece.text.split()} and (wanted or piece.form != "quoted" or shared):
                if not (edit := relettered(piece, _respelled(piece.text, names))):
                    raise MisfitError(self.old, "its classes are to change")
                yield Restyling(edit, self.old) if piece in shared else edit

    def _parted_from(self, look: Element) -> Iterator[Change]:
        """It becomes the element that its component holds, with its props as they are."""
        name = look.markup.name
        if imported := look.file.script.imports.get(name):
            yield (needed := need(self.old.file, name, imported.source, imported.exported))
            name = needed.name
        yield from self._renamed(name)
        yield Plain(self.old)

    def _beside_code(self, before: Attribute, names: Sequence[str]) -> Edit:
        """For an element whose classes are all computed, if it has any."""
        file, code = self.old.file, before.props[0].code if before.props else None
        text, _ = self.printer.prop(self.new.name, "class", " ".join(names), file)
        if file.is_vue or not code:
            return self._added(text)
        span = Span(*code.byte_range)
        literal = relettered(Piece("", file, span, "template"), " ".join(names))
        assert literal
        return Edit(file.path, span, f"`{literal.text} ${{{span.of(file.text)}}}`")


def _shapes(svg: Tag) -> list[int]:
    return [child.signature for child in svg.children]


def _names(pieces: Sequence[Piece]) -> list[str]:
    return [name for piece in pieces for name in piece.text.split()]


def _has_room(piece: Piece) -> bool:
    return piece.form != "template" or bool(piece.text.strip())


def _shared_out(
    pieces: Sequence[Piece], wanted: Sequence[str], roomy: Sequence[Piece]
) -> tuple[dict[Piece, list[str]], list[str]]:
    """A new class goes where one of its kind has left, or else into the last piece: an item's own, if it has one."""
    left = [(name, piece) for piece in pieces for name in piece.text.split() if name not in wanted]
    shares: dict[Piece, list[str]] = {piece: [] for piece in pieces}
    rest: list[str] = []
    for name in wanted:
        holders = [piece for piece in pieces if name in piece.text.split()]
        rivals = [piece for old, piece in left if _kind(old) == _kind(name)]
        for names in [shares[piece] for piece in holders or rivals[:1] or roomy[-1:]] or [rest]:
            names.append(name)
    return shares, rest


def _kind(name: str) -> str:
    return name.lstrip("-").partition("-")[0]


def _respelled(text: str, names: Sequence[str]) -> str:
    """With the white space that it had around and between its classes."""
    words, gap = text.strip(), re.search(r"\s+", text.strip())
    return text.replace(words, (gap[0] if gap else " ").join(names), 1) if words else " ".join(names)
