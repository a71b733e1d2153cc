"""Vue's single-file components."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tracewind.core.tags import INDENT
from tracewind.writers.stacks import dialects
from tracewind.writers.stacks.dialects import module_path, string
from tracewind.writers.stacks.frame import Frame
from tracewind.writers.stacks.kit import Kit
from tracewind.writers.stacks.lines import markup_lines
from tracewind.writers.stacks.script import array, file_text, import_lines, interface
from tracewind.writers.stacks.tree import Import, Loop, Tag

COMPONENT = Import("Component", "vue", "Component", is_type=True)


@dataclass(frozen=True)
class Vue:
    kit: Kit

    def section(self, file: Path, root: Tag) -> dict[Path, str]:
        """With a file for each of its items' components."""
        imports = [*self._imports(file, root), *(each for loop in root.loops for each in loop.imports)]
        items = {self.kit.file(each.item): each for loop in root.loops for each in loop.with_nested()}
        section = _component(file, [import_lines(imports, file), *map(array, root.loops)], root)
        return {file: section} | {path: self._item(path, loop) for path, loop in items.items()}

    def button(self, file: Path, look: Tag) -> str:
        return _component(file, [], replace(look, children=(Tag("slot"),)))

    def icon(self, file: Path, svg: Tag) -> str:
        return _component(file, [], svg)

    def page(self, frame: Frame) -> str:
        file = self.kit.page
        sheets = [f"import {string(module_path(sheet, file))};" for sheet in frame.stylesheets]
        return _component(file, [import_lines(self._imports(file, frame.root), file) + sheets], frame.root)

    def fragment(self, file: Path, tags: Sequence[Tag]) -> tuple[list[str], list[str]]:
        """Its lines, and those of its imports."""
        lines = [line for tag in tags for line in markup_lines(tag, dialects.Vue(file))]
        return lines, import_lines([each for tag in tags for each in self._imports(file, tag)], file)

    def _item(self, file: Path, loop: Loop) -> str:
        has_icon = any(isinstance(cell, Import) and cell.is_icon for cell in loop.rows[0].values())
        imports = import_lines([*[COMPONENT] * has_icon, *self._imports(file, loop.template)], file)
        first, *fields = interface(loop, COMPONENT.name, "string")
        return _component(
            file, [imports, [f"export {first}", *fields], [f"defineProps<{loop.props}>();"]], loop.template
        )

    def _imports(self, file: Path, root: Tag) -> list[Import]:
        imports = [each for each in root.imports if not dialects.Vue(file).url(each)]
        for loop in root.loops:
            source = self.kit.file(loop.item)
            imports += [Import(loop.item, source), Import(loop.props, source, loop.props, is_type=True)]
        return imports


def _component(file: Path, script: Iterable[Sequence[str]], root: Tag) -> str:
    code = file_text(script).strip()
    template = ["<template>", *markup_lines(root, dialects.Vue(file), INDENT), "</template>"]
    return file_text([['<script setup lang="ts">', code, "</script>"] if code else [], template])
