"""Print a page's sections as components, with the buttons and icons that they share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from tracewind.core.icons import Icon
from tracewind.core.page import Element
from tracewind.writers.stacks.buttons import button_names, look_of
from tracewind.writers.stacks.kit import Kit
from tracewind.writers.stacks.lowering import DECORATIVE, Lowering
from tracewind.writers.stacks.names import Names, pascal, section_name
from tracewind.writers.stacks.react import React
from tracewind.writers.stacks.repeats import Repeats
from tracewind.writers.stacks.tree import Child, Import, Loop, Tag
from tracewind.writers.stacks.vue import Vue

ICONS = "icons"


class Components:
    """Gathers the files as sections are added."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.printer = React(kit) if kit.kind == "react" else Vue(kit)
        self.files: dict[Path, str] = {}
        self.buttons: dict[Path, str] = {}  # Those that the sections use, with their looks.
        self.names = Names()
        self._icons: dict[Icon, Import] = {}
        self._looks = {_unordered(look): file for look, file in kit.buttons.items()}
        self.names.taken |= {file.stem.lower() for file in kit.existing if file.parent == kit.folder}

    def add_section(self, section: Element, name: str | None = None, *, is_in_view: bool = False) -> Path:
        """`is_in_view` says that it shows before any scrolling, so that its pictures must not wait."""
        region = section.region or "section"
        file = self.kit.file(name or self.names.claim(section_name(region)))
        self.names.taken.add(file.stem.lower())
        root = Lowering(self.kit, self._icon).tag(_eager(section) if is_in_view and self.kit.router else section)
        root = Repeats(region if pascal(region)[:1].isalpha() else f"section-{region}", self.names).folded(root)
        self.files |= self.printer.section(file, self._with_buttons(root))
        return file

    def _icon(self, icon: Icon) -> Import:
        if icon not in self._icons:
            if packaged := self.kit.packaged(icon):
                name = self.names.claim(packaged.name, pascal(icon.name, "icon"), pascal(icon.set, icon.name, "icon"))
                self._icons[icon] = replace(packaged, name=name, is_icon=True)
            else:
                self._icons[icon] = replace(self.kit.component(self._icon_file(icon)), is_icon=True)
        return self._icons[icon]

    def _icon_file(self, icon: Icon) -> Path:
        values = [value for _, attributes in icon.shapes for _, value in attributes]
        while True:
            file = self.kit.file(
                f"{ICONS}/{self.names.claim(pascal(icon.name, 'icon'), pascal(icon.set, icon.name, 'icon'))}"
            )
            if file not in self.kit.existing:
                svg = replace(icon.element, attributes=(*icon.element.attributes, DECORATIVE))
                self.files[file] = self.printer.icon(file, Lowering(self.kit, None).tag(svg))
                return file
            if all(value in self.kit.existing[file] for value in values):
                return file

    def _with_buttons(self, tag: Tag) -> Tag:
        tag = replace(tag, children=tuple(map(self._child_with_buttons, tag.children)))
        if not (look := look_of(tag)):
            return tag
        placing = tuple(name for name in tag.classes if name not in look.split()[1:])
        return replace(tag, name=self._button(look), classes=placing)

    def _child_with_buttons(self, child: Child) -> Child:
        if isinstance(child, Loop):
            return replace(child, template=self._with_buttons(child.template))
        return self._with_buttons(child) if isinstance(child, Tag) else child

    def _button(self, look: str) -> Import:
        if not (file := self._looks.get(_unordered(look))):
            self.names.taken |= {each.stem.lower() for each in self._looks.values()}
            file = self.kit.file(self.names.claim(*button_names(look, [*self.kit.buttons, *self.buttons.values()])))
            name, *classes = look.split()
            self.files[file] = self.printer.button(file, Tag(name, classes=tuple(classes)))
            self._looks[_unordered(look)] = file
        self.buttons[file] = look
        return self.kit.component(file)


def section_files(section: Element, kit: Kit, name: str | None = None) -> Mapping[Path, str]:
    """The section's own file comes first."""
    components = Components(kit)
    file = components.add_section(section, name)
    return {file: components.files[file]} | components.files


def fragment(elements: Sequence[Element], kit: Kit, file: Path) -> tuple[list[str], list[str]]:
    """Plain markup for that file, without components of ours, and the lines that import what it needs."""
    lowering = Lowering(kit, None)
    return Components(kit).printer.fragment(file, [lowering.tag(element) for element in elements])


def _unordered(look: str) -> frozenset[str]:
    return frozenset(look.split())


def _eager(element: Element) -> Element:
    if element.tag == "img" and "loading" not in dict(element.attributes):
        return replace(element, attributes=(*element.attributes, ("loading", "eager")))
    children = (child if isinstance(child, str) else _eager(child) for child in element.children)
    return replace(element, children=tuple(children))
