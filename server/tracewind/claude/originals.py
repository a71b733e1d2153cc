"""The model knows every picture by its crop's name, so it never sees or has to spell a path in the workspace."""

from collections.abc import Iterable
from dataclasses import replace

from tracewind.core.page import AssetLink, Element
from tracewind.core.schema import Node, Schema
from tracewind.writers.html import print_lines


def under_crop_names(markup: str, nodes: Iterable[Node], schema: Schema, assets_folder: str) -> str:
    """`nodes` are those that the markup may show, in its order: one file may stand for several crops."""
    names = [name for node in nodes if (name := node.asset or node.paint.backdrop)]
    for count in (1, -1):
        for source in (schema.assets[name] for name in names):
            if source.original:
                image = Element("img", attributes=(("src", AssetLink(source.file, source.original.path)),))
                written = print_lines([image], assets_folder)[0].removeprefix("<img").removesuffix(">")
                markup = markup.replace(written, f' src="{source.file}"', count)
    return markup


def with_originals(element: Element, schema: Schema) -> Element:
    links: dict[str | AssetLink, AssetLink] = {
        AssetLink(source.file): AssetLink(source.file, source.original.path)
        for source in schema.assets.values()
        if source.original
    }

    def visit(each: Element) -> Element:
        attributes = tuple((name, links.get(value, value)) for name, value in each.attributes)
        children = tuple(child if isinstance(child, str) else visit(child) for child in each.children)
        return replace(each, attributes=attributes, children=children)

    return visit(element) if links else element
