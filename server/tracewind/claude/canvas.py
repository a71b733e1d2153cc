"""The page as it stands while the model works on it. Its files need not be on disk yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from textwrap import dedent
from urllib.parse import quote

from tracewind.align.markup import Tag, parse
from tracewind.align.splices import Splice, indent_before, laid_out
from tracewind.align.tokens import Span
from tracewind.browser.site import Site
from tracewind.claude.originals import under_crop_names, with_originals
from tracewind.claude.pictures import Pictures
from tracewind.core.design import Design
from tracewind.core.page import Element
from tracewind.core.record import THEME_CSS
from tracewind.core.schema import Node
from tracewind.pipeline.linking import Link, encode_source
from tracewind.pipeline.styling import Styles
from tracewind.writers.html import print_lines


@dataclass(frozen=True, eq=False)
class Canvas:
    link: Link
    unsaved: Mapping[Path, bytes] = field(default_factory=dict)

    @cached_property
    def styles(self) -> Styles:
        styles = Styles.of(self.link)
        theme = self.unsaved.get(self.link.destination.assets / THEME_CSS)
        return replace(styles, buffers={styles.theme_path: theme.decode(errors="replace")}) if theme else styles

    @cached_property
    def theme(self) -> str:
        tokens = "\n".join(f"{name}: {value};" for name, value in self.styles.tokens().items()) or "Tailwind's own."
        project = self.styles.project
        if project and (project.version == 3 or project.prefix):
            prefix = f' and have the prefix "{project.prefix}"' * bool(project.prefix)
            return f"/* Every class must exist in Tailwind {project.version}{prefix}. */\n{tokens}"
        return tokens

    def pictures(self, nodes: Sequence[Node], design: Design | None = None) -> Pictures:
        folder = self.link.destination.assets

        def read(name: str) -> bytes | None:
            path = self.link.source.workspace.file(folder, name)
            return self.unsaved.get(folder / name) or (path.read_bytes() if path else None)

        return Pictures(nodes, self.link.record.tree, read, design)

    def code(self, span: Span) -> str:
        text = self.link.source.text
        return dedent((indent_before(text, span.start) or "") + span.of(text).replace("\r\n", "\n"))

    def draft(self, span: Span) -> str:
        """With bare names for its pictures, so that the page's own name does not change the question."""
        schema, folder = self.link.record.tree, self.link.destination.assets_from_page
        sections = (each for each in self.link.alignment.sections if each.tag.span.overlaps(span))
        nodes = (node for each in sections for node in schema.path(each.id)[-1].walk())
        return under_crop_names(self.code(span), nodes, schema, folder).replace(quote(f"{folder}/", safe="/@"), "")

    def around(self, tag: Tag) -> str:
        """Only their names and classes: any other attribute is the user's own business."""
        outer = [each for each in tag.lineage() if each is not tag and each.name not in ("", "html")]
        opening = (f'<{each.name} class="{each.get("class")}">'.replace(' class=""', "") for each in reversed(outer))
        return "\n".join(opening)

    def lines(self, elements: Sequence[Element]) -> list[str]:
        linked = (with_originals(each, self.link.record.tree) for each in elements)
        return print_lines(linked, self.link.destination.assets_from_page)

    def css_for(self, elements: Sequence[Element]) -> str:
        return self.styles.previewed(parse("\n".join(self.lines(elements))))

    def site(self, text: str, assets: Mapping[str, bytes]) -> Site:
        """With this text for the page, and the CSS that it needs."""
        destination = self.link.destination
        files = {destination.assets / name: data for name, data in assets.items()} | self.styles.served(parse(text))
        return Site(self.link.source.workspace.root, {**self.unsaved, **files, destination.page: encode_source(text)})


def put_in(text: str, span: Span, lines: Sequence[str]) -> Splice:
    return Splice(span, laid_out(lines, text, indent_before(text, span.start)))
