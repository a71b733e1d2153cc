"""Merge an element's name and attributes, class by class."""

import html
import re

from tracewind.align.markup import Tag
from tracewind.align.merge.classes import Swap, swaps
from tracewind.align.merge.sides import Sides
from tracewind.align.merge.templates import CODE
from tracewind.align.splices import Splice, spliced
from tracewind.align.tokens import Span
from tracewind.core.page import REGION_ATTRIBUTE

WORD = re.compile(r"\S+")
PICTURE_SIZE = ("width", "height")
LONGEST_QUOTE = 60  # Characters.


def merge_opening(sides: Sides, old: Tag, mine: Tag) -> None:
    new = sides.to_new[old]
    if new.name not in (old.name, mine.name):
        clash = f"you made the <{old.name}> a <{mine.name}>, and the design makes it a <{new.name}>"
        if sides.may_change(old, "name", mine.opening, clash if mine.name != old.name else None):
            starts = [mine.opening.start + 1] + [mine.closing.start + 2] * (mine.closing.start < mine.closing.end)
            sides.splices += [Splice(Span(start, start + len(mine.name)), new.name) for start in starts]
    before, theirs, after = map(_values, (old, mine, new))
    has_own_picture = mine.get("src").rpartition("/")[2] in sides.decisions.own_files
    problems = {
        name: f"you have {_shown(name, mine)} on the <{mine.name}>, and the design has {_shown(name, new)}"
        if theirs.get(name) != before.get(name)
        else f"you replaced the file of {_shown(name, mine)}, and the design has a new picture"
        if name == "src" and has_own_picture
        else None
        for name in {**before, **after}
        if name != "class" and after.get(name) not in (before.get(name), theirs.get(name))
    }
    for name, problem in problems.items():
        # A picture's size goes with its file.
        aspect = "src" if name in PICTURE_SIZE and "src" in problems and not problem else name
        if sides.may_change(old, f"@{aspect}", mine.opening, problems[aspect]):
            attribute = new.attribute(name)
            sides.splices.append(_setting(sides, mine, name, attribute and attribute.value_span.of(sides.new.text)))
    merge_classes(sides, old, mine)


def merge_classes(sides: Sides, old: Tag, mine: Tag) -> None:
    attribute, after = mine.attribute("class"), sides.to_new[old].get("class").split()
    value = before = attribute.value_span.of(sides.mine.text) if attribute else ""
    for swap in swaps(old.get("class").split(), [name for name, _ in _classes(value)], after):
        yours, theirs = (quoted(" ".join(each)) if each else "no class" for each in (swap.rivals, swap.new))
        problem = f"you have {yours} on the <{mine.name}>, and the design has {theirs}" if swap.is_contested else None
        if sides.may_change(old, f".{min(swap.old + swap.new)}", mine.opening, problem):
            value = _swapped(value, swap, after)
    if before.split() == old.get("class").split() and value != before and set(value.split()) == set(after):
        value = " ".join(after)  # The user has left their order to us.
    if value != before:
        sides.splices.append(_setting(sides, mine, "class", value if value.strip() else None))


def quoted(words: str) -> str:
    return f'"{words if len(words) <= LONGEST_QUOTE else words[: LONGEST_QUOTE - 3] + "..."}"'


def _values(tag: Tag) -> dict[str, str]:
    return dict(tag.settings) | {each.name: each.value for each in tag.attributes if each.name == REGION_ATTRIBUTE}


def _shown(name: str, tag: Tag) -> str:
    return f"{name}={quoted(tag.get(name))}" if tag.attribute(name) else f"no {name}"


def _classes(value: str) -> list[tuple[str, Span]]:
    blanked = CODE.sub(lambda code: " " * len(code[0]), value)
    return [(html.unescape(word[0]), Span(*word.span())) for word in WORD.finditer(blanked)]


def _swapped(value: str, swap: Swap, order: list[str]) -> str:
    """In the place of the old classes, or else after the class that the new ones follow in the design's markup."""
    classes, text = _classes(value), html.escape(" ".join(swap.new))
    leaving = [span for name, span in classes if name in swap.rivals]
    if text and not leaving:
        earlier = order[: order.index(swap.new[0])]
        if ends := [span.end for each in earlier for name, span in classes if name == each]:
            return f"{value[: ends[-1]]} {text}{value[ends[-1] :]}"
        return f"{text} {value}" if value else text
    for span in reversed(leaving[1:] if text else leaving):
        head, tail = value[: span.start], value[span.end :]
        value = head.rstrip() + tail if head.strip() else head + tail.lstrip()
    return spliced(value, [Splice(leaving[0], text)]) if text else value


def _setting(sides: Sides, tag: Tag, name: str, value: str | None) -> Splice:
    """`value` is as it stands in a source. None removes the attribute."""
    text, attribute = sides.mine.text, tag.attribute(name)
    if not attribute:
        end = tag.attributes[-1].span.end if tag.attributes else tag.opening.start + len(f"<{tag.name}")
        return Splice(Span(end, end), f' {name}="{value}"')
    if value is None:
        return Splice(Span(len(text[: attribute.span.start].rstrip()), attribute.span.end), "")
    quote = text[attribute.value_span.start - 1]
    if quote == '"' or (quote == "'" and quote not in value):
        return Splice(attribute.value_span, value)
    return Splice(attribute.span, f'{name}="{value}"')
