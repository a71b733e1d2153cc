"""Print a recorded page as the files of its stack."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from tracewind.core.digest import file_digest
from tracewind.core.errors import TracewindError
from tracewind.core.page import REGION_ATTRIBUTE, Element
from tracewind.core.record import Record, Stack
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.output import Output
from tracewind.deliver.source_tree import page_name, route_folders, source_root
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.stacks.kit import kit_of
from tracewind.pipeline.stacks.reading import elements_of
from tracewind.pipeline.stacks.reusing import Neighbours
from tracewind.writers.stacks.components import Components
from tracewind.writers.stacks.dialects import module_path
from tracewind.writers.stacks.frame import Frame, in_place_of_body
from tracewind.writers.stacks.kit import Kit
from tracewind.writers.stacks.lowering import Lowering
from tracewind.writers.stacks.names import pascal
from tracewind.writers.stacks.next_fonts import FONTS_FILE, font_rules, fonts_module
from tracewind.writers.stacks.tree import Import, Tag

FOLD = 800  # CSS pixels: about what a laptop shows before any scrolling.


def in_stack(output: Output, destination: Destination, workspace: Workspace) -> Output:
    """With the components and the page's own file, unless that is HTML."""
    if destination.stack == "html":
        return output
    record, kit = output.record, kit_of(destination, workspace)
    if not (workspace.holds(kit.folder) and workspace.holds(kit.assets)):
        raise TracewindError(f"{kit.folder} lies outside the workspace. Open the project's own folder, and try again.")
    neighbours = Neighbours.of(record, kit, workspace)
    components = Components(replace(kit, buttons=neighbours.buttons))
    head, body = (each for each in elements_of(record.page_text)[0].children if isinstance(each, Element))
    files, places, sheets = _sections(record, body, components, neighbours)
    stylesheets, fonts = _styles(head, output.assets, components)
    title = "".join(
        part for each in head.walk() if each.tag == "title" for part in each.children if isinstance(part, str)
    )
    prefix = record.tree.project.prefix if record.tree.project else ""
    root = _with_places(Lowering(kit, None).tag(_emptied(in_place_of_body(body, prefix))), places)
    name = components.names.claim(_function_name(kit.page))
    sheets, advice = [*sheets, *stylesheets], ""
    if sheets and kit.router == "pages":  # It refuses a page that imports a global stylesheet.
        app = source_root(kit.page) / "pages/_app.tsx"
        advice, sheets = f"import {', '.join(module_path(sheet, app) for sheet in sheets)} in pages/_app", []
    frame = components.printer.page(Frame(name, title, root, sheets, fonts, _is_route(kit)))
    written = {relative_path(path, kit.folder): text.encode() for path, text in sorted(components.files.items())}
    stack = Stack(
        kind=kit.kind,
        router=kit.router,
        page=relative_path(kit.page, kit.folder),
        written=file_digest(kit.page.name, frame.encode()),
        sections={section: relative_path(path, kit.folder) for section, path in files.items()},
        buttons={relative_path(path, kit.folder): look for path, look in sorted(components.buttons.items())},
        files={name: file_digest(name, data) for name, data in written.items()},
    )
    return replace(
        output,
        record=record.model_copy(update={"stack": stack}),
        components={destination.components / name: data for name, data in written.items()},
        frame=frame,
        advice=advice,
    )


def _sections(
    record: Record, body: Element, components: Components, neighbours: Neighbours
) -> tuple[dict[str, Path], list[Tag], list[Path]]:
    """Each one's file, what stands for each in the page, and the stylesheets of those from other pages."""
    nodes = {node.id: node for node in record.tree.sections}
    elements = [each for each in body.walk() if each.region]
    twins = [neighbours.twin(section, element) for section, element in zip(record.written, elements, strict=True)]
    components.names.taken |= {twin.file.stem.lower() for twin in twins if twin}
    files, places = {}, []
    for section, element, twin in zip(record.written, elements, twins, strict=True):
        is_in_view = section.id in nodes and nodes[section.id].box.top < FOLD
        files[section.id] = twin.file if twin else components.add_section(element, is_in_view=is_in_view)
        place = Tag(components.kit.component(files[section.id]))
        places.append(Tag("div", classes=twin.wrapper, children=(place,)) if twin and twin.wrapper else place)
    return files, places, list(dict.fromkeys(sheet for twin in twins if twin for sheet in twin.stylesheets))


def _styles(head: Element, assets: Mapping[str, bytes], components: Components) -> tuple[list[Path], list[Import]]:
    """The stylesheets to import. In Next.js, those that only load fonts give way to its own module."""
    kit, sheets, rules = components.kit, [], []
    for link in (each for each in head.walk() if each.tag == "link"):
        path = Path(os.path.normpath(kit.page.parent / unquote(str(dict(link.attributes).get("href", "")))))
        if path.parent == kit.assets and path.name in assets:
            found = font_rules(assets[path.name].decode(), path.parent) if kit.has_font_module else None
            sheets += [path] * (found is None)
            rules += found or []
    if not rules:
        return sheets, []
    components.files[kit.folder / FONTS_FILE], fonts = fonts_module(rules, kit.folder / FONTS_FILE)
    return sheets, fonts


def _emptied(element: Element) -> Element:
    """Without what its sections hold."""
    children = (child if isinstance(child, str) else _emptied(child) for child in element.children)
    return replace(element, children=() if element.region else tuple(children))


def _with_places(root: Tag, places: list[Tag]) -> Tag:
    waiting = iter(places)

    def placed(tag: Tag) -> Tag:
        if REGION_ATTRIBUTE in dict(tag.attributes):
            return next(waiting)
        return replace(tag, children=tuple(placed(each) if isinstance(each, Tag) else each for each in tag.children))

    return placed(root)


def _function_name(page: Path) -> str:
    if page.stem[:1].isupper() and page.stem.isascii() and page.stem.isalnum():
        return page.stem
    name = pascal(page_name(page).removesuffix("page"))
    return f"{name}Page" if name[:1].isalpha() else f"Page{name}"


def _is_route(kit: Kit) -> bool:
    return route_folders(kit.page)[:1] == [kit.router] and (kit.router == "pages" or kit.page.stem == "page")
