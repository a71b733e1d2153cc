"""Gather what a project's stylesheets declare for the whole document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import tinycss2
from tinycss2.ast import Node

from tracewind.core.project import Sheet

DEEPEST_LAYER = 4
ROOT = re.compile(r":root|html|body|:host|\*")
DARK = re.compile(r"\.dark")
# Namespaces whose names begin like another's, and which survive its reset.
SPARED = {"--font": ("--font-weight",), "--text": ("--text-shadow",)}
EVERYTHING = (
    "--color", "--font", "--font-weight", "--text", "--leading", "--tracking", "--spacing", "--container", "--radius",
    "--shadow", "--breakpoint",
)  # fmt: skip


@dataclass
class Declarations:
    tokens: dict[str, str] = field(default_factory=dict)  # Of @theme.
    inline: set[str] = field(default_factory=set)  # The tokens whose values are copied into their classes.
    resets: set[str] = field(default_factory=set)
    light: dict[str, str] = field(default_factory=dict)  # Variables of the root element.
    dark: dict[str, str] = field(default_factory=dict)  # Those of the class `dark`.
    root_size: str = ""

    def read(self, sheets: Iterable[Sheet]) -> "Declarations":
        for rule in top_rules(sheets):
            if rule.type == "qualified-rule":
                self._read_variables(rule)
            elif rule.lower_at_keyword == "theme":
                options = tinycss2.serialize(rule.prelude).split()
                for name, value in declared(rule.content):
                    if "default" not in options or name not in self.tokens:
                        self.declare(name, value, inline="inline" in options)
        return self

    def declare(self, name: str, value: str, *, inline: bool) -> None:
        if not name.endswith("-*"):
            self.tokens[name] = value
            (self.inline.add if inline else self.inline.discard)(name)
            return
        start = name.removesuffix("-*")
        spared = SPARED.get(start, ())
        self.tokens = {
            each: old for each, old in self.tokens.items() if not each.startswith(start) or each.startswith(spared)
        }
        self.resets |= set(EVERYTHING) if name == "--*" else {start}

    def _read_variables(self, rule: Node) -> None:
        selectors = [each.strip() for each in tinycss2.serialize(rule.prelude).split(",")]
        scopes = ((ROOT, self.light), (DARK, self.dark))
        tables = [table for form, table in scopes if any(map(form.fullmatch, selectors))]
        for name, value in declared(rule.content) if tables else ():
            if name == "font-size" and {":root", "html"} & set(selectors):
                self.root_size = value
            for table in tables if name.startswith("--") else ():
                table[name] = value


def top_rules(sheets: Iterable[Sheet]) -> Iterator[Node]:
    """Those with a block that hold in every window: in a layer too, but under no media query."""
    for sheet in sheets:
        yield from _rules(tinycss2.parse_stylesheet(sheet.css), 0)


def declared(block: Sequence[Node]) -> Iterator[tuple[str, str]]:
    """The block is cut by hand, since `--color-*` and `--spacing-0.5` are no valid names in CSS."""
    statement: list[Node] = []
    for token in (*block, None):
        if token is None or token == ";" or token.type == "{} block":
            name, colon, value = tinycss2.serialize(statement).partition(":")
            if colon and (token is None or token == ";"):
                yield re.sub(r"/\*\*/|\\", "", name).strip(), value.replace("!important", "").strip()
            statement = []
        elif token.type != "error":
            statement.append(token)


def _rules(rules: Iterable[Node], depth: int) -> Iterator[Node]:
    for rule in rules:
        if rule.type == "at-rule" and rule.lower_at_keyword == "layer" and rule.content and depth < DEEPEST_LAYER:
            yield from _rules(tinycss2.parse_blocks_contents(rule.content), depth + 1)
        elif rule.type in ("at-rule", "qualified-rule") and rule.content:
            yield rule
