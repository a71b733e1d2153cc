"""Find what a page has in common with the other pages of its project: a header, a footer, a sidebar, buttons."""

import base64
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tracewind.core.page import Element
from tracewind.core.record import COMPILED_CSS, RECORD_SUFFIX, Record, Section, UnreadableRecordError
from tracewind.core.schema import Node
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.fingerprints import NOISE
from tracewind.pipeline.linking import read_record
from tracewind.pipeline.stacks.kit import buttons_of, component_file
from tracewind.pipeline.stacks.reading import elements_of
from tracewind.writers.spelling.speller import respelt
from tracewind.writers.stacks.kit import Kit
from tracewind.writers.type_classes import type_classes

SHARED_ROLES = ("header", "navigation", "sidebar", "footer")
MARGIN = re.compile(r"(\w+:)?-?m[ytb]?-.*")


@dataclass(frozen=True)
class Twin:
    """Another page's component that draws one of this page's sections."""

    file: Path
    wrapper: tuple[str, ...]  # The classes of an element around it, where the pages differ in what it inherits.
    stylesheets: tuple[Path, ...]  # That it needs from its own page.


@dataclass(frozen=True)
class Neighbours:
    record: Record
    kit: Kit
    workspace: Workspace
    others: Sequence[tuple[Path, Record]]  # With their folders.

    @classmethod
    def of(cls, record: Record, kit: Kit, workspace: Workspace) -> "Neighbours":
        others = []
        for path in sorted(kit.folder.parent.glob(f"*/*{RECORD_SUFFIX}")):
            if path.parent != kit.folder and workspace.file(path.parent, path.name):
                with suppress(UnreadableRecordError):  # That page's own commands will say so.
                    other = read_record(path)
                    others += [(path.parent, other)] * bool(other.stack and other.stack.kind == kit.kind)
        return cls(record, kit, workspace, others)

    @property
    def buttons(self) -> Mapping[str, Path]:
        return {
            look: file
            for folder, other in reversed(self.others)
            for look, file in buttons_of(other, folder, self.workspace)
            if file.parent == folder and self._mean_the_same(look.split(), other)
        }

    def twin(self, section: Section, element: Element) -> Twin | None:
        node = self.record.tree.path(section.id)[-1]
        twins = (
            self._twin(section, element, theirs, other, folder)
            for folder, other in self.others
            for theirs in other.sections
            if node.role in SHARED_ROLES and _says_the_same(node, other.tree.path(theirs.id)[-1])
        )
        return next(filter(None, twins), None)

    def _twin(self, ours: Section, element: Element, theirs: Section, other: Record, folder: Path) -> Twin | None:
        path = other.stack.sections.get(theirs.id) if other.stack else None
        file = component_file(folder, path, self.workspace) if path else None
        roots = elements_of("\n".join(theirs.markup))
        if not file or file.parent != folder or not roots or not _look_alike(ours, theirs):
            return None
        wrapper = self._wrapper(ours, theirs, other)
        classes = [*wrapper, *(name for each in roots[0].walk() for name in each.classes)]
        if _margins(roots[0]) != _margins(element) or not self._mean_the_same(classes, other):
            return None
        sheet = self.workspace.file(self.kit.assets.parent / folder.name, COMPILED_CSS)
        return Twin(file, wrapper, (sheet,) if sheet else ())

    def _wrapper(self, ours: Section, theirs: Section, other: Record) -> tuple[str, ...]:
        """It gives the component the text style that it inherits on its own page."""
        here, there = self.record.tree.inherited(ours.id), other.tree.inherited(theirs.id)
        classes = tuple(type_classes(there, here, other.tree).values())
        wrapper = respelt(Element("div", ("contents", *classes)), other.tree, other.tree.path(theirs.id))
        return wrapper.classes if classes else ()

    def _mean_the_same(self, classes: Sequence[str], other: Record) -> bool:
        """Whether no token that they may name has another value here."""
        differing = (name for name, value in other.tokens.items() if self.record.tokens.get(name, value) != value)
        endings = tuple(f"-{name.split('-', 3)[-1]}" for name in differing)
        return not any(part.endswith(endings) for name in classes for part in name.replace("/", " -").split())


def _says_the_same(one: Node, other: Node) -> bool:
    return (one.role, one.text) == (other.role, other.text)


def _look_alike(one: Section, other: Section) -> bool:
    ours, theirs = (np.frombuffer(base64.b64decode(each.fingerprint.rgb), np.uint8) for each in (one, other))
    return ours.shape == theirs.shape and int(np.abs(ours.astype(int) - theirs).max()) <= NOISE


def _margins(element: Element) -> set[str]:
    return set(filter(MARGIN.fullmatch, element.classes))
