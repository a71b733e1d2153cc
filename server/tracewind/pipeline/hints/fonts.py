"""Fonts that only resemble the design's, until the user names another."""

from collections.abc import Iterator, Mapping
from functools import partial

from tracewind.align.markup import Tag
from tracewind.core.record import THEME_CSS
from tracewind.core.schema import BROWSER_DEFAULTS, Schema
from tracewind.pipeline.hints.hint import Dismissal, Hint, name_span
from tracewind.pipeline.linking import Link


def substituted_fonts(link: Link, tokens: Mapping[str, str]) -> Iterator[Hint]:
    """`tokens` are the theme's as it stands."""
    record, fonts = link.record, link.record.tree.type.fonts
    for name in () if record.tree.project else record.tree.type.stand_ins:
        if name not in fonts or any(design.corrections.font == fonts[name] for design in record.designs):
            continue
        family, token = record.tree.type.family(fonts[name]).name, f"--font-{name}"
        if tokens.get(token, "").lstrip("\"' ").startswith(family) and (tag := _first_user(link, name)):
            message = (
                f"{family} stands in for a font that Tracewind lacks. Name the real one in {token} of {THEME_CSS}."
            )
            dismissal = Dismissal(token, f"Keep {family}", partial(_kept, name))
            yield Hint("substituted-font", name_span(tag), message, dismissal=dismissal)


def _first_user(link: Link, name: str) -> Tag | None:
    root, sections = link.alignment.root, link.alignment.sections
    if name == BROWSER_DEFAULTS.font and not link.record.guest and sections:  # It needs no class.
        return root.find("body") or sections[0].tag
    return next((tag for tag in root.walk() if f"font-{name}" in tag.get("class").split()), None)


def _kept(name: str, schema: Schema) -> Schema:
    stand_ins = tuple(each for each in schema.type.stand_ins if each != name)
    return schema.model_copy(update={"type": schema.type.model_copy(update={"stand_ins": stand_ins})})
