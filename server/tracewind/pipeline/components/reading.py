"""Expand a page's components and loops into the tree that they show."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from urllib.parse import quote

from tracewind.align.references import local_path
from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.deliver.destination import relative_path
from tracewind.deliver.source_tree import PUBLIC, package_root
from tracewind.pipeline.components import syntax
from tracewind.pipeline.components.files import File, Files
from tracewind.pipeline.components.icons import packaged_icon
from tracewind.pipeline.components.parts import Attribute, Code, Element, Group, Part, Repeat, Text, escaped, marker
from tracewind.pipeline.components.scripts import descendants
from tracewind.pipeline.components.syntax import Child, Component, Expression, Loop, Markup, Prop, Remark, Words
from tracewind.pipeline.components.values import Evaluator, Piece, Scope, Term, Value, names_in, quoted
from tracewind.writers.stacks.dialects import html_name
from tracewind.writers.stacks.names import camel, pascal

MOST_PARTS = 50_000  # Components that each use the next one twice would have no end.
DEEPEST = 12  # Components within components.
ELEMENT_NAME = re.compile(r"[a-z][a-zA-Z0-9]*")
NEXT_TAGS = {"next/image": "img", "next/link": "a"}
NEXT_HEAD = "next/head"
NEXT_HINTS = ("loading",)  # We write it on its Image, and the HTML has none.
ADDRESSES = ("src", "srcset")
UNSHOWN_PROPS = ("key", "is")
FOREIGN = "x-"  # Before the name of a component that is not expanded.


class Reader:
    def __init__(self, files: Files) -> None:
        self._files, self._values = files, Evaluator(files)
        self._blocks, self._parts, self._depth = count(1), count(), 0

    def read(self, file: File, component: Component) -> list[Part]:
        return self._rendered(file, component, None)

    def _rendered(self, file: File, component: Component, props: dict[str, Value] | None) -> list[Part]:
        names: dict[str, Value] = {**(props or {}), "props": props} if file.is_vue else {}
        scope = Scope(file, names)
        if component.parameter:
            names |= self._values.bound(Term(scope, component.parameter), props)
        for statement in () if file.is_vue else component.statements:
            for pattern in (each.child_by_field_name("name") for each in statement.named_children):
                names |= dict.fromkeys(names_in(Term(scope, pattern))) if pattern else {}
            names |= {name: Term(scope, each.value) for name, each in file.script.declared_in([statement]).items()}
        self._depth += 1
        parts = self._children(component.roots, scope)
        self._depth -= 1
        return parts

    def _children(self, children: Sequence[Child], scope: Scope) -> list[Part]:
        parts: list[Part] = []
        for part in filter(None, (self._part(child, scope) for child in children)):
            if parts and isinstance(last := parts[-1], Text) and isinstance(part, Text):
                parts[-1] = Text(scope, Span(last.span.start, part.span.end), last.pieces + part.pieces)
            else:
                parts.append(part)
        return parts

    def _part(self, child: Child, scope: Scope) -> Part | None:
        if next(self._parts) > MOST_PARTS:
            raise TracewindError(f"{self._files.page.name} shows too many elements to follow. Divide it into pages.")
        match child:
            case Words():
                return Text(scope, child.span, [Piece(child.text, scope.file, child.span, "words")])
            case Remark():
                return Code(scope, child.span, f"<!--{marker(child.span.of(scope.file.text))}-->")
            case Expression():
                return self._expression(child, scope)
            case Loop():
                return self._repeat(child, scope) or self._part(child.otherwise, scope)
            case Markup():
                return self._markup(child, scope)

    def _expression(self, expression: Expression, scope: Scope) -> Part:
        span, term = expression.span, Term(scope, expression.code)
        if expression.inner:
            number = next(self._blocks)
            first, last = (Code(scope, span, f"{{% {word} {number} %}}") for word in (_keyword(term), "end"))
            # A name here may be a parameter of some function around the markup.
            parameters = (each for each in descendants(term.node) if each.type == "arrow_function")
            own = (names_in(term.at(each.named_children[0])) for each in parameters)
            inner = Scope(scope.file, {**scope.names, **{name: None for names in own for name in names}})
            return Group(scope, span, children=[first, *self._children(expression.inner, inner), last])
        pieces = list(self._values.pieces(term))
        if any(each.form in ("code", "import", "flag") for each in pieces):
            return Code(scope, span, marker(term.source))
        return Text(scope, span, pieces)

    def _repeat(self, loop: Loop, scope: Scope) -> Repeat | None:
        if not (found := self._values.entries(Term(scope, loop.array))):
            return None
        items = []
        for entry in found[1]:
            names = self._values.bound(Term(scope, loop.item), entry)
            item = self._markup(loop.body, Scope(scope.file, {**scope.names, **names}))
            if not item or len(item.elements) != 1:
                return None
            items.append(item)
        extended = [*map(self._has_more, found[1])]
        hides_code = any(extended) or any(each.type == "comment" for each in found[0].node.children)
        return Repeat(scope, loop.span, *found, extended, children=items, hides_code=hides_code)

    def _has_more(self, entry: Term) -> bool:
        nodes = list(descendants(entry.node))
        values = (value for each in nodes if each.type == "pair" and (value := each.child_by_field_name("value")))
        is_shown = all((entry.file.path, value.start_byte) in self._values.seen for value in values)
        return not is_shown or any(each.type in ("comment", "spread_element", "method_definition") for each in nodes)

    def _markup(self, markup: Markup, scope: Scope) -> Part | None:
        is_dynamic = scope.file.is_vue and markup.name == "component"
        if not markup.name or _only_lends_classes(markup, scope.file):
            children = self._children(markup.children, scope)
            return Group(scope, markup.span, None if markup.name else markup, children=children)
        if ELEMENT_NAME.fullmatch(markup.name) and not is_dynamic:
            return self._element(markup, scope, markup.name.lower())
        file, name = scope.file, pascal(markup.name) if scope.file.is_vue else markup.name
        chosen = markup.prop("is") if is_dynamic else None
        choice = self._values.resolved(Term(scope, chosen.code) if chosen and chosen.code else scope.names.get(name))
        choice = choice if isinstance(choice, Term) else None
        if choice:
            file, name = choice.file, choice.source
        if imported := file.script.imports.get(name):
            if imported.source == NEXT_HEAD:
                return None
            if imported.source in NEXT_TAGS:
                return self._element(markup, scope, NEXT_TAGS[imported.source], NEXT_HINTS)
            if icon := packaged_icon(imported.source, imported.exported):
                return _drawn(self._element(markup, scope, "svg"), *icon, choice)
        module = self._files.module(file, imported.source) if imported else file
        is_followed = module and self._depth < DEEPEST and (module is file or module.is_ours)
        component = module.component(imported.exported if imported else name) if module and is_followed else None
        if module and component and (part := self._used(markup, scope, module, component, choice)):
            return part
        element = self._element(markup, scope, FOREIGN + "-".join(re.findall("[a-z0-9]+", name.lower())))
        return replace(element, choice=choice)

    def _used(self, markup: Markup, scope: Scope, file: File, component: Component, choice: Term | None) -> Part | None:
        root = component.roots[0] if len(component.roots) == 1 else None
        if isinstance(root, Markup) and _passes_props_on(root, file):
            return self._wrapped(markup, scope, file, component, choice)
        if markup.children:
            return None
        props: dict[str, Value] = {}
        for prop in (each for each in markup.props if each.name != "key" and not each.is_directive):
            value = Term(scope, prop.code) if prop.code else quoted(scope.file, prop.quoted) if prop.quoted else None
            props |= {camel(prop.name): value} if prop.name else self._values.fields(self._values.resolved(value))
        children = self._rendered(file, component, props)
        has_props = any(each.name not in ("", "key") for each in markup.props)
        group = Group(scope, markup.span, None, (file, component.span), children=children)
        group.hides_code = has_props or markup.is_commented or bool(component.statements)
        return group

    def _wrapped(self, markup: Markup, scope: Scope, file: File, component: Component, choice: Term | None) -> Part:
        (look,) = self._rendered(file, component, None)
        assert isinstance(look, Element)
        look.hides_code = bool(component.statements) or bool(look.attributes.keys() - {"class", "..."})
        element = self._element(markup, scope, look.name)
        own, classes = element.attributes.get("class", Attribute((), (), "")), look.attributes.get("class")
        if shared := [each for each in (classes.pieces if classes else ()) if each.form != "code"]:
            element.attributes["class"] = self._attribute("class", own.props, (*shared, *own.pieces))
        if look.name != "svg":
            return replace(element, look=look)
        fixed = {name: each.value for name, each in look.attributes.items() if name not in ("class", "...")}
        return _drawn(replace(element, look=look), fixed, "".join(map(_shapes, look.children)), choice)

    def _element(self, markup: Markup, scope: Scope, name: str, unshown: Sequence[str] = ()) -> Element:
        grouped: dict[str, list[Prop]] = {}
        for prop in markup.props:
            if prop.name not in (*UNSHOWN_PROPS, *(unshown if name == "img" else ())):
                shown = prop.name if scope.file.is_vue else html_name(prop.name)
                grouped.setdefault(re.sub(r"[^\w@:#.-]", "", shown.lower(), flags=re.ASCII) or "...", []).append(prop)
        attributes = {
            key: self._attribute(key, props, [piece for each in props for piece in self._pieces(key, each, scope)])
            for key, props in grouped.items()
        }
        children = self._children(markup.children, scope)
        return Element(scope, markup.span, markup, name, attributes, children=children, hides_code=markup.is_commented)

    def _pieces(self, name: str, prop: Prop, scope: Scope) -> Iterator[Piece]:
        if prop.is_directive or not prop.name:
            yield Piece(prop.span.of(scope.file.text), scope.file, prop.span, "code")
        elif prop.code:
            yield from self._values.pieces(Term(scope, prop.code), are_classes=name == "class")
        elif prop.quoted:
            yield quoted(scope.file, prop.quoted)

    def _attribute(self, name: str, props: Sequence[Prop], pieces: Sequence[Piece]) -> Attribute:
        def shown(piece: Piece) -> str:
            if piece.form == "code":
                return marker(piece.text)
            return escaped(self._address(piece) if piece.path or name in ADDRESSES else piece.text)

        value = " ".join(" ".join(map(shown, pieces)).split()) if name == "class" else "".join(map(shown, pieces))
        return Attribute(tuple(props), tuple(pieces), value)

    def _address(self, piece: Piece) -> str:
        """From the page's folder, as the record has it."""
        files, path, written = self._files, piece.path, local_path(piece.text)
        if not path and written and piece.form != "template":
            package = package_root(files.page)
            if written.startswith("/"):
                path = files.workspace.inside(package / PUBLIC, written[1:]) if package else None
            elif piece.file.is_vue and piece.form == "quoted":
                path = files.target(piece.file, written)
        return quote(relative_path(path, files.page.parent), safe="/@") if path else piece.text


