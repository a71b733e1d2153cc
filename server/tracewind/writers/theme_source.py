"""Read the theme that the user edits, and add to it without touching what they wrote."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import tinycss2
from tinycss2.ast import AtRule, Declaration, Node

from tracewind.core.errors import TracewindError
from tracewind.writers.stylesheet import css_block

CSS_LINE_END = re.compile(r"\r\n|[\r\n\f]")
BYTE_ORDER_MARK = "\ufeff"


@dataclass(frozen=True)
class Import:
    start: int
    end: int
    path: str
    layer: str | None


def declared_tokens(css: str) -> dict[str, str]:
    """Of every @theme block."""
    return {each.name: _text(each.value).strip() for each in _declarations(_theme_blocks(css))}


def with_values(css: str, tokens: Mapping[str, str]) -> str:
    """For those of the tokens that it declares. Comments and spacing stay."""
    blocks = _theme_blocks(css)
    following = {id(token): after for block in blocks for token, after in pairwise(block)}
    for declaration in reversed(_declarations(blocks)):
        if declaration.name in tokens and (value := _significant(declaration.value)):
            start, last, after = _offset(css, value[0]), _offset(css, value[-1]), following.get(id(value[-1]))
            end = len(css[:last] + css[last:].partition("}")[0]) if after is None else _offset(css, after)
            css = css[:start] + tokens[declaration.name] + css[end:]
    return css


def file_imports(css: str) -> Iterator[Import]:
    """Those that name a file by its path, perhaps with a layer."""
    rules = _rules(css)
    for rule, following in zip(rules, [*rules[1:], None], strict=True):
        if rule.type == "at-rule" and rule.lower_at_keyword == "import":
            path, *options = _significant(rule.prelude) or [rule]
            layers = [_text(each.arguments) for each in options if _is_function(each, "layer")]
            if path.type == "string" and path.value.endswith(".css") and len(layers) == len(options):
                end = _offset(css, following) if following else len(css)
                yield Import(_offset(css, rule), end, path.value, layers[0] if layers else None)


def with_tokens(css: str, tokens: Sequence[tuple[str, str]], option: str = "") -> str:
    """At the end of the first @theme block that has just this option, or in a new one."""
    if not tokens:
        return css
    for rule in _rules(css):
        if _is_block(rule, "theme") and _text(rule.prelude).strip() == option and _ends_neatly(rule):
            first, last = rule.content[0], rule.content[-1]
            indent = first.value.rpartition("\n")[2] if first.type == "whitespace" else "  "
            at = _offset(css, last)
            added = "".join(f"\n{indent}{name}: {value};" for name, value in tokens)
            return css[:at] + _with_line_ends(added, css) + css[at:]
    return with_rules(css, [css_block(f"@theme {option}".strip(), tokens)])


def with_rules(css: str, rules: Sequence[str]) -> str:
    gap = "" if css.endswith("\n") or not rules else "\n"
    return css + _with_line_ends(gap + "".join(f"\n{rule}\n" for rule in rules), css)


def _text(tokens: Sequence[Node]) -> str:
    try:
        return str(tinycss2.serialize(tokens))
    except RecursionError:
        raise TracewindError("The theme has hundreds of brackets inside one another. Remove them.") from None


def _theme_blocks(css: str) -> list[list[Node]]:
    return [rule.content for rule in _rules(css) if _is_block(rule, "theme")]


def _declarations(blocks: Sequence[list[Node]]) -> list[Declaration]:
    return [each for block in blocks for each in tinycss2.parse_blocks_contents(block) if each.type == "declaration"]


def _rules(css: str) -> list[Node]:
    # A space in the mark's place keeps every offset.
    return list(tinycss2.parse_stylesheet(css.replace(BYTE_ORDER_MARK, " ")))


def _is_block(rule: Node, keyword: str) -> bool:
    return bool(rule.type == "at-rule" and rule.lower_at_keyword == keyword and rule.content)


def _is_function(token: Node, name: str) -> bool:
    return bool(token.type == "function" and token.lower_name == name)


def _significant(tokens: Sequence[Node]) -> list[Node]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def _ends_neatly(rule: AtRule) -> bool:
    """With a semicolon, and the closing brace on a later line."""
    last = rule.content[-1]
    return last.type == "whitespace" and "\n" in last.value and _significant(rule.content)[-1:] in ([], [";"])


def _offset(css: str, node: Node) -> int:
    line_starts = [0, *(match.end() for match in CSS_LINE_END.finditer(css))]
    return int(line_starts[node.source_line - 1] + node.source_column - 1)


def _with_line_ends(text: str, like: str) -> str:
    return text.replace("\n", "\r\n") if "\r\n" in like else text
