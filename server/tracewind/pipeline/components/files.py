"""A page's source files, parsed, and where their imports lead."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from tree_sitter import Node

from tracewind.align.tokens import Span
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.record import RECORD_SUFFIX
from tracewind.deliver.source_tree import ICONS, source_root
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.components.jsx import FUNCTIONS, component_of
from tracewind.pipeline.components.scripts import DEFAULT, NAMES, Script, descendants, parse_script
from tracewind.pipeline.components.syntax import Child, Component, Expression, Loop, Markup, span_of, unwrapped
from tracewind.pipeline.components.vue import Template, scripts_in, template_of
from tracewind.writers.stacks.names import pascal

MODULE_ENDINGS = ("", ".tsx", ".ts", "/index.tsx", "/index.ts")
CODE_SUFFIXES = (".tsx", ".ts", ".vue")
ROOT_ALIASES = ("@/", "~/")
WORD = re.compile(r"[\w$]+")

Read = Callable[[Path], str | None]  # None for a file that is not there.


@dataclass(frozen=True, eq=False)
class File:
    path: Path
    text: str
    _components: dict[str, Component | None] = field(default_factory=dict)

    @property
    def is_vue(self) -> bool:
        return self.path.suffix == ".vue"

    @property
    def folder(self) -> Path:
        """Where its page's record lies, if it was generated."""
        return self.path.parent.parent if self.path.parent.name == ICONS else self.path.parent

    @property
    def is_ours(self) -> bool:
        """Any other component is the project's, and no change of a design may reach into it."""
        return REGION_ATTRIBUTE in self.text or any(self.folder.glob(f"*{RECORD_SUFFIX}"))

    @cached_property
    def script(self) -> Script:
        stretches = scripts_in(self.text) if self.is_vue else [Span(0, len(self.text))]
        return parse_script(self.text, stretches, has_jsx=self.path.suffix == ".tsx")

    @cached_property
    def fault(self) -> int | None:
        """The place of its first syntax error."""
        broken = [node for node in descendants(self.script.root) if node.has_error]
        innermost = (
            node for node in broken if node.is_error or not any(each.has_error for each in node.named_children)
        )
        return next((node.start_byte for node in innermost), self._template.fault if self.is_vue else None)

    def component(self, name: str) -> Component | None:
        if name not in self._components:
            self._components[name] = self._component(name)
        return self._components[name]

    @cached_property
    def main_component(self) -> Component | None:
        """The default export, or else the last one."""
        return next(filter(None, map(self.component, (DEFAULT, *reversed(self.script.declared)))), None)

    @cached_property
    def mentions(self) -> Counter[str]:
        """How often each name stands in its code, the declaration included."""
        names, roots = Counter[str](), [self.script.root]
        waiting: list[Child] = [self._template.block] if self.is_vue and self._template.block else []
        while waiting:
            child = waiting.pop()
            child = child.otherwise if isinstance(child, Loop) else child
            if isinstance(child, Expression):
                roots.append(child.code)
            elif isinstance(child, Markup):
                waiting += child.children
                roots += [each.code for each in child.props if each.code]
                code = (each.quoted.of(self.text) for each in child.props if each.is_directive and each.quoted)
                names.update([pascal(child.name), *(word for each in code for word in WORD.findall(each))])
        nodes = (node for root in roots for node in descendants(root) if node.type in NAMES)
        return names + Counter(span_of(node).of(self.text) for node in nodes)

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def _component(self, name: str) -> Component | None:
        if self.is_vue:
            script = (each for each in self.script.root.named_children if _is_behaviour(each))
            block = self._template.block if name == DEFAULT else None
            return Component(Span(0, len(self.text)), block.children, None, (*script,), block) if block else None
        declared = self.script.declared.get(name)
        if declared and (value := unwrapped(declared.value)).type == "identifier":
            declared = self.script.declared.get(self.script.source(value))
        return component_of(declared.value, self.text) if declared else None

    @cached_property
    def _template(self) -> Template:
        return template_of(self.text)


def _is_behaviour(statement: Node) -> bool:
    """More than imports, types, data and the declaration of props."""
    calls = (each for each in descendants(statement) if each.type in ("call_expression", *FUNCTIONS))
    return any(not (each.text or b"").startswith(b"defineProps") for each in calls)


parsed_file = lru_cache(maxsize=256)(File)


@dataclass(frozen=True)
class Files:
    """Each is read once, and none outside the workspace."""

    page: Path
    workspace: Workspace
    read: Read
    _opened: dict[Path, File | None] = field(default_factory=dict, compare=False)

    def open(self, path: Path) -> File | None:
        if path not in self._opened:
            text = self.read(path) if self.workspace.inside(path.parent, path.name) else None
            self._opened[path] = None if text is None else parsed_file(path, text)
        return self._opened[path]

    @property
    def opened(self) -> list[File]:
        return [file for file in self._opened.values() if file]

    def target(self, file: File, source: str) -> Path | None:
        """Where an import's path leads. None for a package."""
        if source.startswith(ROOT_ALIASES):
            return self.workspace.inside(source_root(self.page), source[2:])
        return self.workspace.inside(file.path.parent, source) if source.startswith(".") else None

    def module(self, file: File, source: str) -> File | None:
        target = self.target(file, source)
        paths = (Path(f"{target}{ending}") for ending in MODULE_ENDINGS) if target else ()
        return next(filter(None, (self.open(path) for path in paths if path.suffix in CODE_SUFFIXES)), None)
