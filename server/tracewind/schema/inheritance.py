"""Move what a group's texts share up to the group, so that the code says it once."""

from collections import Counter
from dataclasses import fields, replace

from tracewind.core.schema import NO_DEFAULTS, Node, Schema, TextDefaults

MOSTLY = 0.8  # The share of a group's texts that makes a look its default.
LEAST_SAVING = 3  # Classes, for a default that some of them must undo.
PAGE_DEFAULTS = ("font", "colour", "size")


def page_defaults(schema: Schema) -> TextDefaults:
    """The look of most of the page's running text."""
    counts: dict[str, Counter[object]] = {name: Counter() for name in PAGE_DEFAULTS}
    for node in schema.root.walk():
        for name, values in counts.items():
            if node.runs and node.role != "heading" and (value := getattr(schema.look_of(node), name)) is not None:
                values[value] += len(node.text)
    return TextDefaults(**{name: values.most_common(1)[0][0] for name, values in counts.items() if values})  # type: ignore[arg-type]


def with_defaults(node: Node, schema: Schema, inherited: TextDefaults, *, in_section: bool = False) -> Node:
    """Only a section and what is in it get defaults, so that regenerating it never touches the rest."""
    in_section = in_section or node.region is not None
    looks = [schema.look_of(each) for each in node.walk() if each.runs]
    own = node.defaults
    if in_section and node.children and len(looks) > 1:
        own = NO_DEFAULTS
        for name in (field.name for field in fields(TextDefaults)):
            values = Counter(getattr(look, name) for look in looks)
            value, count = values.most_common(1)[0]
            worth_it = count >= MOSTLY * len(looks) and count - values[getattr(inherited, name)] >= LEAST_SAVING
            if value != getattr(inherited, name) and (count == len(looks) or worth_it):
                own = replace(own, **{name: value})
    children = tuple(with_defaults(each, schema, own.over(inherited), in_section=in_section) for each in node.children)
    return node.model_copy(update={"defaults": own, "children": children})
