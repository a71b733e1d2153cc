"""Carry what a phone design gave a page over to a newly measured tree of it."""

from dataclasses import dataclass, field, replace

from tracewind.core.schema import Node, Schema
from tracewind.schema.pairing.leaves import is_apart
from tracewind.schema.pairing.unseen import fold, hidden
from tracewind.schema.updating.trees import with_children


def desktop_only(schema: Schema) -> Schema:
    """Without the nodes whose boxes lie in the phone design."""

    def stripped(node: Node) -> Node:
        return with_children(node, [stripped(child) for child in node.children if not child.layout.hidden])

    return schema.model_copy(update={"root": stripped(schema.root)})


def phone_assets(schema: Schema) -> set[str]:
    """Those that were cut from the phone design."""
    wide = {node.asset or node.paint.backdrop for node in desktop_only(schema).root.walk()}
    return {name for node in schema.root.walk() for name in node.assets if name not in wide}


@dataclass
class Keeper:
    """New nodes keep the layouts that were guessed for them, and so show on phones too."""

    old: Schema
    new: Schema
    rearranged: set[str] = field(default_factory=set)  # Ids of sections, or of the root, that must be paired again.

    def root(self) -> Node:
        return self._kept(self.old.root, self.new.root, self.new.root.id)

    def _kept(self, old: Node, new: Node, section: str) -> Node:
        if is_apart(new):
            return new
        section = new.id if new.region else section
        if old.narrow and old.narrow.hidden:
            return hidden(new)
        if old.narrow and old.narrow.folds:
            return fold(new, old.narrow.order)
        formers = _formers(old, new)
        if formers is None:
            self.rearranged.add(section)
            return new
        children = [
            self._kept(former, child, section) if former else self._newcomer(child)
            for former, child in zip(formers, new.children, strict=True)
        ]
        names = [former and former.id for former in formers]
        for index, extra in enumerate(old.children if old.id == new.id else ()):
            if extra.layout.hidden:
                before = (names.index(each.id) + 1 for each in reversed(old.children[:index]) if each.id in names)
                place = next(before, 0)
                children.insert(place, extra)
                names.insert(place, extra.id)
        return with_children(self._as_narrow_as(old, new), children)

    def _newcomer(self, node: Node) -> Node:
        extras = (each.text for each in self.old.root.walk() if each.layout.hidden)
        if (
            node.text
            and not is_apart(node)
            and any(text and (text in node.text or node.text in text) for text in extras)
        ):
            self.rearranged.add(self.new.root.id)  # It would stand twice on a phone.
        return node

    def _as_narrow_as(self, old: Node, new: Node) -> Node:
        narrow = old.narrow or old.layout
        if narrow.dissolves:
            narrow = replace(new.layout, dissolves=True)
        elif old.runs and new.runs:
            size = narrow.font_size or self.old.type.styles[old.main_run.style].size
            is_same = (size, narrow.line_height) == (
                self.new.type.styles[new.main_run.style].size,
                new.layout.line_height,
            )
            narrow = replace(narrow, font_size=None if is_same else size)
        narrow = replace(narrow, trims=new.layout.trims)
        return new.model_copy(
            update={"narrow": None if narrow == new.layout else narrow, "narrow_paint": old.narrow_paint}
        )


def _formers(old: Node, new: Node) -> list[Node | None] | None:
    """The old child that each new one is, or is like. None where the node is built in another way now."""
    known = {child.id: child for child in old.children if not child.layout.hidden}
    if _kind(old) != _kind(new):
        return None
    if known.keys().isdisjoint(child.id for child in new.children):
        return [*known.values()] if [*map(_kind, known.values())] == [*map(_kind, new.children)] else None
    formers: list[Node | None] = []
    for child in new.children:
        like = (each for each in reversed(known.values()) if each.repeated and _shape(each) == _shape(child))
        formers.append(known.get(child.id) or next(like, None))
    staying = {
        each.text for child, former in zip(new.children, formers, strict=True) if former for each in child.walk()
    }
    gone = {each.text for child in known.values() for each in child.walk() if each.runs} - staying
    come = (child for child, former in zip(new.children, formers, strict=True) if not former)
    return None if any(each.runs and each.text in gone for child in come for each in child.walk()) else formers


def _kind(node: Node) -> object:
    return node.layout.flow, bool(node.runs), node.is_picture, bool(node.children)


def _shape(node: Node) -> object:
    return [_kind(each) for each in node.walk() if not each.layout.hidden]
