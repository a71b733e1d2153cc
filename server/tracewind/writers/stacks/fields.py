"""Name an item, its array and its fields for what they are. Each function gives its wishes, the best first."""

import re
from collections.abc import Sequence

from tracewind.writers.stacks.dialects import jsx_name
from tracewind.writers.stacks.names import camel
from tracewind.writers.stacks.tree import Field, Import, Tag

HEADING = re.compile(r"h[1-6]")
PRICE = re.compile(r"\s*([$€£¥]\s?[\d.,]+|[\d.,]+\s?[$€£¥])\s*")
NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*\s?[%kKMB]?\+?\s*")
SENTENCE = 40  # Characters, from which a text describes something.
COLUMN_WORDS = 3
KEYWORDS = {
    "arguments", "await", "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete", "do",
    "else", "enum", "eval", "export", "extends", "false", "finally", "for", "function", "if", "implements", "import",
    "in", "instanceof", "interface", "let", "new", "null", "package", "private", "protected", "public", "return",
    "static", "super", "switch", "this", "throw", "true", "try", "typeof", "undefined", "var", "void", "while", "with",
    "yield", "key", "ref", "style", "is", "slot", "children",
}  # fmt: skip


def kind_of(item: Tag) -> str:
    """Such as "card"."""
    tags = list(item.walk())
    if item.name == "tr":
        return "row"
    if item.loops and kind_of(item.loops[0].template) == "link":
        return "column"
    if _is_link(item) or (len(item.children) == 1 and len(tags) > 1 and _is_link(tags[1])):
        return "link"
    if any(tag.name in ("input", "select", "textarea") for tag in tags):
        return "field"
    is_framed = any(str(name).startswith(("rounded", "shadow")) for name in item.classes)
    return "card" if len(tags) > 2 and (is_framed or any(map(_is_heading, tags))) else "item"


def array_names(item: Tag) -> list[str]:
    plural = f"{kind_of(item)}s"
    return [plural, camel("more", plural), plural]


def attribute_names(attribute: str) -> list[str]:
    return ["image" if attribute == "src" else camel(jsx_name(attribute))]


def text_names(parent: Tag, texts: Sequence[str], column: str) -> list[str]:
    """`column` is the heading above it, in a table."""
    heading = camel(*column.lower().split()[:COLUMN_WORDS])
    if heading[:1].isalpha():
        return [_safe(heading), f"{heading}Detail"]
    if all(map(PRICE.fullmatch, texts)):
        return ["price"]
    if all(map(NUMBER.fullmatch, texts)):
        return ["value"]
    if _is_heading(parent):
        return ["title", "subtitle"]
    if parent.name in ("strong", "em"):
        return ["highlight"]
    if max(map(len, texts)) >= SENTENCE:
        return ["description", "detail", "text"]
    return ["label", "text", "detail", "note"]


def class_names(template: Tag, *, is_root: bool) -> list[str]:
    """After what the element shows."""
    if is_root:
        return ["itemClass"]
    inner = next((name for tag in template.walk() if (name := _shown(tag))), "box")
    return [f"{inner}Class" if _shown(template) or inner == "box" else f"{inner}BoxClass"]


def _shown(tag: Tag) -> str | None:
    if isinstance(tag.name, Field) or (isinstance(tag.name, Import) and tag.name.is_icon):
        return "icon"
    if "src" in dict(tag.attributes):
        return "image"
    field = next((child.name for child in tag.children if isinstance(child, Field)), None)
    return field or ("link" if _is_link(tag) else None)


def _is_link(tag: Tag) -> bool:
    return "href" in dict(tag.attributes)


def _is_heading(tag: Tag) -> bool:
    return isinstance(tag.name, str) and bool(HEADING.fullmatch(tag.name))


def _safe(name: str) -> str:
    return f"{name}Text" if name in KEYWORDS else name
