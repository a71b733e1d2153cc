"""Give nodes opaque ids, and let a new tree inherit those of the tree before it."""

import hashlib
from collections import defaultdict
from difflib import SequenceMatcher

from tracewind.core.schema import Node, Schema

ID_LENGTH = 8
ALIKE = 0.5  # The share of their content that a changed node and its former self have in common.


def new_id(source: str, ordinal: int) -> str:
    """The same design gives the same ids, and another design gives others, so none is ever used again."""
    return hashlib.sha256(f"{source}:{ordinal}".encode()).hexdigest()[:ID_LENGTH]


def inherit_ids(schema: Schema, previous: Schema, former_root: Node) -> Schema:
    """`former_root` is the node of `previous` that the schema's root stands for."""
    new, old = _contents(schema), _contents(previous)
    heirs = {schema.root.id: former_root.id}

    def pair(ours: list[Node], theirs: list[Node]) -> None:
        """Unchanged nodes match in order, wherever they moved; the others match the most alike that is left."""
        taken = set(heirs.values())
        waiting: dict[tuple[str, ...], list[Node]] = defaultdict(list)
        for node in theirs:
            if node.id not in taken:
                waiting[old[node.id]].append(node)
        pairs = [
            (node, waiting[new[node.id]].pop(0)) for node in ours if node.id not in heirs and waiting[new[node.id]]
        ]
        heirs.update((node.id, former.id) for node, former in pairs)
        ours = [node for node in ours if node.id not in heirs]
        theirs = [node for node in theirs if node.id not in heirs.values()]
        scored = [
            (SequenceMatcher(None, new[node.id], old[former.id], autojunk=False).quick_ratio(), node, former)
            for node in ours
            for former in theirs
            if node.role == former.role or (node.region and former.region)
        ]
        for likeness, node, former in sorted(scored, key=lambda option: -option[0]):
            same_slot = len(ours) == len(theirs) and ours.index(node) == theirs.index(former) and not node.region
            if node.id not in heirs and former.id not in heirs.values() and (likeness >= ALIKE or same_slot):
                heirs[node.id] = former.id
                pairs.append((node, former))
        for node, former in pairs:
            pair(list(node.children), list(former.children))

    if not schema.root.region:
        pair(schema.sections, previous.sections)
    pair(list(schema.root.children), list(former_root.children))
    inherited = set(heirs.values())

    def renamed(node: Node) -> Node:
        own = heirs.get(node.id) or (new_id(node.id, 0) if node.id in inherited else node.id)
        return node.model_copy(update={"id": own, "children": tuple(map(renamed, node.children))})

    return schema.model_copy(update={"root": renamed(schema.root)})


def _contents(schema: Schema) -> dict[str, tuple[str, ...]]:
    """For each node, the words, the icons and the pictures' digests in it, in order."""
    contents: dict[str, tuple[str, ...]] = {}

    def visit(node: Node) -> tuple[str, ...]:
        asset = schema.assets.get(node.asset or node.paint.backdrop or "")
        own = [*"".join(run.text for run in node.runs).split(), *([asset.digest] if asset else [])]
        own += [f"<{node.icon.name}>"] if node.icon else []
        contents[node.id] = (*own, *(part for child in node.children for part in visit(child)))
        return contents[node.id]

    visit(schema.root)
    return contents
