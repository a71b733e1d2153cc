"""New markup for a file that exists, from the printers that wrote the page."""

import html
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from textwrap import wrap
from urllib.parse import quote, unquote

from tracewind.align.references import local_path
from tracewind.align.splices import indent_before, line_end_of
from tracewind.align.tokens import Span
from tracewind.pipeline.components.changes import Change, Edit, Need, Whole
from tracewind.pipeline.components.files import File
from tracewind.pipeline.components.imports import need
from tracewind.pipeline.components.literals import relettered
from tracewind.pipeline.components.parts import Element
from tracewind.pipeline.components.scripts import DEFAULT
from tracewind.pipeline.components.values import Piece
from tracewind.pipeline.components.view import View
from tracewind.pipeline.stacks.reading import elements_of
from tracewind.writers.stacks import dialects
from tracewind.writers.stacks.components import Components, fragment, section_files
from tracewind.writers.stacks.kit import Kit
from tracewind.writers.stacks.lines import WIDTH
from tracewind.writers.stacks.lowering import Lowering
from tracewind.writers.stacks.names import section_name
from tracewind.writers.stacks.tree import Import

PROBE = "IconProbe"  # A section that is printed only to learn how its icon is imported.


class Printer:
    """Asking twice gives the same answer."""

    def __init__(self, kit: Kit) -> None:
        self._kit, self._components = kit, Components(kit)
        self._sections: dict[tuple[str, bool], tuple[Path, list[Whole]]] = {}

    def words(self, text: str, file: File, place: Span) -> str:
        """On lines of their own, they are wrapped as a formatter would."""
        words, indent = _dialect(file).words(text), indent_before(file.text, place.start)
        if indent is None or len(words) == 1:
            return " ".join(words)
        width = max(WIDTH, *map(len, (indent + place.of(file.text)).splitlines())) - len(indent)
        lines = wrap(" ".join(words), max(width, 1), break_long_words=False, break_on_hyphens=False)
        return (line_end_of(file.text) + indent).join(lines)

    def prop(self, tag: str, name: str, value: str, file: File) -> tuple[str, list[Change]]:
        (element,) = elements_of(f'<{tag} {name}="{html.escape(value)}"></{tag}>')
        lowered = Lowering(self._kit, None).tag(element)
        text, dialect = " ".join(_dialect(file).opening(lowered)[1]), _dialect(file)
        pictures = [each for each in lowered.imports if not (isinstance(dialect, dialects.Vue) and dialect.url(each))]
        needs = {each.name: _need(file, each) for each in pictures}
        return _renamed(text, needs), [*needs.values()]

    def address(self, piece: Piece, url: str) -> list[Change]:
        """Nothing, if the piece cannot name that file."""
        file, kit, written = piece.file, self._kit, local_path(url)
        path = Path(os.path.normpath(kit.page.parent / written)) if written and not written.startswith("/") else None
        if path and kit.public and path.is_relative_to(kit.public):
            url = quote(f"/{path.relative_to(kit.public).as_posix()}", safe="/@")
            path = None
        if not path:
            return list(filter(None, [relettered(piece, url)]))
        (picture,) = Lowering(kit, None).tag(elements_of(f'<img src="{html.escape(url)}">')[0]).imports
        if piece.form == "import":
            needed = _need(file, picture)
            return [Edit(file.path, piece.span, needed.name), needed]
        inline = dialects.Vue(file.path).url(picture) if file.is_vue and piece.form == "quoted" else None
        return list(filter(None, [relettered(piece, inline) if inline else None]))

    def icon(self, svg: str, file: File) -> tuple[str, list[Change]] | None:
        """The name of its component."""
        probe, *others = section_files(elements_of(f"<div>{svg}</div>")[0], self._kit, PROBE).items()
        for name, imported in File(*probe).script.imports.items():
            source = imported.source
            if source.startswith("."):
                source = dialects.module_path(Path(os.path.normpath(probe[0].parent / source)), file.path)
            needed = need(file, name, source, imported.exported)
            return needed.name, [needed, *(Whole(*each) for each in others)]
        return None

    def lines(self, markup: str, file: File, within: str) -> tuple[list[str], list[Change]]:
        """`within` names the element that they are all the content of, if they are."""
        elements = elements_of(f"<{within}>{markup}</{within}>" if within else markup)
        lines, statements = fragment(elements, self._kit, file.path)
        imports = File(file.path.with_suffix(".ts"), "\n".join(statements)).script.imports
        needs = {name: need(file, name, each.source, each.exported) for name, each in imports.items()}
        text = _renamed("\n".join(lines), needs)
        if within:
            text = re.sub(rf"\A<{within}\s*/?>|</{within}\s*>\Z", "", text)
        return text.split("\n"), [*needs.values()]

    def section(self, markup: str, file: File, *, is_plain: bool) -> tuple[str, list[Change]]:
        """What stands for it in the file."""
        if (markup, is_plain) not in self._sections:
            self._sections[markup, is_plain] = self._plain(markup) if is_plain else self._added(markup, None)
        path, files = self._sections[markup, is_plain]
        needed = _need(file, self._kit.component(path))
        return f"<{needed.name} />", [needed, *files]

    def again(self, markup: str, file: File, items: Collection[Path]) -> list[Whole]:
        """`items` are the files of its items' components, whose names it may take again."""
        self._components.names.taken -= {path.stem.lower() for path in items}
        return self._added(markup, file.path.stem, is_in_view='loading="eager"' in file.text)[1]

    def stylesheet(self, href: str, file: File) -> Need:
        path = Path(os.path.normpath(self._kit.page.parent / unquote(href)))
        return Need(file.path, "", dialects.module_path(path, file.path), "")

    def _added(self, markup: str, name: str | None, *, is_in_view: bool = False) -> tuple[Path, list[Whole]]:
        path = self._components.add_section(elements_of(markup)[0], name, is_in_view=is_in_view)
        return path, [Whole(each, self._components.files[each]) for each in self._closure(path)]

    def _closure(self, path: Path) -> list[Path]:
        """The file, and those that were printed for it to import."""
        files, script = self._components.files, File(path, self._components.files[path]).script
        modules = {*map(script.module_of, script.import_statements)}
        imported = (each for each in files if dialects.module_path(each, path) in modules)
        return [path, *(each for other in imported for each in self._closure(other))]

    def _plain(self, markup: str) -> tuple[Path, list[Whole]]:
        (element,) = elements_of(markup)
        path = self._kit.file(self._components.names.claim(section_name(element.region or "section")))
        files = self._components.printer.section(path, Lowering(self._kit, None).tag(element))
        return path, [Whole(*each) for each in files.items()]


def buttons_in(view: View) -> dict[Path, str]:
    """Each one's tag and classes, as its file has them now."""
    looks = (part.look for part in view.body.walk() if isinstance(part, Element) and part.drawing is None)
    return {
        look.file.path: " ".join([look.name, *_literal_words(look.attributes["class"].pieces)])
        for look in looks
        if look and "class" in look.attributes
    }


def _literal_words(pieces: Iterable[Piece]) -> list[str]:
    return [word for piece in pieces if piece.form != "code" for word in piece.text.split()]


def _dialect(file: File) -> dialects.Dialect:
    return dialects.Vue(file.path) if file.is_vue else dialects.Jsx()


def _need(file: File, imported: Import) -> Need:
    source = imported.source if isinstance(imported.source, str) else dialects.module_path(imported.source, file.path)
    return need(file, imported.name, source, imported.exported or DEFAULT)


def _renamed(text: str, needs: dict[str, Need]) -> str:
    """Words cannot match: a bracket or a brace in them is escaped."""
    for name, needed in needs.items():
        text = re.sub(rf'(</?|src=\{{|:src="){name}\b', rf"\g<1>{needed.name}", text)
    return text
