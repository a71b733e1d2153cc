"""Name the text sizes that only the phone has."""

from tracewind.core.schema import Schema, TextSize
from tracewind.schema.naming import unused_name


def with_sizes_named(schema: Schema) -> Schema:
    """Each after the style that it stands in for."""
    tokens = schema.type.model_copy(deep=True)
    for node in schema.root.walk():
        size, height = (node.narrow.font_size, node.narrow.line_height) if node.narrow else (None, None)
        if size and height:
            name = f"{node.main_run.style}-mobile"
            if tokens.size_name(size)[0] is None:
                tokens.sizes[unused_name(name, tokens.sizes)] = TextSize(size=size, line_height=height)
            if tokens.size_name(size)[1] != height and not tokens.leading_name(size, height):
                tokens.leadings[unused_name(name, tokens.leadings)] = round(height / size, 4)
    return schema.model_copy(update={"type": tokens})
