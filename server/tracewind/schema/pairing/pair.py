"""Match the two designs' leaves, put the desktop's tree over the phone's boxes, and solve its lengths."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tracewind.core.scene import Text
from tracewind.core.schema import Node, Schema
from tracewind.schema.pairing.extras import find_extras, host_of
from tracewind.schema.pairing.flows import set_flows
from tracewind.schema.pairing.frames import Frame, Framer, is_painted
from tracewind.schema.pairing.leaves import is_leaf
from tracewind.schema.pairing.matches import Matches, match
from tracewind.schema.pairing.menus import Menu, find_menu
from tracewind.schema.pairing.parts import Part, Sightings, part_of
from tracewind.schema.pairing.spacing import PhoneSpacer
from tracewind.schema.pairing.tokens import with_sizes_named
from tracewind.schema.pairing.view import View
from tracewind.schema.pairing.wholes import Wholes
from tracewind.schema.pairing.words import Typesetter, Word, key_of, phone_words, set_on
from tracewind.schema.pairing.writing import TreeWriter
from tracewind.schema.seating import Room


@dataclass(frozen=True)
class Pairing:
    schema: Schema
    shared: float  # The share of the letters of the less wordy design that the other has too.


@dataclass(frozen=True)
class _Attempt:
    page: Part
    menu: Menu | None
    misfits: set[str]  # The ids of nodes that cannot be where the phone shows them.


def pair(desktop: View, phone: View, texts: Sequence[Text], typeset: Typesetter) -> Pairing:
    """The phone's schema has the desktop's tokens among its own. `texts` are those of its scene.

    A leaf that no flow can put in its place is given up, and so is written once for each width.
    """
    words = phone_words(phone.schema.root, texts, typeset)
    matches, own = match(desktop, phone, words, typeset), _own_sightings(phone, words, typeset)
    given_up: set[str] = set()
    while True:
        attempt = _attempt(desktop, phone, matches.without(given_up), own, given_up)
        if not (more := (attempt.misfits & matches.boxes.keys() or attempt.misfits) - given_up):
            break
        given_up |= more
    page = attempt.page
    PhoneSpacer(page).lay_out(page, Room(0, page.box.width), 0)
    tokens = phone.schema.type.model_copy(update={"stand_ins": desktop.schema.type.stand_ins})
    schema = desktop.schema.model_copy(
        update={"type": tokens, "colours": phone.schema.colours, "assets": phone.schema.assets}
    )
    root = TreeWriter(page, schema, attempt.menu).node(page.node)
    return Pairing(with_sizes_named(schema.model_copy(update={"root": root})), _shared(desktop, matches))


def _shared(desktop: View, matches: Matches) -> float:
    letters = min(sum(len(word.key) for word in matches.words), len(key_of(desktop.schema.root.text)))
    found = sum(len(word.key) for passage in matches.passages.values() for word in passage.words)
    return found / letters if letters else float(bool(matches.pictures))


def _own_sightings(phone: View, words: Sequence[Word], typeset: Typesetter) -> Sightings:
    """Of the phone's own nodes."""
    nodes = list(phone.schema.root.walk())
    passages = {
        node.id: set_on(own, node, phone.schema, typeset)
        for node in nodes
        if (own := [word for word in words if word.node is node])
    }
    wholes = {
        node.id: node for node in nodes if node.role == "table" or (node.layout.scrolls and node.layout.flow == "row")
    }
    boxes = {node.id: node.box for node in nodes if node.id in wholes or (is_leaf(node) and not node.runs)}
    frames = {node.id: Frame.of(node, node.paint) for node in nodes if is_painted(node)}
    return Sightings(passages, boxes | {name: each.box for name, each in passages.items()}, frames, wholes)


def _attempt(desktop: View, phone: View, matches: Matches, own: Sightings, given_up: set[str]) -> _Attempt:
    root, framer = desktop.schema.root, Framer(desktop, phone, matches.boxes)
    frames, wholes = framer.frames(matches.pictures), Wholes(desktop, phone, matches.boxes)
    boxes = matches.boxes | {name: whole.box for name, whole in wholes.found.items()}
    seen = Sightings(matches.passages, boxes, frames, {name: whole.node for name, whole in wholes.found.items()})
    sources = [frame.source for frame in frames.values()]
    sources += [node for whole in wholes.found.values() if whole.source for node in whole.source.walk()]
    claimed = matches.claimed | given_up | {source.id for source in sources if source}
    extras = defaultdict[str, list[Part]](list)

    def built() -> Part:
        return part_of(root, seen, extras) or Part(phone.design.box, node=root, frame=frames[root.id])

    nodes = list(find_extras(phone.schema.root, claimed, built()))
    if menu := find_menu(desktop, boxes, nodes, given_up):
        nodes.remove(menu.button.children[0])
        host = menu.bar or host_of(menu.button, built()).node
        extras[host.id] += _extra(menu.button, replace(own, boxes={menu.button.id: menu.button.box}))
        seen = replace(seen, folded=menu.folded[0].id)
    for node in nodes:
        extras[host_of(node, built()).node.id] += _extra(node, own)
    page = built()
    misfits = {
        each.node.id for part in set_flows(page, menu.bar.id if menu and menu.bar else None) for each in part.all()
    }
    if menu and menu.bar and menu.button.id in misfits:
        return _Attempt(page, menu, {menu.button.id})
    return _Attempt(page, menu, misfits | wholes.reshaped | framer.unframed(frames))


def _extra(node: Node, own: Sightings) -> list[Part]:
    part = part_of(node, own, {})
    if part:
        part.is_extra = True
    return [part] if part else []
