"""Turn splices of the HTML into new texts for the files, and prove them by reading those again."""

import html
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from tracewind.align.alignment import align, marked_tags
from tracewind.align.markup import Tag, parse
from tracewind.align.merge.sides import Version
from tracewind.align.splices import Splice, in_order, line_end_of, spliced
from tracewind.core.digest import file_digest
from tracewind.core.errors import TracewindError
from tracewind.core.record import RECORD_SUFFIX, Record, Stack
from tracewind.deliver.destination import Destination, relative_path
from tracewind.pipeline.components.changes import (
    Adapted,
    Change,
    Edit,
    MisfitError,
    Need,
    Plain,
    Restyling,
    Whole,
    gone,
)
from tracewind.pipeline.components.files import CODE_SUFFIXES, File, parsed_file
from tracewind.pipeline.components.fresh import Printer, buttons_in
from tracewind.pipeline.components.icons import packaged_icon
from tracewind.pipeline.components.imports import with_imports, without_unused
from tracewind.pipeline.components.parts import MARKER, Element, Group, Part, Repeat
from tracewind.pipeline.components.reading import NEXT_TAGS
from tracewind.pipeline.components.rewriting import Rewriter
from tracewind.pipeline.components.runs import partners_after
from tracewind.pipeline.components.scripts import Imported
from tracewind.pipeline.components.view import View
from tracewind.pipeline.stacks.kit import kit_of

BLOCK_NUMBER = re.compile(r"\d+(?= %\})")  # The user's conditions are numbered in the page's order.


@dataclass(frozen=True)
class Written:
    texts: Mapping[Path, str]  # Of the files that change, or are new.
    view: View  # Of the page with them.


