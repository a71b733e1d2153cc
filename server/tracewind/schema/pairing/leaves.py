"""Which nodes are compared between two designs, each as a whole."""

from collections.abc import Iterator

from tracewind.core.schema import TOGGLES, Node


def is_apart(node: Node) -> bool:
    """A dialog or an inserted design is no part of the page's flow."""
    return node.layout.floats or bool(node.design)


def is_mark(node: Node) -> bool:
    """A picture, a toggle, or an icon on its badge."""
    is_badge = bool(node.children and node.layout.height and node.layout.width) and not node.text
    return node.is_picture or node.role in TOGGLES or is_badge


def is_leaf(node: Node) -> bool:
    return is_mark(node) or not node.children


def leaves_of(node: Node) -> Iterator[Node]:
    if is_leaf(node):
        yield node
    else:
        for child in node.children:
            yield from () if is_apart(child) else leaves_of(child)
