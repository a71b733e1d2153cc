"""Add a conversion's tokens and pictures to a page's, under names that nothing else has."""

import os
import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from tracewind.core.bundled import stock_colours
from tracewind.core.page import Asset
from tracewind.core.schema import AssetSource, Node, Paint, Schema
from tracewind.schema.identity import new_id
from tracewind.writers.elements import ElementWriter

QUOTED = re.compile(r'"([a-z0-9-]+)"')
TYPE_SCALES = ("sizes", "leadings", "trackings")

Value = TypeVar("Value")
Names = Mapping[str, str]
SAME: Names = {}


@dataclass(frozen=True)
class Taken:
    """What the user has besides the page's schema."""

    tokens: Mapping[str, str]  # Of their theme, such as "--color-brand".
    assets: Path


def adopt(
    page: Schema, fresh: Schema, assets: Sequence[Asset], taken: Taken, section: str | None = None
) -> tuple[Schema, dict[str, bytes]]:
    """The fresh tree with the tokens of both, in which none of the page's has changed; and the files to write.

    New tokens are named after the `section`, so that a branch which adds some for another cannot choose their names.
    """
    if section:
        fresh = _named_after(section, fresh, page)

    def token(kind: str) -> Callable[[str], bool]:
        return lambda name: f"--{kind}-{name}" in taken.tokens

    old, new = page.type, fresh.type
    colours, colour_names = _merged(page.colours, fresh.colours, token("color"))
    fonts, font_names = _merged(old.fonts, new.fonts, token("font"), stem=lambda _, family: family)
    fresh_styles = {name: each.model_copy(update={"font": font_names[each.font]}) for name, each in new.styles.items()}
    styles, style_names = _merged(old.styles, fresh_styles, lambda _: False)
    type_tokens = {
        "fonts": fonts,
        "own": old.own | new.own,
        "styles": styles,
        "sizes": _merged(old.sizes, new.sizes, token("text"))[0],
        "leadings": _merged(old.leadings, new.leadings, token("leading"))[0],
        "trackings": _merged(old.trackings, new.trackings, token("tracking"))[0],
    }
    sources, asset_names = _merged_assets(page.assets, fresh.assets, taken.assets)
    root = renamed(fresh.root, colour_names, font_names, style_names, asset_names)
    tokens = {"colours": colours, "type": new.model_copy(update=type_tokens), "assets": sources, "root": root}
    tokens["project"] = page.project
    files = {source.file: sources[asset_names[name]].file for name, source in fresh.assets.items()}
    return fresh.model_copy(update=tokens), {files.get(asset.file, asset.file): asset.data for asset in assets}


def renumbered(nodes: Sequence[Node], used: set[str]) -> tuple[Node, ...]:
    """With new ids for those that inherited one which stays in use elsewhere on the page."""
    taken = used | {each.id for node in nodes for each in node.walk()}

    def visit(node: Node) -> Node:
        free = (each for ordinal in count(1) if (each := new_id(node.id, ordinal)) not in taken)
        own = next(free) if node.id in used else node.id
        return node.model_copy(update={"id": own, "children": tuple(map(visit, node.children))})

    return tuple(map(visit, nodes))


def without_unused(schema: Schema, old: Schema) -> Schema:
    """Without the tokens and pictures that the old schema lacks and that nothing uses."""
    named = set(QUOTED.findall(schema.root.model_dump_json(exclude_defaults=True)))
    classes = {name for each in ElementWriter(schema).element(schema.root.id).walk() for name in each.classes}

    def by_name(table: Mapping[str, Value], known: Mapping[str, Value]) -> dict[str, Value]:
        return {name: value for name, value in table.items() if name in known or name in named}

    def by_class(table: Mapping[str, Value], known: Mapping[str, Value]) -> dict[str, Value]:
        used = {name for name in table if any(re.search(rf"[-/]{name}(/|$)", each) for each in classes)}
        return {name: value for name, value in table.items() if name in known or name in used}

    styles = by_name(schema.type.styles, old.type.styles)
    named |= {style.font for style in styles.values()}
    type_tokens = {name: by_class(getattr(schema.type, name), getattr(old.type, name)) for name in TYPE_SCALES}
    type_tokens |= {"styles": styles, "fonts": by_name(schema.type.fonts, old.type.fonts)}
    tables = {"colours": by_name(schema.colours, old.colours), "assets": by_name(schema.assets, old.assets)}
    return schema.model_copy(update={**tables, "type": schema.type.model_copy(update=type_tokens)})


def rescaled_schema(schema: Schema, design: int, factor: float) -> Schema:
    """With the boxes that lie in one design measured at another scale."""

    def scaled(node: Node) -> Node:
        if node.region and node.design != design:
            return node
        children = tuple(map(scaled, node.children))
        return node.model_copy(update={"box": node.box.scaled(factor).rounded(), "children": children})

    elsewhere = {
        node.asset or node.paint.backdrop for each in schema.sections if each.design != design for node in each.walk()
    }
    assets = {
        name: source if name in elsewhere else source.model_copy(update={"box": source.box.scaled(factor).rounded()})
        for name, source in schema.assets.items()
    }
    return schema.model_copy(update={"root": scaled(schema.root), "assets": assets})


