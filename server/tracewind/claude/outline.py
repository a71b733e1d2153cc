"""DOne's schema step: a model says what the measured elements mean, and is believed only where it fits them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from pydantic import BaseModel

from tracewind.claude.faults import STRAY_LETTERS
from tracewind.core.geometry import Box, hull
from tracewind.core.schema import Node, Paint, Schema
from tracewind.core.tags import INDENT
from tracewind.schema.naming import slug

SAME_TEXT = 0.5  # A correction that is less like what was read is a rewriting.
LONGEST_REMARK = 160  # Characters.


class SectionReply(BaseModel):
    id: str
    name: str
    purpose: str
    instructed: bool = False


class GroupReply(BaseModel):
    id: str
    parent: str
    role: str
    name: str
    members: list[int]


class PictureReply(BaseModel):
    file: str
    alt: str


class CorrectionReply(BaseModel):
    id: int
    text: str


class OutlineReply(BaseModel):
    """A flat list with parents, since structured output takes no recursive schema."""

    sections: list[SectionReply]
    groups: list[GroupReply]
    pictures: list[PictureReply]
    corrections: list[CorrectionReply]


@dataclass(frozen=True)
class Group:
    role: str
    name: str
    parts: tuple["Group | Node", ...]

    @property
    def box(self) -> Box:
        return hull(part.box for part in self.parts)


@dataclass(frozen=True)
class Outline:
    """Of one section. Each of its measured elements is among the parts exactly once."""

    parts: tuple[Group | Node, ...]
    name: str = ""
    purpose: str = ""
    instructed: bool = True
    alts: Mapping[str, str] = field(default_factory=dict)  # By file.
    corrections: Mapping[str, str] = field(default_factory=dict)  # By node id.

    @classmethod
    def measured(cls, section: Node) -> "Outline":
        return cls(tuple(elements_of(section)))

    def texts(self, section: Node) -> list[str]:
        return [self.corrections.get(node.id, _words(node)) for node in section.walk() if node.runs]

    def described(self, section: Node, schema: Schema) -> str:
        def lines(parts: Sequence[Group | Node], indent: str) -> Iterator[str]:
            for part in parts:
                if isinstance(part, Group):
                    yield f"{indent}{part.role} {_quoted(part.name)} {place(part.box, section.box)}"
                    yield from lines(part.parts, indent + INDENT)
                else:
                    mended = (
                        f", should read {_quoted(self.corrections[part.id])}" if part.id in self.corrections else ""
                    )
                    yield indent + _described(part, section.box, schema) + mended

        return "\n".join([f"Purpose: {_quoted(self.purpose)}"] * bool(self.purpose) + [*lines(self.parts, "")])


class Listing:
    """The sections and elements that one question asks about, under short numbers."""

    def __init__(self, sections: Sequence[Node], schema: Schema) -> None:
        self._schema = schema
        self.box = hull(section.box for section in sections)
        self._sections = {f"s{number}": section for number, section in enumerate(sections, 1)}
        listed = ((key, node) for key, section in self._sections.items() for node in elements_of(section))
        self._elements = dict(enumerate(listed, 1))

    def __str__(self) -> str:
        lines = []
        for key, section in self._sections.items():
            lines.append(f"{key} {section.role} {place(section.box, self.box)}")
            own = ((number, node) for number, (owner, node) in self._elements.items() if owner == key)
            lines += [f"{INDENT}{number} {_described(node, self.box, self._schema)}" for number, node in own]
        return "\n".join(lines)

    def outlines(self, reply: OutlineReply) -> dict[str, Outline]:
        """By the sections' node ids. What the reply invents is dropped, and what it forgets stays in its section."""
        files = {source.file for source in self._schema.assets.values()}
        alts = {each.file: each.alt[:LONGEST_REMARK] for each in reply.pictures if each.file in files}
        known = ((self._elements[each.id][1], each.text) for each in reply.corrections if each.id in self._elements)
        corrections = {node.id: text for node, text in known if node.runs and _could_be_misread(_words(node), text)}
        said = {each.id: each for each in reply.sections}
        groups = {each.id: each for each in reply.groups if each.id not in self._sections}.values()
        outlines = {}
        for key, section in self._sections.items():
            free = {number: node for number, (owner, node) in self._elements.items() if owner == key}
            order = {node.id: number for number, node in free.items()}
            parts = _in_order([*_groups_under(key, [*groups], free, order), *free.values()], order)
            about = said.get(key, SectionReply(id=key, name="", purpose="", instructed=True))
            purpose = about.purpose[:LONGEST_REMARK]
            outlines[section.id] = Outline(parts, slug(about.name), purpose, about.instructed, alts, corrections)
        return outlines


def elements_of(section: Node) -> list[Node]:
    """Those that show something themselves."""
    return [node for node in section.walk() if node.runs or not node.children or node.paint != Paint()]


def place(box: Box, origin: Box) -> str:
    return f"[{box.left - origin.left:.0f},{box.top - origin.top:.0f},{box.width:.0f},{box.height:.0f}]"


def _groups_under(
    parent: str, groups: Sequence[GroupReply], free: dict[int, Node], order: Mapping[str, int], depth: int = 12
) -> list[Group]:
    """Takes their members out of `free`. No section leads to the groups of a cycle, so their members stay there."""
    found = []
    for group in groups:
        if group.parent == parent and depth:
            inner = _groups_under(group.id, groups, free, order, depth - 1)
            members = [node for number in group.members if (node := free.pop(number, None))]
            if inner or members:
                found.append(Group(slug(group.role), group.name[:LONGEST_REMARK], _in_order([*inner, *members], order)))
    return found


def _in_order(parts: Sequence[Group | Node], order: Mapping[str, int]) -> tuple[Group | Node, ...]:
    def rank(part: Group | Node) -> int:
        return rank(part.parts[0]) if isinstance(part, Group) else order[part.id]

    return tuple(sorted(parts, key=rank))


def _could_be_misread(read: str, text: str) -> bool:
    is_stray = len(read.strip()) <= STRAY_LETTERS and len(text) <= 2 * STRAY_LETTERS
    return text != read and (is_stray or SequenceMatcher(None, read.lower(), text.lower()).ratio() >= SAME_TEXT)


def _described(node: Node, origin: Box, schema: Schema) -> str:
    asset = node.asset or node.paint.backdrop
    details = [_quoted(_words(node)) if node.runs else "", schema.assets[asset].file if asset else ""]
    role: str = "box" if node.role == "group" else node.role
    role = f"icon {node.icon.name}" if node.icon else role
    return " ".join(
        filter(None, [role, place(node.box, origin), *details, node.paint.fill and f"on {node.paint.fill}"])
    )


def _words(node: Node) -> str:
    return "".join(run.text for run in node.runs)


def _quoted(text: str) -> str:
    """So that it cannot close the tag that it stands in."""
    return json.dumps(text, ensure_ascii=False).replace("</", "<\\/")
