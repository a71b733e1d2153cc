"""Merge the words of an element. A text is one piece: two changes to it always conflict."""

from tracewind.align.markup import Tag, Text
from tracewind.align.merge.carrying import carried
from tracewind.align.merge.opening import quoted
from tracewind.align.merge.sides import Sides
from tracewind.align.merge.templates import literal_parts
from tracewind.align.splices import Splice
from tracewind.align.tokens import Span


def prose(tag: Tag) -> list[Text]:
    return [text for text in tag.texts if not text.is_comment]


def merge_words(sides: Sides, old: Tag, mine: Tag) -> None:
    new = sides.to_new[old]
    before, after = (
        _outline(old),
        [sides.from_new.get(part, part) if isinstance(part, Tag) else part for part in _outline(new)],
    )
    if before == after or mine.words == new.words != old.words:
        return
    splices = _reworded(old, _own_prose(sides, mine), new) if _shape(before) == _shape(after) else None
    is_plain = splices is not None or _has_only_ours(sides, old, mine)
    if not is_plain and old.name == "title":  # The design never shows it, so the user's always stands.
        return
    problem = f"you have {quoted(mine.words)} in the <{mine.name}>, and the design has {quoted(new.words)}"
    if sides.may_change(old, "text", mine.span, None if is_plain else problem):
        if splices is None:
            content = Span(mine.opening.end, mine.closing.start)
            text = carried(sides, new, Span(new.opening.end, new.closing.start), None)
            splices = [Splice(content, text)]
            sides.splices = [each for each in sides.splices if not content.holds(each.span)]
        sides.splices += splices


def _outline(tag: Tag) -> list[Tag | str]:
    words = prose(tag)
    return [part if isinstance(part, Tag) else part.words for part in tag.content if part in (*tag.children, *words)]


def _shape(outline: list[Tag | str]) -> list[Tag | None]:
    return [part if isinstance(part, Tag) else None for part in outline]


def _own_prose(sides: Sides, mine: Tag) -> list[Text]:
    """With what the user has wrapped in tags of their own, such as a link."""
    wrapped = (text for child in mine.children if child not in sides.from_mine for text in _own_prose(sides, child))
    return sorted([*prose(mine), *wrapped], key=lambda text: text.span)


def _reworded(old: Tag, texts: list[Text], new: Tag) -> list[Splice] | None:
    """None unless the user's source still has each text that changed, perhaps beside template code."""
    parts, splices = [part for text in texts for part in literal_parts(text)], []
    for index, (before, after) in enumerate(zip(prose(old), prose(new), strict=True)):
        if before.words != after.words:
            nth = sum(each.words == before.words for each in prose(old)[:index])
            found = [part for part in parts if part.words == before.words][nth:]
            if not found:
                return None
            splices.append(Splice(found[0].span, after.source.strip()))
    return splices


def _has_only_ours(sides: Sides, old: Tag, mine: Tag) -> bool:
    """Whether writing the content anew loses nothing: the elements that stay are carried over."""
    if [text.words for text in old.texts] != [text.words for text in mine.texts]:
        return False
    partners = [sides.to_mine.get(child) for child in old.children]
    pairs = zip(old.children, mine.children, strict=False)
    return partners == mine.children and all(
        child in sides.to_new or child.signature == theirs.signature for child, theirs in pairs
    )
