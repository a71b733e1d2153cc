"""A React or Vue page as the one HTML text that is aligned with its record."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from tracewind.align.markup import parse
from tracewind.align.splices import NO_ROOM
from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.record import Record
from tracewind.core.tags import VOID_TAGS
from tracewind.deliver.destination import relative_path
from tracewind.pipeline.components.files import File, Files
from tracewind.pipeline.components.origins import Kind, Origin, Origins, nearest
from tracewind.pipeline.components.parts import Attribute, Code, Element, Group, Part, Repeat, Text, escaped
from tracewind.pipeline.components.reading import Reader
from tracewind.pipeline.components.values import Piece, Scope

BODY_END = "</body>"
STAND_IN_CLASSES = {"flow-root", "min-h-screen"}
FONT_VARIABLE = re.compile(r"\{\{ \w+\.variable \}\}")


@dataclass(frozen=True, eq=False)
class View:
    files: Files
    frame: str | None  # The record's markup around the sections. None for a page of the user's own.
    page: File
    body: Part  # An element, or a group where no one element holds the page.
    text: str
    origins: Sequence[Origin]

    @classmethod
    def of(cls, files: Files, frame: str | None) -> "View":
        if not (page := files.open(files.page)):
            raise TracewindError(f"{files.page} does not exist. Restore it, or generate it from its design.")
        component = page.main_component
        roots = Reader(files).read(page, component) if component else []
        whole = Group(Scope(page), Span(0, 0), component.template if component else None, children=roots)
        body = _body(roots, is_generated=frame is not None) or whole
        if frame and isinstance(body, Element) and "class" in body.attributes:
            body.attributes["class"] = _as_bodys(body.attributes["class"], frame)
        shown = _Shown(frame.partition("<body")[0] if frame else _head_of(page, files))
        shown.add_body(body)
        return cls(files, frame, page, body, shown.text, shown.origins)

    def with_texts(self, texts: Mapping[Path, str]) -> "View":
        def read(path: Path) -> str | None:
            file = None if path in texts else self.files.open(path)
            return file.text if file else texts.get(path)

        return View.of(Files(self.files.page, self.files.workspace, read), self.frame)

    @cached_property
    def sources(self) -> dict[Path, File]:
        """The files that the HTML was read from."""
        opened = map(self.files.open, dict.fromkeys(each.path for each in self.origins))
        return {file.path: file for file in (self.page, *opened) if file}

    @property
    def broken(self) -> File | None:
        """One with a syntax error, which may be why the page does not show it."""
        files = (file for file in self.files.opened if file.path in self.sources or file.is_ours)
        return next((file for file in files if file.fault is not None), None)

    def origins_in(self, path: Path) -> Origins:
        return Origins([each for each in self.origins if each.path == path])

    def offset(self, path: Path, at: int) -> int:
        """Outside the markup, a cursor stands at the end of the page."""
        return self.origins_in(path).offset(at, len(self.text) - len(BODY_END))

    def line(self, offset: int) -> tuple[Path, int]:
        origin = nearest(self.origins, offset)
        return (origin.path, self.sources[origin.path].line(origin.written.start)) if origin else (self.page.path, 1)

    def require_sound(self) -> None:
        """What a file with a syntax error shows is a guess."""
        if file := self.broken:
            place = f"{file.path.name} has a syntax error near line {file.line(file.fault or 0)}"
            raise TracewindError(f"{place}. Mend it, then try again.")
        if not self.page.main_component:
            raise TracewindError(f"{self.page.path.name} has no component that returns markup. Write one first.")


def recorded_frame(record: Record) -> str | None:
    return None if record.guest else "".join(part.strip() for part in record.page if isinstance(part, str))


def _as_bodys(classes: Attribute, frame: str) -> Attribute:
    """Without what a `div` needs to stand for the body, and the variables of Next.js's fonts."""
    body = parse(frame).find("body")
    added = STAND_IN_CLASSES - {*(body.get("class").split() if body else ())}
    return replace(
        classes, value=" ".join(name for name in FONT_VARIABLE.sub("", classes.value).split() if name not in added)
    )


