"""Match the two designs' leaves, put the desktop's tree over the phone's boxes, and solve its lengths."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tracewind.core.scene import Text
from tracewind.core.schema import Node, Schema
from tracewind.schema.pairing.extras import find_extras, host_of
from tracewind.schema.pairing.flows import set_flows
from tracewind.schema.pairing.frames import Frame, Framer, is_painted
from tracewind.schema.pairing.leaves import is_leaf
from tracewind.schema.pairing.menus import Menu, find_menu
from tracewind.schema.pairing.parts import Part, Sightings, part_of
from tracewind.schema.pairing.pictures import match_pictures
from tracewind.schema.pairing.spacing import PhoneSpacer
from tracewind.schema.pairing.texts import match_texts
from tracewind.schema.pairing.view import View
from tracewind.schema.pairing.words import Passage, Typesetter, phone_words, set_on
from tracewind.schema.pairing.writing import TreeWriter
from tracewind.schema.seating import Room


@dataclass(frozen=True)
class Pairing:
    schema: Schema
    shared: float  # The share of the letters of the less wordy design that the other has too.


def pair(desktop: View, phone: View, texts: Sequence[Text], typeset: Typesetter) -> Pairing:
    """The phone's schema has the desktop's tokens among its own. `texts` are those of its scene."""
    words = phone_words(phone.schema.root, texts, typeset)
    worded = {node.id: node for node in desktop.leaves if node.runs}
    found = match_texts(list(worded.values()), desktop.schema, words)
    passages = {name: set_on(own, worded[name], desktop.schema, typeset) for name, own in found.items()}
    pictures = match_pictures(desktop, phone, {name: each.box for name, each in passages.items()})
    own = {
        node.id: set_on(mine, node, phone.schema, typeset)
        for node in phone.leaves
        if (mine := [word for word in words if word.node is node])
    }
    root = _Pairer(desktop, phone, passages, pictures, own).tree()
    tokens = {name: getattr(phone.schema, name) for name in ("colours", "assets")}
    type_tokens = phone.schema.type.model_copy(update={"stand_ins": desktop.schema.type.stand_ins})
    letters = min(
        sum(len(word.key) for word in words), sum(len("".join(each.text.split())) for each in worded.values())
    )
    shared = (
        sum(len(word.key) for each in found.values() for word in each) / letters if letters else float(bool(pictures))
    )
    return Pairing(desktop.schema.model_copy(update={"root": root, "type": type_tokens, **tokens}), shared)


class _Pairer:
    def __init__(
        self,
        desktop: View,
        phone: View,
        passages: Mapping[str, Passage],
        pictures: Mapping[str, Node],
        own: Mapping[str, Passage],
    ) -> None:
        self._desktop, self._phone, self._passages, self._pictures = desktop, phone, passages, pictures
        self._given_up: set[str] = set()
        nodes = list(phone.schema.root.walk())
        boxes = {node.id: node.box for node in nodes if node.role == "table" or (is_leaf(node) and not node.runs)}
        frames = {node.id: _own_frame(node) for node in nodes if is_painted(node)}
        self._own = Sightings(own, boxes | {name: each.box for name, each in own.items()}, frames)

    def tree(self) -> Node:
        """What no flow can put in its place is given up, and so is written once for each width."""
        while True:
            page, menu = self._page()
            misfits = {each.node.id for part in set_flows(page, menu.bar.id if menu else None) for each in part.all()}
            shared = misfits & {*self._passages, *self._pictures}
            if not (new := (shared or misfits) - self._given_up):
                break
            self._given_up |= new
        PhoneSpacer(page).lay_out(page, Room(0, page.box.width), 0)
        schema = self._desktop.schema.model_copy(update={"type": self._phone.schema.type})
        return TreeWriter(page, schema, menu).node(page.node)

    def _page(self) -> tuple[Part, Menu | None]:
        passages = {name: each for name, each in self._passages.items() if name not in self._given_up}
        pictures = {name: each for name, each in self._pictures.items() if name not in self._given_up}
        boxes = {name: each.box for name, each in passages.items()} | {
            name: each.box for name, each in pictures.items()
        }
        seen = Sightings(passages, boxes, Framer(self._desktop, self._phone, boxes).frames())
        claimed = {word.node.id for each in passages.values() for word in each.words} | {
            each.id for each in pictures.values()
        }
        claimed |= {frame.source.id for frame in seen.frames.values() if frame.source} | self._given_up
        extras = defaultdict[str, list[Part]](list)

        def built() -> Part:
            root = self._desktop.schema.root
            return part_of(root, seen, extras) or Part(self._phone.design.box, node=root, frame=seen.frames[root.id])

        nodes = list(find_extras(self._phone.schema.root, claimed, built()))
        if menu := find_menu(self._desktop, boxes, nodes):
            nodes.remove(menu.button.children[0])
            extras[menu.bar.id] += self._extra(menu.button)
        page = built()
        for node in nodes:
            extras[host_of(node, page).node.id] += self._extra(node)
        return built(), menu

    def _extra(self, node: Node) -> list[Part]:
        seen = replace(self._own, boxes={node.id: node.box}) if node.role == "menu-button" else self._own
        part = part_of(node.model_copy(update={"layout": replace(node.layout, hidden=True)}), seen, {})
        return [part] if part else []


def _own_frame(node: Node) -> Frame:
    return Frame(node.box, node.paint, True, True, True, node)