def _named_after(section: str, fresh: Schema, page: Schema) -> Schema:
    firsts = [(node.region or "").partition("-")[0] for node in page.sections]
    first = section.partition("-")[0]
    suffix = first if firsts.count(first) == 1 else section

    def names_for(table: Mapping[str, object], known: Container[str]) -> Names:
        names: dict[str, str] = {}
        for name in (each for each in table if each not in known):
            kind = name.partition("-")[0]
            options = chain([f"{kind}-{suffix}"], (f"{kind}-{number}-{suffix}" for number in count(2)))
            names[name] = next(each for each in options if each not in table and each not in names.values())
        return names

    def keyed(table: Mapping[str, Value], names: Names) -> dict[str, Value]:
        return {names.get(name, name): value for name, value in table.items()}

    colours = names_for(fresh.colours, {*page.colours, *stock_colours()})
    tables = {name: getattr(fresh.type, name) for name in ("fonts", "styles", *TYPE_SCALES)}
    names = {name: names_for(table, getattr(page.type, name)) for name, table in tables.items()}
    tables["styles"] = {
        name: style.model_copy(update={"font": names["fonts"].get(style.font, style.font)})
        for name, style in fresh.type.styles.items()
    }
    changes = {name: keyed(table, names[name]) for name, table in tables.items()}
    stand_ins = tuple(names["fonts"].get(name, name) for name in fresh.type.stand_ins)
    root = renamed(fresh.root, colours, names["fonts"], names["styles"])
    type_tokens = fresh.type.model_copy(update={**changes, "stand_ins": stand_ins})
    return fresh.model_copy(update={"colours": keyed(fresh.colours, colours), "type": type_tokens, "root": root})


def _merged(
    old: Mapping[str, Value],
    new: Mapping[str, Value],
    is_taken: Callable[[str], bool],
    stem: Callable[[str, Value], str] = lambda name, _: name,
) -> tuple[dict[str, Value], Names]:
    merged, names = dict(old), {}
    for name, value in new.items():
        equal = [each for each in old if old[each] == value]
        if name in equal or (name not in merged and not is_taken(name)):
            names[name] = name
        else:
            first = stem(name, value)
            options = chain([first], (f"{first}-{number}" for number in count(2)))
            free = (each for each in options if each not in merged and each not in new and not is_taken(each))
            names[name] = equal[0] if equal else next(free)
        merged[names[name]] = value
    return merged, names


def _merged_assets(
    old: Mapping[str, AssetSource], new: Mapping[str, AssetSource], folder: Path
) -> tuple[dict[str, AssetSource], Names]:
    suffixes = {Path(source.file).suffix for source in new.values()}
    old_digests, new_digests = (
        {name: (each.digest, each.original) for name, each in table.items()} for table in (old, new)
    )

    def is_taken(name: str) -> bool:
        has_a_name = new_digests.get(name) in old_digests.values()
        return has_a_name or any(os.path.lexists(folder / f"{name}{suffix}") for suffix in suffixes)

    _, names = _merged(old_digests, new_digests, is_taken)
    added = {
        names[name]: source.model_copy(update={"file": f"{names[name]}{Path(source.file).suffix}"})
        for name, source in new.items()
        if names[name] not in old
    }
    return {**old, **added}, names


def renamed(root: Node, colours: Names, fonts: Names = SAME, styles: Names = SAME, assets: Names = SAME) -> Node:
    def name(table: Names, old: str | None) -> str | None:
        return table.get(old, old) if old else None

    def painted(paint: Paint) -> Paint:
        gradient = paint.gradient
        changes = {
            "fill": name(colours, paint.fill),
            "border_colour": name(colours, paint.border_colour),
            "backdrop": name(assets, paint.backdrop),
            "gradient": gradient
            and gradient.model_copy(update={"end": name(colours, gradient.end), "via": name(colours, gradient.via)}),
        }
        return paint.model_copy(update=changes)

    def visit(node: Node) -> Node:
        defaults = node.defaults
        runs = (
            run.model_copy(update={"style": name(styles, run.style), "colour": name(colours, run.colour)})
            for run in node.runs
        )
        changes = {
            "paint": painted(node.paint),
            "narrow_paint": node.narrow_paint and painted(node.narrow_paint),
            "defaults": replace(defaults, font=name(fonts, defaults.font), colour=name(colours, defaults.colour)),
            "runs": tuple(runs),
            "asset": name(assets, node.asset),
            "children": tuple(map(visit, node.children)),
        }
        return node.model_copy(update=changes)

    return visit(root)