def _head_of(page: File, files: Files) -> str:
    """A link for each stylesheet that it imports."""
    modules = map(page.script.module_of, page.script.import_statements)
    paths = filter(None, (files.target(page, each) for each in modules if each.endswith(".css")))
    links = (f'<link rel="stylesheet" href="{quote(relative_path(path, page.path.parent))}">' for path in paths)
    return f"<head>{''.join(links)}</head>"


def _body(roots: Sequence[Part], *, is_generated: bool) -> Part | None:
    """The outermost block that holds every section, which the user may have put into a layout."""
    elements = [part for root in roots for part in root.walk() if isinstance(part, Element)]
    sections = {each for each in elements if REGION_ATTRIBUTE in each.attributes}
    blocks = (each for each in elements if each.name == "div" or not is_generated)
    holders = (each for each in blocks if each not in sections and sections <= {*each.walk()})
    found = next(holders, None)
    if found and (is_generated or ([found] == roots and found.name not in NO_ROOM | VOID_TAGS)):
        return replace(found, name="body")
    return roots[0] if len(roots) == 1 and isinstance(roots[0], Group) and roots[0].markup else None


class _Shown:
    """Writes the HTML without any white space of its own, and notes where each stretch comes from."""

    def __init__(self, head: str) -> None:
        self._pieces, self._length = [head], len(head)
        self.origins: list[Origin] = []

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def add_body(self, body: Part) -> None:
        if isinstance(body, Element):
            self._add(body)
        else:
            start = self._write("<body>").start
            self._add(body)
            body.shown = Span(start, self._write(BODY_END).end)

    def _write(self, text: str) -> Span:
        self._pieces.append(text)
        self._length += len(text)
        return Span(self._length - len(text), self._length)

    def _note(self, shown: Span, file: File, written: Span, kind: Kind) -> None:
        self.origins.append(Origin(shown, file.path, written, kind))

    def _add(self, part: Part) -> None:
        start = self._length
        if isinstance(part, Element):
            self._open(part)
        elif isinstance(part, Code):
            self._write(part.marker)
        for piece in part.pieces if isinstance(part, Text) else ():
            self._note_piece(self._write(escaped(piece.text)), piece)
        for child in part.children:
            child.parent = part
            self._add(child)
        if isinstance(part, Element) and part.name not in VOID_TAGS:
            self._write(part.drawing or "")
            self._note(self._write(f"</{part.name}>"), part.file, part.markup.closing, Kind.VALUE)
        part.shown = Span(start, self._length)
        self._note_whole(part)

    def _open(self, element: Element) -> None:
        start = self._write(f"<{element.name}").start
        for name, attribute in element.attributes.items():
            if name == "class" and not attribute.value:
                continue
            self._write(f' {name}="')
            value = self._write(attribute.value)
            self._write('"')
            for piece in attribute.pieces:
                self._note_piece(value, piece)
        self._note(Span(start, self._write(">").end), element.file, element.markup.opening, Kind.VALUE)

    def _note_piece(self, shown: Span, piece: Piece) -> None:
        self._note(shown, piece.file, piece.span, Kind.VALUE)
        if imported := piece.path and piece.file.script.imports.get(piece.span.of(piece.file.text)):
            self._note(shown, piece.file, Span(*imported.statement.byte_range), Kind.USE)

    def _note_whole(self, part: Part) -> None:
        is_markup = isinstance(part, Element) or (isinstance(part, Group) and not part.definition)
        if not isinstance(part, Code) or part.marker.startswith(("{{", "<")):
            self._note(part.shown, part.file, part.span, Kind.ELEMENT if is_markup else Kind.USE)
        if isinstance(part, Repeat):
            self._note(part.shown, part.array.file, part.array.span, Kind.DEFINITION)
            for entry, item in zip(part.entries, part.children, strict=True):
                self._note(item.shown, entry.file, entry.span, Kind.VALUE)
        if isinstance(part, Group) and part.definition:
            file, span = part.definition
            self._note(part.shown, file, span if file is part.file else Span(0, len(file.text)), Kind.DEFINITION)
