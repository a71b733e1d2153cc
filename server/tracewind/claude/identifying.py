"""Find the measured node that each of a model's elements stands for, so that it keeps its place in the design."""

from collections import defaultdict
from dataclasses import replace

from tracewind.claude.faults import WORD
from tracewind.core.page import AssetLink, Element
from tracewind.core.schema import Node, Schema

Content = tuple[str, tuple[str, ...]]  # The letters and the pictures' files in something, in order.


def identified(element: Element, section: Node, schema: Schema) -> Element:
    """An element and a node are the same if they hold the same, and are as deep among those that do."""
    waiting: dict[tuple[Content, int], list[str]] = defaultdict(list)

    def of_node(node: Node) -> Content:
        names = (name for each in node.walk() if (name := each.asset or each.paint.backdrop))
        return _letters(node.text), tuple(schema.assets[name].file for name in names)

    def enter(node: Node, outer: Content | None, depth: int) -> None:
        content = of_node(node)
        depth = depth + 1 if content == outer else 0
        if any(content) and node is not section:
            waiting[content, depth].append(node.id)
        for child in node.children:
            enter(child, content, depth)

    def visit(each: Element, outer: Content | None, depth: int) -> Element:
        content = _content(each)
        depth = depth + 1 if content == outer else 0
        twins = waiting[content, depth]
        node_id = section.id if each is element else twins.pop(0) if twins else None
        children = (child if isinstance(child, str) else visit(child, content, depth) for child in each.children)
        return replace(each, node_id=node_id, children=tuple(children))

    enter(section, None, 0)
    return visit(element, None, 0)


def files_in(element: Element) -> tuple[str, ...]:
    return tuple(value.file for each in element.walk() for _, value in each.attributes if isinstance(value, AssetLink))


def _content(element: Element) -> Content:
    def words(each: Element) -> str:
        hint = dict(each.attributes).get("placeholder", "")
        inner = (child if isinstance(child, str) else words(child) for child in each.children)
        return "" if "sr-only" in each.classes else "".join([str(hint), *inner])

    return _letters(words(element)), files_in(element)


def _letters(text: str) -> str:
    return "".join(WORD.findall(text.casefold()))
