"""Find the colours that changed wherever they were used, so that one token changes instead of every class."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

from tracewind.core.bundled import stock_colours
from tracewind.core.colour import Colour
from tracewind.core.schema import Node, Run, Schema
from tracewind.schema.updating.trees import with_children

SAME_COLOUR = 8  # Colour distance, between two measurements of one colour: thin text is that far from a flat fill.
SAME_TEXT_COLOUR = 4.5  # Between two of one text, which may each have snapped to another grey.
FILL_VOTES = 100  # A fill is measured exactly, so it outweighs any texts.


def recoloured(old: Schema, new: Schema) -> tuple[dict[str, str], dict[str, str]]:
    """The old tokens' new values; and the names that are to be replaced by others."""
    before = {node.id: node for node in old.root.walk()}
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for node in new.root.walk():
        if former := before.get(node.id):
            slots = dict(_colours(former))
            for slot, name in _colours(node):
                if slot in slots:
                    votes[slots[slot]][name] += FILL_VOTES if slot == "fill" else 1
    used, in_use = ({name for node in each.root.walk() for _, name in _colours(node)} for each in (old, new))
    values: dict[str, str] = {}
    tokens: dict[str, str] = {}
    for token, heirs in votes.items():
        is_own = token in old.colours and token not in stock_colours()
        if is_own and token not in in_use and all(name in new.colours and name not in used for name in heirs):
            surest = heirs.most_common(1)[0][0]
            if all(_distance(new, name, surest) <= SAME_COLOUR and name not in tokens for name in heirs):
                values[token] = new.colours[surest]
                tokens |= dict.fromkeys(heirs, token)
    # A colour that has no token to change may still be what texts inherit.
    lost = {name: votes[name].most_common(1)[0][0] for name in votes.keys() - in_use - values.keys()}
    lost = {name: heir for name, heir in lost.items() if _distance(new, name, heir) > SAME_TEXT_COLOUR}
    return values, tokens | {name: tokens.get(heir, heir) for name, heir in lost.items()}


def with_steady_texts(old: Schema, new: Schema) -> Node:
    """A text keeps its colour where the new one is only another measurement of it."""
    before = {node.id: node for node in old.root.walk()}

    def steady(former: Run, run: Run) -> Run:
        is_same = _distance(new, former.colour, run.colour) <= SAME_TEXT_COLOUR
        return run.model_copy(update={"colour": former.colour}) if is_same else run

    def visit(node: Node) -> Node:
        formers = before[node.id].runs if node.id in before else ()
        runs = tuple(map(steady, formers, node.runs)) if len(formers) == len(node.runs) else node.runs
        return node.model_copy(update={"runs": runs, "children": tuple(map(visit, node.children))})

    return visit(new.root)


def with_new_grounds(old: Schema, node: Node) -> Node:
    """Where every section that showed a wrapper's fill has one other colour now, that is the wrapper's."""
    if node.region:
        return node
    node = with_children(node, [with_new_grounds(old, child) for child in node.children])
    holders = {each.id: [above for above in old.path(each.id) if above.paint.fill] for each in old.sections}
    showing = [each for each in node.walk() if [above.id for above in holders.get(each.id, [])[-1:]] == [node.id]]
    fills = {each.paint.fill for each in showing if not each.design}
    if len(fills) != 1 or None in fills or any(each.paint.gradient for each in showing):
        return node
    ids = {each.id for each in showing}

    def bared(each: Node) -> Node:
        return _filled(each, None) if each.id in ids else with_children(each, [*map(bared, each.children)])

    return _filled(bared(node), fills.pop())


def _distance(schema: Schema, first: str, second: str) -> float:
    if not {first, second} <= schema.colours.keys():
        return math.inf
    return Colour.from_hex(schema.colours[first]).distance(Colour.from_hex(schema.colours[second]))


def _filled(node: Node, fill: str | None) -> Node:
    return node.model_copy(update={"paint": node.paint.model_copy(update={"fill": fill})})


def _colours(node: Node) -> Iterator[tuple[str, str]]:
    paint, gradient = node.paint, node.paint.gradient
    slots = {"fill": paint.fill, "border": paint.border_colour}
    slots |= {"icon": node.defaults.colour} if node.icon else {}
    slots |= {"end": gradient.end, "via": gradient.via} if gradient else {}
    slots |= {f"run {index} of {len(node.runs)}": run.colour for index, run in enumerate(node.runs)}
    yield from ((slot, name) for slot, name in slots.items() if name)
