"""What the editor shows on a page's code: links, the outline, lenses and actions."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from lsprotocol import types

from tracewind.align.markup import Tag, parse
from tracewind.align.references import references
from tracewind.align.selection import elements_at, label_of, sections_at
from tracewind.align.tokens import Span
from tracewind.core.corrections import Kind
from tracewind.core.errors import TracewindError
from tracewind.core.record import ASSETS_SUFFIX
from tracewind.design.formats import IMAGE_ENDINGS
from tracewind.lsp.documents import page_source, quiet_link
from tracewind.lsp.marking import quick_fixes
from tracewind.lsp.pictures import picture_actions, removal_offers
from tracewind.lsp.positions import PagePositions
from tracewind.lsp.server import Server
from tracewind.lsp.theming import theme_actions
from tracewind.pipeline.correcting import corrections_in
from tracewind.pipeline.hints.gathering import hints
from tracewind.pipeline.linking import Source

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
OFFERS: dict[Kind, str] = {
    "picture": "Keep {} as one picture",
    "read": "Read {} as text and boxes",
    "grid": "Make {} a grid",
    "list": "Make {} a list",
    "table": "Make {} a table",
    "ignore": "Ignore {}",
}
Item = TypeVar("Item")


async def document_links(server: Server, params: types.DocumentLinkParams) -> list[types.DocumentLink]:
    def links(source: Source, positions: PagePositions) -> Iterator[types.DocumentLink]:
        for tag in (each for each in parse(source.text).walk() if positions.holds(each.opening)):
            for reference in references(tag, source.text):
                path = source.workspace.linked(source.path.parent, reference.path) if reference.path else None
                if path and source.workspace.file(path.parent, path.name):
                    yield types.DocumentLink(positions.range(reference.span), path.as_uri())

    return await _collected(server, params.text_document.uri, links)


async def document_symbols(server: Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    def symbols(source: Source, positions: PagePositions) -> Iterator[types.DocumentSymbol]:
        def symbol(tag: Tag, name: str, kind: types.SymbolKind) -> types.DocumentSymbol:
            return types.DocumentSymbol(name, kind, positions.range(tag.span), positions.range(tag.opening), tag.name)

        link = None if source.view else quiet_link(source)  # A component has an outline already.
        for section in link.alignment.sections if link else ():
            entry = symbol(section.tag, section.name.strip() or section.id, types.SymbolKind.Module)
            headings = (tag for tag in section.tag.walk() if tag.name in HEADINGS and tag.words.strip())
            entry.children = [symbol(tag, tag.words, types.SymbolKind.String) for tag in headings]
            yield entry

    return await _collected(server, params.text_document.uri, symbols)


async def code_lenses(server: Server, params: types.CodeLensParams) -> list[types.CodeLens]:
    uri = params.text_document.uri

    def lenses(source: Source, positions: PagePositions) -> Iterator[types.CodeLens]:
        if not (link := quiet_link(source)):
            return
        for section in (each for each in link.alignment.sections if positions.shows(each.tag.opening)):
            start = positions.range(section.tag.opening).start
            place = types.Range(start, start)
            title = f"Regenerate {section.name}" + " (replaces your edits)" * section.is_edited
            yield types.CodeLens(place, _command(title, "regenerate", uri, section=section.id))
            for stored in corrections_in(link.record, link.record.tree.path(section.id)[-1]):
                title = f"Remove correction ({stored.label})"
                yield types.CodeLens(place, _command(title, "forget", uri, correction=stored.id))
        top = types.Position(0, 0)
        yield from (types.CodeLens(types.Range(top, top), each) for each in removal_offers(server, link, uri))

    return await _collected(server, uri, lenses)


async def code_actions(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, only = params.text_document.uri, params.context.only

    def dismissals(source: Source, positions: PagePositions) -> Iterator[types.Command]:
        span, link = positions.span(params.range), quiet_link(source)
        for hint in hints(link, {}) if link else ():
            if hint.dismissal and (hint.span.holds(span) or hint.span.overlaps(span)):
                argument = {"page": uri, "hint": hint.dismissal.id}
                yield types.Command(title=hint.dismissal.title, command="tracewind.dismiss", arguments=[argument])

    def rewrites(source: Source, positions: PagePositions) -> Iterator[types.Command]:
        span = positions.span(params.range)
        yield from _insertions(source, positions, span, uri)
        if link := quiet_link(source):
            yield from picture_actions(link, span, uri)
            yield from removal_offers(server, link, uri) if link.alignment.root.innermost(span).name == "img" else ()
            with suppress(TracewindError):  # The selection stands for nothing.
                label = label_of(sections_at(link.alignment, link.record.tree, span))
                yield _command(f"Regenerate {label}", "regenerate", uri, range=params.range)
                label = label_of(elements_at(link.alignment, link.record.tree, span))
                for name, offer in OFFERS.items():
                    yield _command(offer.format(label), "correct", uri, range=params.range, kind=name)

    actions = []
    for kind, find in ((types.CodeActionKind.QuickFix, dismissals), (types.CodeActionKind.RefactorRewrite, rewrites)):
        if not only or any(f"{kind.value}.".startswith(f"{_value(each)}.") for each in only):
            if kind is types.CodeActionKind.QuickFix:
                actions += [*quick_fixes(params), *await theme_actions(server, uri)]
            actions += [
                types.CodeAction(each.title, kind, command=each) for each in await _collected(server, uri, find)
            ]
    return actions


def _insertions(source: Source, positions: PagePositions, span: Span, uri: str) -> Iterator[types.Command]:
    tag = parse(source.text).innermost(span)
    for reference in references(tag, source.text) if tag.name == "img" else ():
        path = source.workspace.linked(source.path.parent, reference.path) if reference.path else None
        is_design = (
            path and path.suffix.lower() in IMAGE_ENDINGS and path.parent.suffix != ASSETS_SUFFIX and not source.record
        )
        if path and is_design and source.workspace.file(path.parent, path.name):
            position = positions.range(tag.span).end
            yield _command(f"Generate from design: {path.name}", "insert", uri, position=position, design=path.as_uri())


def _command(title: str, name: str, uri: str, **arguments: object) -> types.Command:
    return types.Command(title=title, command=f"tracewind.{name}", arguments=[{"uri": uri, **arguments}])


def _value(kind: types.CodeActionKind | str) -> str:
    return kind.value if isinstance(kind, types.CodeActionKind) else kind


async def _collected(server: Server, uri: str, find: Callable[[Source, PagePositions], Iterator[Item]]) -> list[Item]:
    source = page_source(server, uri)
    return await asyncio.to_thread(list, find(source, PagePositions(server, source))) if source else []
