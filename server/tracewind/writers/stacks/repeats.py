"""Turn siblings of one shape into an item component and the rows of data that tell them apart."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from tracewind.writers.stacks.fields import array_names, attribute_names, class_names, kind_of, text_names
from tracewind.writers.stacks.lines import has_touching_words
from tracewind.writers.stacks.names import Names, pascal
from tracewind.writers.stacks.tree import Cell, Child, Field, Import, Loop, Row, Tag, Value

FEWEST_ITEMS = 3
RICH_ITEM = 5  # Elements, from which two items are worth a component.
LIST_ITEMS = ("li", "tr")
OTHER_ITEMS = ("a", "div", "article", "figure", "label", "button", "img", "details")
# In these, items may differ. Many others have a type that is narrower than a string's.
DATA_ATTRIBUTES = (
    "alt", "aria-label", "datetime", "for", "height", "href", "id", "name", "placeholder", "src", "stroke-width",
    "title", "value", "width",
)  # fmt: skip
MOST_UNLIKE = 0.4  # The share of their classes in which two items may differ.
MOST_CLASS_FIELDS = 4  # With more, the data is a stylesheet, and the plain markup reads better.


@dataclass
class Repeats:
    """For one section."""

    stem: str  # What its items' names start with.
    names: Names  # Of the page's components.
    arrays: Names = field(default_factory=Names)
    _items: dict[Tag, str] = field(default_factory=dict)

    def folded(self, tag: Tag, columns: Sequence[str] = ()) -> Tag:
        if tag.name == "svg" or any(isinstance(child, str) for child in tag.children) or has_touching_words(tag):
            return tag
        if tag.name == "table":
            columns = [_words(cell) for cell in tag.walk() if cell.name == "th"]
        children: list[Child] = []
        for run in _runs(_tags(tag)):
            if loop := _is_worth_a_loop(run) and _loop([run], columns):
                children.append(self._named(replace(loop, array=self.arrays.claim(*array_names(loop.template)))))
            else:
                children += [self.folded(each, columns) for each in run]
        return replace(tag, children=tuple(children))

    def _named(self, loop: Loop) -> Loop:
        """Two lists of the same items share their component."""
        template, kind = self._with_names(loop.template), kind_of(loop.template)
        known = self._items.get(template) if not template.loops else None
        item = known or self.names.claim(pascal(self.stem, kind))
        if not template.loops:
            self._items[template] = item
        return replace(loop, item=item, template=template)

    def _with_names(self, tag: Tag) -> Tag:
        children = (
            self._named(each) if isinstance(each, Loop) else self._with_names(each) if isinstance(each, Tag) else each
            for each in tag.children
        )
        return replace(tag, children=tuple(children))


def _loop(lists: Sequence[Sequence[Tag]], columns: Sequence[str] = ()) -> Loop | None:
    """For one list, or for the lists that stand at the same place in several items. It has no names yet."""
    items = [item for each in lists for item in each]
    table = _Table([{} for _ in items], columns)
    template = table.template(items, is_root=True)
    if table.is_unfit or not table.rows[0] or table.class_fields > MOST_CLASS_FIELDS:
        return None
    parts = _split(table.rows, lists)
    key = next(
        (name for name in table.keys if all(len({row[name] for row in each}) == len(each) for each in parts)), None
    )
    return Loop("", template, "", tuple(table.rows), key)


@dataclass
class _Table:
    """Gathers a field for each place at which the items differ."""

    rows: list[dict[str, Cell]]
    columns: Sequence[str]  # The headings, if the items are a table's rows.
    names: Names = field(default_factory=lambda: Names({"item", "index"}))
    keys: list[str] = field(default_factory=list)
    class_fields: int = 0
    is_unfit: bool = False

    def template(self, tags: Sequence[Tag], column: str = "", *, is_root: bool = False) -> Tag:
        first = tags[0]
        name = self._value([tag.name for tag in tags], ["icon"])
        attributes = tuple(
            (each, self._attribute(each, [tag.attributes[index][1] for tag in tags]))
            for index, (each, _) in enumerate(first.attributes)
        )
        children = tuple(self._children(tags, column))
        shared = [each for each in first.classes if all(each in tag.classes for tag in tags)]
        own = [" ".join(str(each) for each in tag.classes if each not in shared) for tag in tags]
        template = Tag(name if isinstance(name, Field) else first.name, attributes, tuple(shared), children)
        if any(own):
            self.class_fields += 1
            return replace(template, classes=(*shared, self._field(own, class_names(template, is_root=is_root))))
        return template

    def _attribute(self, name: str, values: Sequence[Value]) -> Value:
        if name == "href" and isinstance(values[0], str):  # Each will lead somewhere else, once the user says where.
            return self._field(values, attribute_names(name))
        value = self._value(values, attribute_names(name))
        if isinstance(value, Field) and name == "aria-label":
            self.keys.append(value.name)
        return value

    def _children(self, tags: Sequence[Tag], column: str) -> Iterator[Child]:
        lengths = {len(tag.children) for tag in tags}
        if _is_list(tags[0]) and (len(lengths) > 1 or max(lengths) >= FEWEST_ITEMS):
            lists = [_tags(tag) for tag in tags]
            if loop := _loop(lists):
                yield replace(loop, array=self._field(_split(loop.rows, lists), array_names(loop.template)).name)
            self.is_unfit |= loop is None
            return
        for index, parts in enumerate(zip(*(tag.children for tag in tags), strict=True)):
            if texts := [part for part in parts if isinstance(part, str)]:
                yield from self._text(texts, text_names(tags[0], texts, column))
            else:
                heading = self.columns[index] if tags[0].name == "tr" and index < len(self.columns) else column
                yield self.template([part for part in parts if isinstance(part, Tag)], heading)

    def _text(self, texts: Sequence[str], wishes: Sequence[str]) -> list[Child]:
        """A space that parts each of them from its neighbour belongs to the markup."""
        if len(set(texts)) == 1:
            return [texts[0]]
        before = " " * all(text.startswith(" ") for text in texts)
        after = " " * all(text.removeprefix(before).endswith(" ") for text in texts)
        words = self._field([text.removeprefix(before).removesuffix(after) for text in texts], wishes)
        self.keys.append(words.name)
        return [part for part in (before, words, after) if part]

    def _value(self, values: Sequence[Value], wishes: Sequence[str]) -> Value:
        return values[0] if len(set(values)) == 1 else self._field(values, wishes)

    def _field(self, cells: Sequence[Cell | Field], wishes: Sequence[str]) -> Field:
        name = self.names.claim(*wishes)
        for row, cell in zip(self.rows, cells, strict=True):
            assert not isinstance(cell, Field), "a template is never an item"
            row[name] = cell
        return Field(name)


def _split(rows: Sequence[Row], lists: Sequence[Sequence[Tag]]) -> list[tuple[Row, ...]]:
    remaining = iter(rows)
    return [tuple(next(remaining) for _ in each) for each in lists]


def _runs(tags: Sequence[Tag]) -> list[list[Tag]]:
    runs: list[list[Tag]] = []
    for tag in tags:
        if runs and _are_alike(runs[-1][0], tag):
            runs[-1].append(tag)
        else:
            runs.append([tag])
    return runs


def _is_worth_a_loop(run: Sequence[Tag]) -> bool:
    size = len(list(run[0].walk()))
    if run[0].name not in (*LIST_ITEMS, *OTHER_ITEMS) or (size == 1 and run[0].name == "div"):
        return False
    return len(run) >= FEWEST_ITEMS or (len(run) > 1 and size >= RICH_ITEM)


def _is_list(tag: Tag) -> bool:
    """Its length may differ from one item to the next."""
    items = _tags(tag)
    is_plain = len(items) == len(tag.children) and not has_touching_words(tag)
    return is_plain and len(_runs(items)) == 1 and (items[0].name == "li" or (items[0].name == "a" and len(items) > 1))


def _are_alike(one: Tag, other: Tag) -> bool:
    if _shape(one) != _shape(other):
        return False
    ours, theirs = ({name for tag in each.walk() for name in tag.classes} for each in (one, other))
    return one.name in LIST_ITEMS or len(ours ^ theirs) <= MOST_UNLIKE * (len(ours) + len(theirs))


def _shape(child: Child) -> Hashable:
    if not isinstance(child, Tag):
        return None
    if child.name == "svg":  # A drawing of its own, which is no data.
        return replace(child, classes=())
    name = "icon" if isinstance(child.name, Import) and child.name.is_icon else child.name
    data = {*DATA_ATTRIBUTES, *["type"] * (child.name == "input")}
    attributes = tuple((each, None if each in data else value) for each, value in child.attributes)
    children = ("list", _shape(child.children[0])) if _is_list(child) else tuple(map(_shape, child.children))
    return name, attributes, children


def _tags(tag: Tag) -> list[Tag]:
    return [child for child in tag.children if isinstance(child, Tag)]


def _words(tag: Tag) -> str:
    return " ".join(child for each in tag.walk() for child in each.children if isinstance(child, str))