@dataclass(frozen=True)
class Writer:
    view: View
    destination: Destination
    before: Record
    after: Record

    def written(self, splices: Sequence[Splice], *, forced: bool) -> Written:
        """Unless it is `forced`, this raises `MisfitError` where code of the user's would be lost."""
        view, text = self.view, spliced(self.view.text, splices)
        if text == view.text:
            return Written({}, view)
        view.require_sound()
        root, buttons = parse(text), {look: path for path, look in buttons_in(view).items()}
        kit = replace(kit_of(self.destination, view.files.workspace, self.before), buttons=buttons)
        generated = Version.generated(self.after.page_text, ())
        plan = Rewriter(
            view, text, partners_after(view, splices, text), Printer(kit), generated, forced, self._borrowed
        )
        while True:
            plan = replace(plan, printer=Printer(kit))
            changes = [*self._stylesheets(root, plan.printer), *self._reprinted(plan), *plan.changes(_body(root))]
            if (revised := self._revised(plan, changes, root)) != plan:
                plan = revised
                continue
            if not forced:
                _protect_hidden_code(changes)
                self._protect_other_pages(changes)
            texts = self._texts(changes)
            result = view.with_texts(texts)
            if not (odd := _difference(root, result, changes, MARKER if forced else BLOCK_NUMBER)):
                return Written(texts, result)
            section = next((tag for tag in odd.lineage() if tag in marked_tags(root)), None)
            owner = _use_of(plan.partners[section]) if section and section in plan.partners else None
            if not section or section in plan.plain or (section in plan.partners and owner not in plan.settled):
                part = next((plan.partners[tag] for tag in odd.lineage() if tag in plan.partners), view.body)
                raise MisfitError(part, "the change would reach other places that your code shares with this one")
            plan = replace(
                plan, plain=[*plan.plain, section], settled=[each for each in plan.settled if each is not owner]
            )

    def stack(self, written: Written) -> Stack | None:
        """A file that the user has not edited goes on counting as ours."""
        stack, folder = self.after.stack, self.destination.components.resolve()
        if not stack or not written.texts:
            return stack
        digests = {
            path: file_digest(path.name, text.encode(errors="surrogateescape"))
            for path, text in written.texts.items()
            if path not in self.view.sources or self._is_unedited(self.view.sources[path])
        }
        page = digests.pop(self.view.page.path, stack.written)
        files = stack.files | {relative_path(path, folder): digest for path, digest in digests.items()}
        placed = align(written.view.text, self.after.sections).sections
        sections = {each.id: relative_path(written.view.line(each.tag.span.start)[0], folder) for each in placed}
        buttons = {relative_path(path, folder): look for path, look in sorted(buttons_in(written.view).items())}
        changes = {
            "page": relative_path(self.view.page.path, folder),
            "written": page,
            "files": dict(sorted(files.items())),
            "sections": sections,
            "buttons": buttons,
        }
        return stack.model_copy(update=changes)

    @property
    def _borrowed(self) -> set[Path]:
        """The components that were generated for another page."""
        own, files = self.destination.components.resolve(), self.view.files.opened
        return {file.path for file in files if file.folder != own and any(file.folder.glob(f"*{RECORD_SUFFIX}"))}

    def _protect_other_pages(self, changes: Sequence[Change]) -> None:
        shared = self._borrowed & {each.path for each in changes if isinstance(each, Edit)}
        for part in (each for each in self.view.body.walk() if each.file.path in shared):
            raise MisfitError(part, f"another page shows {part.file.path.name} too, and would change with it")

    def _is_unedited(self, file: File) -> bool:
        stack, name = self.before.stack, relative_path(file.path, self.destination.components)
        known = stack and (stack.written if file is self.view.page else stack.files.get(name))
        return known == file_digest(file.path.name, file.text.encode(errors="surrogateescape"))

    def _revised(self, plan: Rewriter, changes: Sequence[Change], root: Tag) -> Rewriter:
        """An unedited section that needs new markup is printed again, which gives it arrays and components anew."""
        tags = {_use_of(plan.partners[tag]): tag for tag in marked_tags(root) if tag in plan.partners}
        uses = {each for change in changes if isinstance(change, Plain) for each in change.part.lineage()}
        ready = [
            use
            for use, tag in tags.items()
            if use and use in uses and tag not in plan.plain and not MARKER.search(tag.span.of(plan.html))
            if (files := _files_of(use)) and self.view.page not in files and all(map(self._is_unedited, files))
        ]
        return replace(plan, settled=[*plan.settled, *ready], parted={*plan.parted, *_disputed(plan, changes)})

    def _reprinted(self, plan: Rewriter) -> Iterator[Whole]:
        for tag, element in plan.partners.items():
            if (use := _use_of(element)) and use in plan.settled:
                own, *items = _files_of(use)
                yield from plan.printer.again(tag.span.of(plan.html), own, [each.path for each in items])

    def _stylesheets(self, root: Tag, printer: Printer) -> list[Need]:
        """Only a page of the user's own gets new ones. Nothing else in the head has a place in the files."""
        if self.after.stack and self.after.stack.router == "pages":  # It refuses a page that imports a global one.
            return []
        known = {tag.get("href") for tag in parse(self.view.text).walk() if tag.name == "link"}
        links = (tag.get("href") for tag in root.walk() if tag.name == "link" and self.after.guest)
        return [printer.stylesheet(href, self.view.page) for href in links if href not in known]

    def _texts(self, changes: Sequence[Change]) -> dict[Path, str]:
        sources, texts = self.view.sources, {}
        edits = dict.fromkeys(
            each.edit if isinstance(each, Restyling) else each for each in changes if isinstance(each, Edit | Restyling)
        )
        needs = [each for each in changes if isinstance(each, Need)]
        dropped = [*gone(changes)]
        for path in dict.fromkeys([each.path for each in edits] + [each.path for each in needs]):
            before = sources.get(path) or self.view.files.open(path)
            assert before
            splices = in_order(Splice(each.span, each.text) for each in edits if each.path == path)
            if any(first.span.end > second.span.start for first, second in pairwise(splices)):
                raise MisfitError(
                    self.view.body, f"two changes fall on one place of {path.name}, which your code shares"
                )
            file = parsed_file(path, spliced(before.text, splices))
            file = without_unused(file, before, _declared_for(dropped, before), partial(self._is_ours, file))
            texts[path] = with_imports(file, [each for each in needs if each.path == path]).text
        for whole in (each for each in changes if isinstance(each, Whole)):
            if (taken := self.view.files.open(whole.path)) and not self._is_unedited(taken):
                raise TracewindError(f"{whole.path} is in the way of a new component. Save or rename it.")
            end = line_end_of(sources.get(whole.path, self.view.page).text)
            texts[whole.path] = whole.text.replace("\n", end)
        return {path: text for path, text in texts.items() if path not in sources or text != sources[path].text}

    def _is_ours(self, file: File, imported: Imported) -> bool:
        """Whether our printers write such an import."""
        files, source = self.view.files, imported.source
        if module := files.module(file, source):
            return module.is_ours
        target = files.target(file, source)
        is_type = re.match(r"(import )?type ", file.script.source(imported.statement)) or source in NEXT_TAGS
        return bool(
            is_type
            or packaged_icon(source, imported.exported)
            or (target and target.suffix not in ("", *CODE_SUFFIXES))
        )


