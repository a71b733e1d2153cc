"""Keep the paths of SVG icons out of prompts: they cost tokens, and a model copies them badly."""

from dataclasses import replace

from tracewind.align.markup import Tag, parse
from tracewind.align.splices import Splice, spliced
from tracewind.core.icons import icon_licence, named_icon
from tracewind.writers.html import print_lines

ICON_ATTRIBUTE = "data-icon"
ICON_SETS = (("lucide", ""), ("tabler", "brand-"))  # With the prefixes of their names. Lucide has no brands.
HIDDEN = ("aria-hidden", "true")


class Drawings:
    def __init__(self, markup: str) -> None:
        tags = _outermost_drawings(parse(markup))
        self._sources = {str(number): tag.span.of(markup) for number, tag in enumerate(tags, 1)}
        stubs = (
            Splice(tag.span, f'<svg {ICON_ATTRIBUTE}="{number}" class="{tag.get("class")}"></svg>')
            for number, tag in zip(self._sources, tags, strict=True)
        )
        self.licences: dict[str, bytes] = {}  # By file name, for the bundled icons that were filled in.
        self.emptied = spliced(markup, stubs)

    def filled(self, markup: str) -> str:
        """With the drawing that each empty icon names: one of the emptied markup, or a bundled one."""
        stubs = ((tag, self._source(tag.get(ICON_ATTRIBUTE))) for tag in _outermost_drawings(parse(markup)))
        return spliced(markup, (Splice(tag.span, _dressed(source, tag, markup)) for tag, source in stubs if source))

    def _source(self, name: str) -> str | None:
        icons = (named_icon(icon_set, prefix + name) for icon_set, prefix in ICON_SETS)
        if name in self._sources or not (icon := next(filter(None, icons), None)):
            return self._sources.get(name)
        self.licences[icon_licence(icon.set).name] = icon_licence(icon.set).read_bytes()
        return "".join(print_lines([replace(icon.element, attributes=(*icon.element.attributes, HIDDEN))], ""))


def _outermost_drawings(root: Tag) -> list[Tag]:
    return [tag for tag in root.walk() if [each.name for each in tag.lineage()].count("svg") == 1 and tag.name == "svg"]


def _dressed(source: str, stub: Tag, markup: str) -> str:
    """The stub's attributes, such as its classes, come before the drawing's."""
    drawing = parse(source).children[0]
    settings = {each.name: each.span.of(source) for each in drawing.attributes}
    settings |= {each.name: each.span.of(markup) for each in stub.attributes if each.name != ICON_ATTRIBUTE}
    return f"<svg {' '.join(settings.values())}>{source[drawing.opening.end :]}"
