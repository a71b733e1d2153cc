"""Choose each node's tag, attributes and classes."""

from dataclasses import replace
from itertools import pairwise

from tracewind.core.page import REGION_ATTRIBUTE, AssetLink, Element
from tracewind.core.schema import NO_DEFAULTS, Layout, Node, Role, Run, Schema, TextDefaults
from tracewind.writers.box_classes import Classes, is_block, layout_classes, paint_classes
from tracewind.writers.type_classes import size_class, type_classes

Attributes = list[tuple[str, str | AssetLink]]

TAGS: dict[Role, str] = {
    "page": "body", "main": "main", "header": "header", "navigation": "nav", "sidebar": "aside", "section": "section",
    "footer": "footer", "group": "div", "list": "ul", "table": "table", "row": "tr", "cell": "td",
    "header-cell": "th", "text": "p", "label": "label", "link": "a", "button": "a", "field": "input",
    "text-area": "textarea", "picture": "img", "rule": "hr", "shape": "div",
}  # fmt: skip
INLINE_TAGS = ("a", "label", "input", "textarea", "span", "button")
# Tailwind's own order of classes, by the property that they set.
ORDER = [
    "position",
    "margin",
    "display",
    "height",
    "min-height",
    "width",
    "max-width",
    "min-width",
    "grow",
    "shrink",
    "table",
    "columns",
    "direction",
    "wrap",
    "align",
    "justify",
    "gap",
    "overflow",
    "radius",
    "border",
    "fill",
    "fit",
    "padding",
    "text-align",
    "font",
    "size",
    "weight",
    "tracking",
    "colour",
    "slant",
    "underline",
    "shadow",
    "state",
]
BACKDROP = ("absolute", "inset-0", "-z-10", "size-full", "object-cover")
INPUT_TYPES = (("mail", "email"), ("@", "email"), ("password", "password"), ("search", "search"), ("phone", "tel"))
TABLE_HEADER = TextDefaults(weight=700, align="center")  # What browsers give a th.
FIELDS = ("field", "text-area")


