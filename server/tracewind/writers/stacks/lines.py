"""Lay markup out in lines, much as Prettier would, without adding or losing a space that shows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tracewind.core.tags import INDENT
from tracewind.writers.html import ARRANGING_DISPLAYS, BLOCK_DISPLAYS, INLINE_TAGS
from tracewind.writers.stacks.dialects import Dialect, Jsx, Vue
from tracewind.writers.stacks.tree import Child, Field, Loop, Tag

WIDTH = 80
JSX_SPACE = '{" "}'
VERBATIM_TAGS = ("pre", "textarea")


def markup_lines(child: Tag | Loop, dialect: Dialect, indent: str = "") -> list[str]:
    if isinstance(child, Loop):
        return _loop_lines(child, dialect, indent)
    name, attributes = dialect.opening(child)
    if not child.children:
        return _start_tag(name, attributes, indent, "/>")
    is_text = all(isinstance(each, str | Field) for each in child.children)
    is_short = is_text and (len(attributes) <= 1 or isinstance(dialect, Vue))
    if child.name in VERBATIM_TAGS or (is_short and len(indent + _inline(child, dialect)) <= WIDTH):
        return [indent + _inline(child, dialect)]
    nested = [each for each in child.children if isinstance(each, Tag | Loop)]
    if len(nested) < len(child.children) or (isinstance(dialect, Vue) and has_touching_words(child)):
        content = list(_filled(child.children, dialect, indent + INDENT))
    else:
        content = [line for each in nested for line in markup_lines(each, dialect, indent + INDENT)]
    return [*_start_tag(name, attributes, indent, ">"), *content, f"{indent}</{name}>"]


def has_touching_words(tag: Tag) -> bool:
    """Whether a space at the edge of one of its children would show."""
    inline = (
        isinstance(each, Tag) and each.name in INLINE_TAGS and BLOCK_DISPLAYS.isdisjoint(each.classes)
        for each in tag.children
    )
    return {"hidden", *ARRANGING_DISPLAYS}.isdisjoint(tag.classes) and any(map(all, pairwise(inline)))


def _start_tag(name: str, attributes: list[str], indent: str, end: str) -> list[str]:
    line = f"{indent}<{' '.join([name, *attributes])}{' ' * (end == '/>')}{end}"
    if len(line) <= WIDTH or not attributes or (len(attributes) == 1 and "{" not in attributes[0]):
        return [line]
    return [f"{indent}<{name}", *(f"{indent}{INDENT}{each}" for each in attributes), f"{indent}{end}"]


def _loop_lines(loop: Loop, dialect: Dialect, indent: str) -> list[str]:
    if isinstance(dialect, Vue):
        return _start_tag(*dialect.loop(loop), indent, "/>")
    each, key = ("item", f"item.{loop.key}") if loop.key else ("item, index", "index")
    item = _start_tag(loop.item, [f"key={{{key}}}", "{...item}"], indent + INDENT, "/>")
    return [f"{indent}{{{loop.array}.map(({each}) => (", *item, f"{indent}))}}"]


def _inline(child: Child, dialect: Dialect) -> str:
    if isinstance(child, str):
        return " ".join(dialect.words(child))
    if isinstance(child, Field):
        return dialect.field(child)
    if isinstance(child, Loop):
        return " ".join(line.strip() for line in _loop_lines(child, dialect, ""))
    name, attributes = dialect.opening(child)
    start, content = " ".join([name, *attributes]), "".join(_inline(each, dialect) for each in child.children)
    return f"<{start}>{content}</{name}>" if content else f"<{start} />"


def _filled(children: Sequence[Child], dialect: Dialect, indent: str) -> Iterator[str]:
    """JSX drops a line break beside a tag or a brace, and Vue one between two tags."""
    chunks = [""]  # What stands between two spaces.
    for child in children:
        first, *rest = dialect.words(child) if isinstance(child, str) else [_inline(child, dialect)]
        chunks[-1:] = [chunks[-1] + first, *rest]
    is_jsx = isinstance(dialect, Jsx)
    if is_jsx and not chunks[-1] and len(chunks) > 1:
        chunks[-2:] = [chunks[-2] + JSX_SPACE]
    if is_jsx and not chunks[0] and len(chunks) > 1:
        chunks[:2] = [JSX_SPACE + chunks[1]]
    line, *words = [chunk for chunk in chunks if chunk] or [""]
    for word in words:
        ends_in_code, starts_with_code = line.endswith((">", "}")), word.startswith(("<", "{"))
        if len(f"{indent}{line} {word}") <= WIDTH or (not is_jsx and ends_in_code and starts_with_code):
            line += f" {word}"
        else:
            yield indent + line + JSX_SPACE * (is_jsx and (ends_in_code or starts_with_code))
            line = word
    yield indent + line