def _body(root: Tag) -> Tag:
    return root.find("body") or root


def _use_of(element: Element) -> Group | None:
    parent = element.parent
    return parent if isinstance(parent, Group) and parent.definition else None


def _files_of(use: Part) -> list[File]:
    """Those that define it and its items, its own first."""
    return list(dict.fromkeys(part.definition[0] for part in use.walk() if isinstance(part, Group) and part.definition))


def _disputed(plan: Rewriter, changes: Sequence[Change]) -> set[Path]:
    """The files of the shared components that not all of their users want changed alike."""
    asked = [change for change in changes if isinstance(change, Restyling)]
    leaving = {*gone(changes), *(part for each in plan.settled for part in each.walk())}
    users = [part for part in plan.view.body.walk() if isinstance(part, Element) and part not in leaving]
    return {
        change.edit.path
        for change in asked
        for user in users
        if user.look and user.look.file.path == change.edit.path
        if not any(each.element is user and each.edit == change.edit for each in asked)
    }


def _protect_hidden_code(changes: Sequence[Change]) -> None:
    for part, cause in gone(changes).items():
        if part.hides_code and not cause.is_entry:
            raise MisfitError(cause.part, "markup is to go that has code or comments of your own behind it")


def _declared_for(dropped: Collection[Part], file: File) -> list[str]:
    """The names of the arrays and the components that the parts came from."""
    spans = [
        part.array.span
        for part in dropped
        if isinstance(part, Repeat) and part.array.file is file and not part.hides_code
    ]
    uses = (part.definition for part in dropped if isinstance(part, Group) and not part.hides_code)
    spans += [each[1] for each in uses if each and each[0] is file]
    return [name for name, each in file.script.declared.items() if each.value.byte_range in spans]


def _difference(wanted: Tag, result: View, changes: Sequence[Change], ignored: re.Pattern[str]) -> Tag | None:
    """The first tag that the files would not show as it is wanted."""
    adapted = {change.tag for change in changes if isinstance(change, Adapted)}

    def outline(tag: Tag) -> object:
        words = (
            html.unescape(" ".join(ignored.sub("", part.source).split())) if not isinstance(part, Tag) else None
            for part in tag.content
        )
        return tag.name, tag.settings, [each for each in words if each != ""]

    def visit(ours: Tag, theirs: Tag) -> Tag | None:
        if ours in adapted or ours.signature == theirs.signature:
            return None
        if outline(ours) != outline(theirs):
            return ours
        return next(filter(None, map(visit, ours.children, theirs.children)), None)

    return visit(_body(wanted), _body(parse(result.text))) or (_body(wanted) if result.broken else None)