class ElementWriter:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._labels: dict[str, tuple[Node, str]] = {}  # For a field or a label: the label, and the field's id.
        for parent in schema.root.walk():
            for label, after in pairwise(parent.children):
                field = next((node for node in after.walk() if node.role in FIELDS), None)
                if label.role == "label" and field:
                    self._labels[field.id] = self._labels[label.id] = label, f"field-{field.id[:4]}"

    def element(self, node_id: str) -> Element:
        """A node's element depends only on the node and its ancestors, so any one can be written alone."""
        *ancestors, node = self._schema.path(node_id)
        return self._element(node, ancestors[-1] if ancestors else None, self._schema.inherited(node_id))

    def _element(self, node: Node, parent: Node | None, inherited: TextDefaults) -> Element:
        if parent and parent.role == "list" and node.role not in ("group", "text"):
            # Only an item may stand in a list.
            inner = self._element(node, Node(id=node.id, role="group", box=node.box), inherited)
            return Element("li", children=(replace(inner, node_id=None),), node_id=node.id)
        if (
            node.role in ("cell", "header-cell")
            and len(node.children) == 1
            and _is_plain_text(only := node.children[0])
        ):
            layout = replace(node.layout, text_align=only.layout.text_align, line_height=only.layout.line_height)
            node = node.model_copy(update={"runs": only.runs, "children": (), "layout": layout})
        tag = self._tag(node, parent)
        inherited = TABLE_HEADER.over(inherited) if tag == "th" else inherited if node.inherits else NO_DEFAULTS
        look = self._schema.look_of(node) if node.runs else node.defaults
        if tag == "th" and not node.runs:
            look = look.over(TextDefaults(weight=400, align="start"))
        classes = self._box(node, parent, tag) | type_classes(look, inherited, self._schema) | _states(node)
        if node.runs and node.narrow and node.narrow.font_size:
            size = self._schema.type.styles[node.main_run.style].size
            small = size_class(node.narrow.font_size, node.narrow.line_height or size, self._schema)
            large = size_class(size, node.layout.line_height or size, self._schema)
            classes |= {"size": small, f"{self._schema.breakpoint}:size": f"{self._schema.breakpoint}:{large}"}
        if node.role in FIELDS and node.runs:
            classes.pop("colour", None)
            classes["state"] = f"placeholder:text-{node.main_run.colour}"
        ordered = sorted(classes, key=lambda name: (":" in name, ORDER.index(name.rpartition(":")[2])))
        names = sorted((each for name in ordered for each in classes[name].split()), key=lambda each: ":" in each)
        children = self._children(node, look.over(inherited))
        return Element(tag, tuple(names), tuple(self._attributes(node, tag)), children, node.id)

    def _tag(self, node: Node, parent: Node | None) -> str:
        if node.role == "heading":
            return f"h{node.level or 2}"
        if parent and parent.role == "list":
            return "li"
        if node.role == "text" and parent and parent.role == "button":
            return "span"
        return TAGS[node.role]

    def _box(self, node: Node, parent: Node | None, tag: str) -> Classes:
        wide, narrow = node.layout, node.narrow
        if node.role == "rule":
            wide, narrow = replace(wide, height=None), narrow and replace(narrow, height=None)
        in_block = parent is None or is_block(parent.layout)
        classes = layout_classes(wide, narrow, self._schema.breakpoint, inline=tag in INLINE_TAGS, in_block=in_block)
        if node.role == "rule":
            thickness = f"border-t-{node.layout.height:g} " if (node.layout.height or 1) > 1 else ""
            return classes | {"border": f"{thickness}border-{node.paint.fill}"}
        if node.asset and parent and parent.layout.align is None and parent.layout.flow != "stack":
            classes["fit"] = "object-cover"
        return classes | paint_classes(node.paint)

    def _attributes(self, node: Node, tag: str) -> Attributes:
        attributes: Attributes = [(REGION_ATTRIBUTE, node.region)] if node.region else []
        label, field_id = self._labels.get(node.id, (None, ""))
        if node.asset:
            attributes += self._image(node.asset, node)
        elif tag == "a":
            attributes.append(("href", "#"))
        elif tag == "th":
            attributes.append(("scope", "col"))
        elif tag == "label" and label:
            attributes.append(("for", field_id))
        elif tag in ("input", "textarea"):
            hint = f"{label.text if label else ''} {node.text}".lower()
            if tag == "input":
                attributes.append(("type", next((kind for word, kind in INPUT_TYPES if word in hint), "text")))
            attributes.append(("id", field_id) if label else ("aria-label", node.text or "Text"))
            attributes += [("placeholder", node.text)] if node.runs else []
        return attributes

    def _image(self, asset: str, node: Node) -> Attributes:
        source = self._schema.assets[asset]
        size = [("width", f"{node.box.width:g}"), ("height", f"{node.box.height:g}")]
        return [("src", AssetLink(source.file)), ("alt", source.alt if node.asset else ""), *size]

    def _children(self, node: Node, inherited: TextDefaults) -> tuple[Element | str, ...]:
        if node.runs and node.role not in FIELDS:
            return tuple(part for run in node.runs for part in self._run(run, node, inherited))
        children = [self._element(child, node, inherited) for child in node.children]
        if node.role == "table":
            head = 1 if node.children[0].children[0].role == "header-cell" else 0
            parts = (("thead", children[:head]), ("tbody", children[head:]))
            return tuple(Element(tag, children=tuple(rows)) for tag, rows in parts if rows)
        if node.paint.backdrop:
            children.insert(0, Element("img", BACKDROP, tuple(self._image(node.paint.backdrop, node))))
        return tuple(children)

    def _run(self, run: Run, node: Node, inherited: TextDefaults) -> list[Element | str]:
        style, main = (self._schema.type.styles[each.style] for each in (run, node.main_run))
        look = TextDefaults(style.font, None, style.weight, style.italic, style.tracking, run.colour)
        classes = list(type_classes(look, inherited, self._schema).values())
        classes += ["underline"] * (run.underline and len(node.runs) > 1)
        if not classes and not run.link:
            return [run.text]
        tag = (
            "a"
            if run.link
            else "strong"
            if style.weight > main.weight
            else "em"
            if style.italic > main.italic
            else "span"
        )
        words = run.text.rstrip()
        element = Element(tag, tuple(classes), (("href", "#"),) if run.link else (), (words,))
        return [element, run.text[len(words) :]] if words != run.text else [element]


def _is_plain_text(node: Node) -> bool:
    bare = Layout(text_align=node.layout.text_align, line_height=node.layout.line_height)
    return node.role == "text" and node.layout == bare and not node.paint.fill


def _states(node: Node) -> Classes:
    if len(node.runs) == 1 and node.runs[0].underline:
        return {"underline": "underline"}
    return {"state": {"link": "hover:underline", "button": "hover:brightness-95"}.get(node.role, "")}
