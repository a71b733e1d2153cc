"""Classes for type and paint that differ in a narrow window. The narrow ones come first, as Tailwind has it."""

from tracewind.core.schema import Node, Schema, TextDefaults
from tracewind.writers.box_classes import Classes, paint_classes
from tracewind.writers.type_classes import ALIGNMENTS, size_class

PAINT_RESETS = {
    "overflow": "overflow-visible",
    "radius": "rounded-none",
    "border": "border-0",
    "fill": "bg-transparent",
    "shadow": "shadow-none",
}


def narrow_type_classes(node: Node, inherited: TextDefaults, schema: Schema) -> Classes:
    wide, narrow, above = node.layout, node.narrow, schema.breakpoint
    if not (node.runs and narrow):
        return {}
    classes: Classes = {}
    if narrow.font_size:
        size = schema.type.styles[node.main_run.style].size
        small = narrow.font_size, narrow.line_height or size
        classes["size"] = "" if small == inherited.size else size_class(*small, schema)
        classes[f"{above}:size"] = f"{above}:{size_class(size, wide.line_height or size, schema)}"
    if narrow.text_align != wide.text_align:
        is_inherited = narrow.text_align == inherited.align
        classes["text-align"] = "" if is_inherited else f"text-{ALIGNMENTS[narrow.text_align]}"
        classes[f"{above}:text-align"] = f"{above}:text-{ALIGNMENTS[wide.text_align]}"
    return classes


def responsive_paint(node: Node, above: str | None) -> Classes:
    large = paint_classes(node.paint)
    if node.narrow_paint is None:
        return large
    base = {name: large[name] for name in large.keys() & {"position"}} | paint_classes(node.narrow_paint)
    changed = {
        name: large.get(name) or reset for name, reset in PAINT_RESETS.items() if base.get(name) != large.get(name)
    }
    return base | {
        f"{above}:{name}": " ".join(f"{above}:{each}" for each in names.split()) for name, names in changed.items()
    }


def backdrops(node: Node, above: str | None) -> list[tuple[str, tuple[str, ...]]]:
    """Each with the classes that keep it to its widths."""
    wide, narrow = node.paint.backdrop, (node.narrow_paint or node.paint).backdrop
    options = [(wide, ())] if wide == narrow else [(narrow, (f"{above}:hidden",)), (wide, ("hidden", f"{above}:block"))]
    return [(name, classes) for name, classes in options if name]


def item_classes(node: Node, above: str | None) -> tuple[str, ...]:
    """The list item around a hidden link or picture would still take a gap."""
    if node.layout.hidden:
        return (f"{above}:hidden",)
    return ("hidden", f"{above}:block") if node.narrow and node.narrow.hidden else ()
