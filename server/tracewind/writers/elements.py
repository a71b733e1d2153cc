"""Choose each node's tag, attributes and classes."""

from collections import Counter
from dataclasses import replace

from tracewind.core.page import REGION_ATTRIBUTE, AssetLink, Element
from tracewind.core.schema import Layout, Node, Role, Run, Schema
from tracewind.writers.box_classes import Classes, is_block, layout_classes, paint_classes
from tracewind.writers.type_classes import INITIAL, TypeClasses, main_run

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
TABLE_HEADER: Classes = {"weight": "font-bold", "text-align": "text-center"}  # What browsers give a th.


class ElementWriter:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self.type = TypeClasses(schema)
        self._looks = {node.id: self.type.of_node(node) for node in schema.root.walk() if node.runs}
        self._labels: dict[str, tuple[Node, str]] = {}  # For a field or a label: the label, and the field's id.
        for parent in schema.root.walk():
            for label, after in zip(parent.children, parent.children[1:], strict=False):
                field = next((node for node in after.walk() if node.role in ("field", "text-area")), None)
                if label.role == "label" and field:
                    self._labels[field.id] = self._labels[label.id] = label, f"field-{len(self._labels) // 2 + 1}"

    def body(self) -> Element:
        return self._element(self._schema.root, None, INITIAL)

    def _element(self, node: Node, parent: Node | None, inherited: Classes) -> Element:
        if parent and parent.role == "list" and node.role not in ("group", "text"):
            # Only an item may stand in a list, so it takes the node's place in the flow.
            holder = Node(id=node.id, role="group", box=node.box)
            return Element("li", children=(self._element(node, holder, inherited),))
        if node.role in ("cell", "header-cell") and len(node.children) == 1:
            only = node.children[0]
            if (
                only.runs
                and only.layout == Layout(text_align=only.layout.text_align, line_height=only.layout.line_height)
                and not only.paint.fill
            ):
                self._looks[node.id] = self._looks[only.id]
                node = node.model_copy(update={"runs": only.runs, "children": ()})
        tag = self._tag(node, parent)
        inherited = inherited | TABLE_HEADER if tag == "th" else inherited
        look = self._look(node, inherited)
        own = {name: value for name, value in look.items() if inherited[name] != value}
        classes = self._box(node, parent, tag) | own | _states(node)
        if node.role in ("field", "text-area"):
            classes.pop("colour", None)
            classes["state"] = f"placeholder:text-{main_run(node).colour}" if node.runs else ""
        ordered = sorted(classes, key=lambda name: (":" in name, ORDER.index(name.rpartition(":")[2])))
        names = sorted((each for name in ordered for each in classes[name].split()), key=lambda each: ":" in each)
        return Element(
            tag, tuple(names), tuple(self._attributes(node, tag)), self._children(node, inherited | look), node.id
        )

    def _tag(self, node: Node, parent: Node | None) -> str:
        if node.role == "heading":
            return f"h{node.level or 2}"
        if parent and parent.role == "list":
            return "li"
        if node.role == "text" and parent and parent.role == "button":
            return "span"
        return TAGS[node.role]

    def _look(self, node: Node, inherited: Classes) -> Classes:
        """A text's own look; for a group, what its texts share, so that it is said once."""
        if node.runs:
            return self._looks[node.id]
        looks = [self._looks[each.id] for each in node.walk() if each.runs]
        shared: Classes = {}
        for name in INITIAL if len(looks) > 1 or node.role == "page" else ():
            values = Counter(look[name] for look in looks)
            if not values:
                continue
            value, count = values.most_common(1)[0]
            is_default = node.role == "page" and name in ("font", "colour", "size")
            if ":" not in value and (
                count == len(looks) or is_default or (count > 3 + values[inherited[name]] and count >= 0.8 * len(looks))
            ):
                shared[name] = value
        return shared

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

    def _children(self, node: Node, inherited: Classes) -> tuple[Element | str, ...]:
        if node.runs and node.role not in ("field", "text-area"):
            return tuple(part for run in node.runs for part in self._run(run, node, inherited))
        children = [self._element(child, node, inherited) for child in node.children]
        if node.role == "table":
            head = 1 if node.children[0].children[0].role == "header-cell" else 0
            parts = (("thead", children[:head]), ("tbody", children[head:]))
            return tuple(Element(tag, children=tuple(rows)) for tag, rows in parts if rows)
        if node.paint.backdrop:
            children.insert(0, Element("img", BACKDROP, tuple(self._image(node.paint.backdrop, node))))
        return tuple(children)

    def _run(self, run: Run, node: Node, inherited: Classes) -> list[Element | str]:
        look = self.type.of_run(run)
        classes = [value for name, value in look.items() if inherited[name] != value]
        classes += ["underline"] * (run.underline and len(node.runs) > 1)
        if not classes and not run.link:
            return [run.text]
        style, main = (self._schema.styles[each.style] for each in (run, main_run(node)))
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


def _states(node: Node) -> Classes:
    if len(node.runs) == 1 and node.runs[0].underline:
        return {"underline": "underline"}
    return {"state": {"link": "hover:underline", "button": "hover:brightness-95"}.get(node.role, "")}
