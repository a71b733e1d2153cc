"""The tokens that a page would use if its project had them."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, count

from tracewind.core.project_theme import ProjectTheme, stock_scale
from tracewind.core.schema import Schema
from tracewind.writers.elements import ElementWriter
from tracewind.writers.spelling.speller import Speller
from tracewind.writers.type_classes import own_tokens

CONFIG_KEYS = {
    "color": "colors", "font": "fontFamily", "text": "fontSize", "leading": "lineHeight", "tracking": "letterSpacing",
}  # fmt: skip
RIVALS = {"color": "text", "text": "color"}  # Both make `text-*` classes.
LINE_HEIGHT = "--line-height"

Tokens = Sequence[tuple[str, str]]


def lacking_tokens(schema: Schema, theme: ProjectTheme, current: ProjectTheme) -> Tokens:
    """Under names that the `current` theme has no use for, so that adding them changes nothing else in the project."""
    plain, speller = schema.model_copy(update={"project": None}), Speller(schema, theme)
    speller.tree(ElementWriter(plain).element(schema.root.id), [schema.root])
    values = {f"--color-{name}": str(value) for name, value in {**stock_scale("color"), **schema.colours}.items()}
    values |= own_tokens(schema, theme.rem)
    tokens: dict[str, str] = {}
    for space, name in sorted(speller.lacking, key=lambda lack: (list(CONFIG_KEYS).index(lack[0]), lack[1])):
        if (token := f"--{space}-{name}") in values:
            # `--font-sans` is the whole project's font.
            stem = "-".join(values[token].split('"')[1].lower().split()) if space == "font" else name
            free = next(each for each in _free_names(space, stem, current) if each not in tokens)
            tokens[free] = values[token]
            if f"{token}{LINE_HEIGHT}" in values:
                tokens[f"{free}{LINE_HEIGHT}"] = values[f"{token}{LINE_HEIGHT}"]
    return tuple(tokens.items())


def as_config(tokens: Tokens) -> list[str]:
    """The lines for `theme.extend` in a version 3 config."""
    values = dict(tokens)
    tables: dict[str, dict[str, str | list[str]]] = {}
    for token, value in tokens:
        space, _, name = token[2:].partition("-")
        if not name.endswith(LINE_HEIGHT):
            height = values.get(f"{token}{LINE_HEIGHT}")
            tables.setdefault(CONFIG_KEYS[space], {})[name] = [value, height] if height else value
    return [f"{key}: {json.dumps(table)}," for key, table in tables.items()]


def _free_names(space: str, stem: str, theme: ProjectTheme) -> Iterator[str]:
    def is_taken(name: str) -> bool:
        # In a config, a colour would replace the shades of its name.
        has_shades = theme.version == 3 and any(each.startswith(f"{name}-") for each in theme.declared(space))
        return has_shades or theme.has(space, name) or theme.has(RIVALS.get(space, space), name)

    names = chain([stem, f"{stem}-alt"], (f"{stem}-alt-{number}" for number in count(2)))
    return (f"--{space}-{name}" for name in names if not is_taken(name))
