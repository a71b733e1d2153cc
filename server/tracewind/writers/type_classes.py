"""Tailwind classes for text, and the theme that defines them."""

from tracewind.core import steps
from tracewind.core.bundled import families, stock_colours
from tracewind.core.colour import Colour
from tracewind.core.own_fonts import OwnFamily
from tracewind.core.page import Face, Theme
from tracewind.core.project_theme import REM
from tracewind.core.schema import Schema, TextDefaults, TypeTokens
from tracewind.writers.box_classes import Classes
from tracewind.writers.stylesheet import own_font_rules

ALIGNMENTS = {"start": "left", "center": "center", "end": "right"}


def type_classes(look: TextDefaults, inherited: TextDefaults, schema: Schema) -> Classes:
    """For the properties that the look sets and does not inherit."""
    classes: Classes = {}
    if look.align and look.align != (inherited.align or "start"):
        classes["text-align"] = f"text-{ALIGNMENTS[look.align]}"
    if look.font and look.font != inherited.font:
        classes["font"] = f"font-{look.font}"
    if look.size and look.size != inherited.size:
        classes["size"] = size_class(*look.size, schema)
    if look.weight and look.weight != (inherited.weight or 400):
        classes["weight"] = f"font-{steps.WEIGHTS[look.weight]}"
    if look.tracking is not None and look.tracking != (inherited.tracking or 0):
        named = steps.TRACKINGS | schema.type.trackings
        name = next((name for name, em in named.items() if em == look.tracking), f"[{look.tracking:g}em]")
        classes["tracking"] = f"tracking-{name}"
    if look.colour and look.colour != inherited.colour:
        classes["colour"] = f"text-{look.colour}"
    if look.uppercase is not None and look.uppercase != bool(inherited.uppercase):
        classes["case"] = "uppercase" if look.uppercase else "normal-case"
    if look.italic is not None and look.italic != bool(inherited.italic):
        classes["slant"] = "italic" if look.italic else "not-italic"
    return classes


def size_class(size: float, line_height: float, schema: Schema) -> str:
    name, usual = schema.type.size_name(size)
    leading = (
        "" if line_height == usual else f"/{schema.type.leading_name(size, line_height) or f'[{line_height:g}px]'}"
    )
    return f"text-{name or f'[{size:g}px]'}{leading}"


def theme_of(schema: Schema) -> Theme:
    type_tokens, project = schema.type, schema.project
    faces = {Face(type_tokens.fonts[style.font], style.weight, style.italic) for style in type_tokens.styles.values()}
    return Theme(
        () if project else tuple(own_tokens(schema).items()),
        tuple(sorted(face for face in faces if face.family in families())),
        own_font_rules(own_families(type_tokens), in_project=bool(project)),
        (project.output or project.entry) if project else None,
    )


def own_tokens(schema: Schema, rem: float = REM) -> dict[str, str]:
    """Those that Tailwind's own theme lacks."""
    type_tokens = schema.type
    fonts = {name: type_tokens.family(slug) for name, slug in type_tokens.fonts.items()}
    tokens = {f"--font-{name}": f'"{family.name}", {family.generic}' for name, family in fonts.items()}
    for name, value in sorted(schema.colours.items()):
        if name not in stock_colours() or Colour(*stock_colours()[name]).hex != value:
            tokens[f"--color-{name}"] = value
    for name, size in sorted(type_tokens.sizes.items(), key=lambda entry: entry[1].size):
        tokens[f"--text-{name}"] = f"{size.size / rem:g}rem"
        tokens[f"--text-{name}--line-height"] = f"{size.line_height / size.size:.4g}"
    tokens |= {f"--leading-{name}": f"{ratio:g}" for name, ratio in type_tokens.leadings.items()}
    return tokens | {f"--tracking-{name}": f"{em:g}em" for name, em in type_tokens.trackings.items()}


def own_families(tokens: TypeTokens) -> list[OwnFamily]:
    """The project's that a token stands for."""
    return [family for slug, family in tokens.own.items() if slug in tokens.fonts.values()]
