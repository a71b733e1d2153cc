"""Put changed nodes into a schema."""

from collections.abc import Mapping

from tracewind.core.schema import Node, Schema


def with_nodes(schema: Schema, changed: Mapping[str, Node]) -> Schema:
    """By the ids of those that they replace. Untouched subtrees are shared, not copied."""

    def replaced(node: Node) -> Node:
        if node.id in changed:
            return changed[node.id]
        children = tuple(map(replaced, node.children))
        is_same = all(new is old for new, old in zip(children, node.children, strict=True))
        return node if is_same else node.model_copy(update={"children": children})

    return schema.model_copy(update={"root": replaced(schema.root)})
