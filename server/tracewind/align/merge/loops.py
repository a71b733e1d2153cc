"""Where the user makes a list's items in a loop, its one item stands for them all."""

from tracewind.align.markup import Tag
from tracewind.align.merge.sides import Sides
from tracewind.align.merge.templates import repeats


def loop_for(sides: Sides, old: Tag, home: Tag | None) -> Tag | None:
    """The loop's item that took this one's place. `home` holds its siblings in the user's source."""
    items = _items(old)
    if not home or old in sides.base.ids or len(items) < 2 or all(item in sides.to_mine for item in items):
        return None
    loops = (tag for tag in home.children if tag.name == old.name and repeats(tag))
    return next((tag for tag in loops if sides.to_mine.get(old, tag) is tag), None)


def is_restyled_alone(sides: Sides, old: Tag) -> bool:
    """Whether the design changes this item's classes, and not in the same way those of the others."""
    changes = [_restyling(sides, item) for item in _items(old) if item in sides.to_new]
    own = _restyling(sides, old)
    return bool(own) and any(each != own for each in changes)


def _items(old: Tag) -> list[Tag]:
    return [tag for tag in old.parent.children if tag.name == old.name] if old.parent else []


def _restyling(sides: Sides, item: Tag) -> set[str]:
    return {
        name
        for tag in item.walk()
        if tag in sides.to_new
        for name in {*tag.get("class").split()} ^ {*sides.to_new[tag].get("class").split()}
    }
