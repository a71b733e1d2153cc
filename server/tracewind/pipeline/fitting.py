"""Make a converted page belong to its project."""

from dataclasses import replace

from tracewind.core.bundled import stock_colours
from tracewind.core.colour import Colour
from tracewind.core.page import Page
from tracewind.core.project import Project, Tailwind
from tracewind.core.project_theme import ProjectTheme
from tracewind.core.record import DesignSource
from tracewind.core.schema import Schema, TypeTokens
from tracewind.pipeline.linking import Source
from tracewind.pipeline.neighbours import borrowers
from tracewind.pipeline.projects import project_of
from tracewind.pipeline.sharing import borrowing, first_page, still_lending
from tracewind.pipeline.styling import Styles
from tracewind.writers.elements import ElementWriter
from tracewind.writers.spelling.colours import SAME, Palette
from tracewind.writers.type_classes import theme_of

DARK_GROUND = 35  # Lightness.


def belonging(
    schema: Schema, page: Page, source: DesignSource, previous: Schema | None, project: Project, styles: Styles
) -> tuple[Schema, Page]:
    """Both in the terms of the project's theme, and of the pages that are there already."""
    destination, workspace, shared = styles.destination, styles.workspace, None
    if previous and borrowers(destination, workspace):
        schema, page = still_lending(schema, page, previous, destination)
    elif first := first_page(schema, source, project, destination, workspace):
        schema, page, shared = borrowing(schema, page, first, project, destination, workspace)
    elif not (project.tailwind or project.fonts):
        return schema, page
    schema = fitted(schema, project)
    body = ElementWriter(schema).element(schema.root.id)
    return schema, replace(page, body=body, theme=replace(theme_of(schema), shared=shared))


def fitted(schema: Schema, project: Project) -> Schema:
    known = schema.type.own | dict(project.fonts)
    own = {slug: known[slug] for slug in schema.type.fonts.values() if slug in known}
    theme = project.tailwind and stored(_scheme(schema, project.tailwind), schema)
    return schema.model_copy(update={"project": theme, "type": schema.type.model_copy(update={"own": own})})


def blank_in_project(blank: Schema, source: Source) -> Schema:
    """For the user's own file, into which a first section is about to go. All of the project's fonts are candidates."""
    project = project_of(source.path, source.workspace)
    if not project.tailwind:
        return blank
    return blank.model_copy(update={"project": project.tailwind.theme, "type": TypeTokens(own=dict(project.fonts))})


def stored(theme: ProjectTheme, schema: Schema) -> ProjectTheme:
    """Without those of version 3's hundreds of stock colours that the page has no use for."""
    if theme.version == 4:
        return theme
    used = [Colour.from_hex(value) for value in ("#ffffff", "#000000", *schema.colours.values())]

    def is_wanted(name: str, value: object) -> bool:
        is_stock = name.removeprefix("--color-") in stock_colours() and isinstance(value, str)
        return not is_stock or any(each.distance(Colour.from_hex(str(value))) <= SAME["text"] for each in used)

    return replace(theme, tokens={name: value for name, value in theme.tokens.items() if is_wanted(name, value)})


def _scheme(schema: Schema, tailwind: Tailwind) -> ProjectTheme:
    """A dark design may show the project's dark colours. Then they have the better name for its ground."""
    ground = Colour.from_hex(schema.colours.get(schema.root.paint.fill or "", "#ffffff"))
    light, dark = (Palette(each).suitability(ground, schema.root) for each in (tailwind.theme, tailwind.dark))
    return tailwind.dark if ground.lightness < DARK_GROUND and dark < light else tailwind.theme
