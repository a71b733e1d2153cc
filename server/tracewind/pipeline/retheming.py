"""Offer a project the tokens that a page lacks, and let the page follow what the project's theme has become."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tracewind.core.project import Tailwind
from tracewind.core.project_theme import ProjectTheme
from tracewind.core.record import Record
from tracewind.core.schema import Schema
from tracewind.pipeline.fitting import stored
from tracewind.pipeline.linking import Link
from tracewind.pipeline.projects import tailwind_of
from tracewind.pipeline.syncing.rewriting import Printer, carried, with_sections
from tracewind.project.scanning import is_scanned
from tracewind.writers.spelling.offers import Tokens, as_config, lacking_tokens
from tracewind.writers.stylesheet import css_block
from tracewind.writers.theme_source import with_tokens


@dataclass(frozen=True)
class Offer:
    """Until it is taken, the page spells out these tokens' values."""

    tailwind: Tailwind
    tokens: Tokens

    @property
    def is_for_stylesheet(self) -> bool:
        """Version 3 has its tokens in its config, which is code."""
        return self.tailwind.theme.version == 4

    @property
    def count(self) -> str:
        number = sum("--" not in name[2:] for name, _ in self.tokens)
        return f"{number} token{'s' * (number > 1)}"

    def added_to(self, css: str) -> str:
        return with_tokens(css, self.tokens)

    @property
    def problem(self) -> str:
        return f"The project's theme lacks {self.count}, whose values the page spells out."

    @property
    def place(self) -> str:
        config = self.tailwind.config or "tailwind.config.js"
        return str(self.tailwind.entry) if self.is_for_stylesheet else f"theme.extend in {config}"

    @property
    def lines(self) -> list[str]:
        return css_block("@theme", self.tokens).split("\n") if self.is_for_stylesheet else as_config(self.tokens)


def offer_for(schema: Schema, tailwind: Tailwind | None) -> Offer | None:
    """`tailwind` is the project's as it stands."""
    if not (tailwind and schema.project):
        return None
    tokens = lacking_tokens(schema, followed(schema.project, tailwind, schema), tailwind.theme)
    return Offer(tailwind, tokens) if tokens else None


def advice_for(page: Path, schema: Schema, tailwind: Tailwind | None) -> list[str]:
    """What the user may still want to do to the project, as lines for a terminal."""
    offer, lines = offer_for(schema, tailwind), []
    config, content = (tailwind.config, tailwind.content) if tailwind else (None, None)
    if config and content is not None and not is_scanned(page, content, config.parent):
        lines.append(f"Tailwind does not look for classes in {page.name}. Add it to `content` in {config}.")
    if offer:
        lines.append(f"{offer.problem} To name them, add this to {offer.place} and run `tracewind sync {page}`:")
        lines += [f"  {line}" for line in offer.lines]
    return lines


def current_tailwind(link: Link, buffers: Mapping[Path, str]) -> Tailwind | None:
    theme = link.record.tree.project
    return tailwind_of(link.destination.page, theme, link.source.workspace, buffers) if theme else None


def rethemed(link: Link, record: Record, buffers: Mapping[Path, str]) -> Record:
    """With the markup that the page would be given now."""
    tailwind, theme = current_tailwind(link, buffers), record.tree.project
    if not (tailwind and theme) or (now := followed(theme, tailwind, record.tree)) == theme:
        return record
    schemas = (record.tree, record.tree.model_copy(update={"project": now}))
    old, new = (Printer(each, link.destination.assets_from_page) for each in schemas)
    sections = {each.id: carried(each, old, new) for each in record.sections}
    return with_sections(record, new, sections, reframed=old.frame != new.frame)


def followed(old: ProjectTheme, tailwind: Tailwind, schema: Schema) -> ProjectTheme:
    """A token whose value the user changed is meant to change the page, so the page goes on using it."""
    new = stored(tailwind.dark if old.dark else tailwind.theme, schema)
    if new.version != old.version:
        return new
    both = {name: value for name, value in old.tokens.items() if None not in (value, new.tokens.get(name))}
    colours = {name: str(value) for name, value in both.items() if name.startswith("--color-")}
    earlier = {name: value for name, value in (colours | old.earlier).items() if new.tokens.get(name, value) != value}
    kept = {name: value for name, value in both.items() if name not in colours}
    return replace(new, tokens=new.tokens | kept, earlier=earlier)
