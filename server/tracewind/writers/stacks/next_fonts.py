"""Load a stylesheet's fonts through the font module of Next.js."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import tinycss2
from tinycss2.ast import Node

from tracewind.core.tags import INDENT
from tracewind.writers.stacks.dialects import module_path, string
from tracewind.writers.stacks.names import Names, camel
from tracewind.writers.stacks.script import entry_lines, file_text
from tracewind.writers.stacks.tree import Import

FONTS_FILE = "fonts.ts"


@dataclass(frozen=True)
class FontRule:
    family: str
    file: Path
    weight: str
    style: str
    characters: str  # As a unicode-range, if it has one.


def font_rules(css: str, folder: Path) -> list[FontRule] | None:
    """None unless the stylesheet, which lies in that folder, does nothing but load font files."""
    rules = [_font_rule(rule, folder) for rule in tinycss2.parse_stylesheet(css, True, True)]
    return None if None in rules else [rule for rule in rules if rule]


def fonts_module(rules: list[FontRule], file: Path) -> tuple[str, list[Import]]:
    """Each family keeps its name, since the project's theme and our classes call it by that."""
    groups: dict[tuple[str, str], list[FontRule]] = {}
    for rule in rules:
        groups.setdefault((rule.family, rule.characters), []).append(rule)
    names = Names()
    fonts = {names.claim(_identifier(family)): each for (family, _), each in groups.items()}
    families = [family for family, _ in groups]
    blocks = [list(_call(name, each, file, families.count(each[0].family) > 1)) for name, each in fonts.items()]
    text = file_text([['import localFont from "next/font/local";'], *blocks])
    return text, [Import(name, file, name) for name in fonts]


def _identifier(family: str) -> str:
    return camel(family.lower(), "font") if camel(family)[:1].isalpha() else camel("font", family)


def _call(name: str, rules: list[FontRule], file: Path, is_subset: bool) -> Iterator[str]:
    sources = [{"path": module_path(rule.file, file), "weight": rule.weight, "style": rule.style} for rule in rules]
    declarations = [{"prop": "font-family", "value": string(rules[0].family).replace('"', "'")}]
    if is_subset and rules[0].characters:
        declarations.append({"prop": "unicode-range", "value": rules[0].characters})
    variable = "--" + re.sub(r"[A-Z]", r"-\g<0>", name).lower()
    yield f"export const {name} = localFont({{"
    yield from entry_lines({"src": tuple(sources), "declarations": tuple(declarations), "variable": variable}, INDENT)
    yield "});"


def _font_rule(rule: Node, folder: Path) -> FontRule | None:
    if rule.type != "at-rule" or rule.lower_at_keyword != "font-face" or not rule.content:
        return None
    declarations = (each for each in tinycss2.parse_blocks_contents(rule.content) if each.type == "declaration")
    values = {each.lower_name: each.value for each in declarations}
    texts = {name: tinycss2.serialize(value).strip() for name, value in values.items()}
    urls = (each.arguments[0].value for each in values.get("src", ()) if each.type == "function" and each.name == "url")
    if not (url := next(urls, None)) or url.startswith("/") or "font-family" not in texts:
        return None
    return FontRule(
        texts["font-family"].strip("\"'"),
        Path(os.path.normpath(folder / unquote(url))),
        texts.get("font-weight", "400"),
        texts.get("font-style", "normal"),
        texts.get("unicode-range", ""),
    )