def _keyword(term: Term) -> str:
    return "for" if syntax.unwrapped(term.node).type == "call_expression" else "if"


def _only_lends_classes(markup: Markup, file: File) -> bool:
    """It stands around another page's section, and gives it what it inherits there."""
    prop, inner = markup.props[0] if len(markup.props) == 1 else None, markup.children
    is_use = len(inner) == 1 and isinstance(inner[0], Markup) and not ELEMENT_NAME.fullmatch(inner[0].name)
    return bool(is_use and prop and prop.quoted and prop.quoted.of(file.text).startswith("contents "))


def _passes_props_on(root: Markup, file: File) -> bool:
    imported = file.script.imports.get(root.name)
    is_element = imported.source in NEXT_TAGS if imported else ELEMENT_NAME.fullmatch(root.name)
    if root.prop(REGION_ATTRIBUTE) or not is_element:
        return False
    if root.name == "svg":
        return True
    if file.is_vue:
        inner = [each.name if isinstance(each, Markup) else None for each in root.children]
        return root.name != "component" and inner == ["slot"]
    return bool(root.prop("")) and [each.span.of(file.text) for each in root.children] in ([], ["{children}"])


def _drawn(element: Element, fixed: dict[str, str], shapes: str, choice: Term | None) -> Element:
    attributes = {name: Attribute((), (), value) for name, value in fixed.items()} | element.attributes
    return replace(element, attributes=attributes, drawing=shapes, choice=choice, children=[])


def _shapes(part: Part) -> str:
    if not isinstance(part, Element):
        return ""
    attributes = "".join(f' {name}="{each.value}"' for name, each in part.attributes.items())
    return f"<{part.name}{attributes}>{''.join(map(_shapes, part.children))}</{part.name}>"
