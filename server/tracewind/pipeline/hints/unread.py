"""Text that could not be read, and is shown as a picture."""

from collections.abc import Iterator
from functools import partial

from tracewind.core.schema import Schema
from tracewind.pipeline.hints.hint import Dismissal, Hint, images, name_span
from tracewind.pipeline.linking import Link

MESSAGE = "This text could not be read, so it is a picture. Type it in place of the image, or into its alt."


def unread_texts(link: Link) -> Iterator[Hint]:
    for tag, name, source in images(link):
        if name and source and source.unread and tag.get("alt").strip() in ("", source.alt):
            dismissal = Dismissal(source.file, "This picture is no text", partial(_no_text, name))
            yield Hint("unread-text", name_span(tag), MESSAGE, dismissal=dismissal)


def _no_text(name: str, schema: Schema) -> Schema:
    source = schema.assets[name].model_copy(update={"unread": False})
    return schema.model_copy(update={"assets": schema.assets | {name: source}})
