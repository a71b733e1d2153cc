"""Let a site's second page use the theme, fonts and pictures of its first."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from tracewind.core.bundled import families
from tracewind.core.colour import Colour
from tracewind.core.errors import TracewindError
from tracewind.core.page import Asset, Page, SharedTheme
from tracewind.core.project import Project
from tracewind.core.record import FONTS_FOLDER, THEME_CSS, DesignSource
from tracewind.core.schema import AssetSource, Original, Schema
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.adopting import Taken, adopt, renamed
from tracewind.pipeline.neighbours import Neighbour, neighbours
from tracewind.pipeline.styling import Styles
from tracewind.writers.spelling.colours import SAME
from tracewind.writers.theme_source import file_imports
from tracewind.writers.type_classes import own_tokens

MOST_COMPARED = 12  # Pages. Each one's record must be read.
KINDRED_COLOURS = 0.5  # The share of its colours that a page of the same site has in common with the first.
TELLING_KINDS = ("photo", "graphic")  # Unrelated designs may well show one icon.


def first_page(
    schema: Schema, source: DesignSource, project: Project, destination: Destination, workspace: Workspace
) -> Neighbour | None:
    """Of the same site. Unrelated designs in one folder stay apart, and so do two pages from one design."""
    lenders = (each for each in neighbours(destination, workspace) if not _imports_a_theme(each))
    found = []
    for other in islice(lenders, MOST_COMPARED):
        with suppress(TracewindError):  # Its record or its theme is damaged, and we would inherit that.
            record = other.record
            if record.guest or record.designs[0].sha256 == source.sha256:
                continue
            if bool(record.tree.project) == bool(project.tailwind) and _is_kin(schema, record.tree, project):
                Styles(other.destination, workspace).tokens()
                found.append((not any(name.startswith(f"{FONTS_FOLDER}/") for name in record.files), other))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def borrowing(
    schema: Schema, page: Page, first: Neighbour, project: Project, destination: Destination, workspace: Workspace
) -> tuple[Schema, Page, SharedTheme]:
    """The schema comes back with all of the first page's tokens, under their names."""
    theirs, assets = first.record.tree, first.destination.assets
    folder, declared = relative_path(assets, destination.assets), Styles(first.destination, workspace).tokens()
    fonts = {name: slug for name, slug in theirs.type.fonts.items() if slug in families() or slug in project.fonts}
    tables = theirs.type.model_copy(update={"fonts": fonts, "styles": {}, "own": {}})
    known = theirs.model_copy(update={"type": tables, "assets": {}, "project": None})
    merged, _ = adopt(known, _snapped(schema, theirs).model_copy(update={"assets": {}}), (), Taken(declared, assets))
    stand_ins = {schema.type.fonts[name] for name in schema.type.stand_ins}
    names = tuple(name for name, slug in merged.type.fonts.items() if slug in stand_ins)

    crops = {each.digest: each for each in theirs.assets.values() if not each.original}

    def lent(source: AssetSource) -> AssetSource:
        twin = crops.get(source.digest)
        is_there = twin and twin.kind == source.kind and workspace.file(assets, twin.file)
        if source.original or source.chosen or not (twin and is_there):
            return source
        return source.model_copy(update={"original": Original(path=f"{folder}/{twin.file}"), "chosen": True})

    sources = {name: lent(source) for name, source in schema.assets.items()}
    unneeded = {source.file for source in sources.values() if source.original}
    merged = merged.model_copy(update={"assets": sources, "type": merged.type.model_copy(update={"stand_ins": names})})
    files = (name for name in first.record.files if name.startswith(f"{FONTS_FOLDER}/"))
    shared = SharedTheme(folder, frozenset(declared), frozenset(name for name in files if workspace.file(assets, name)))
    return merged, replace(page, assets=tuple(each for each in page.assets if each.file not in unneeded)), shared


def still_lending(schema: Schema, page: Page, previous: Schema, destination: Destination) -> tuple[Schema, Page]:
    """For a first page that is generated again: its tokens and its files' names keep their meanings."""
    known = previous.model_copy(update={"type": previous.type.model_copy(update={"styles": {}})})
    merged, files = adopt(known, schema, page.assets, Taken({}, destination.assets))
    used = {name for node in merged.root.walk() for name in node.assets}
    assets = {name: source for name, source in merged.assets.items() if name in used}
    return merged.model_copy(update={"assets": assets}), replace(page, assets=tuple(map(Asset, files, files.values())))


def _imports_a_theme(page: Neighbour) -> bool:
    return any(each.path.endswith(f"/{THEME_CSS}") for each in file_imports(page.theme))


def _is_kin(schema: Schema, other: Schema, project: Project) -> bool:
    digests = {each.digest for each in other.assets.values()}
    if any(each.digest in digests and each.kind in TELLING_KINDS for each in schema.assets.values()):
        return True
    has_font = schema.type.fonts.get(schema.root.defaults.font or "") in other.type.fonts.values()
    own = [name for name in schema.colours if f"--color-{name}" in own_tokens(schema)] or list(schema.colours)
    common = _matches(schema, other).keys() & own
    return has_font and (bool(project.package) or len(common) >= KINDRED_COLOURS * len(own))


def _matches(schema: Schema, other: Schema) -> dict[str, str]:
    """For each colour that the other page has too, its name there."""
    fills = {node.paint.fill for node in schema.root.walk()}
    theirs = {name: Colour.from_hex(value) for name, value in other.colours.items()}
    matches = {}
    for name, value in schema.colours.items():
        distances = ((Colour.from_hex(value).distance(each), twin) for twin, each in theirs.items())
        distance, twin = min(distances, default=(100, ""))
        if distance <= SAME["fill" if name in fills else "border"]:
            matches[name] = twin
    return matches


def _snapped(schema: Schema, other: Schema) -> Schema:
    """With the other page's value for each colour that both have, which `adopt` then gives its name."""
    colours = schema.colours | {name: other.colours[twin] for name, twin in _matches(schema, other).items()}
    names = {name: twin for name, twin in _matches(schema, other).items() if twin not in schema.colours}
    taken = {each.size for each in other.type.sizes.values()}
    sizes = {name: each for name, each in schema.type.sizes.items() if each.size not in taken}
    changes = {
        "colours": {names.get(name, name): value for name, value in colours.items()},
        "root": renamed(schema.root, names),
        "type": schema.type.model_copy(update={"sizes": sizes}),
    }
    return schema.model_copy(update=changes)
