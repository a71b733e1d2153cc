"""Pictures that say nothing to someone who cannot see them."""

from collections.abc import Iterator

from tracewind.align.markup import Tag
from tracewind.core.schema import AssetSource
from tracewind.pipeline.hints.hint import Hint, images, name_span
from tracewind.pipeline.linking import Link

SMALLEST = 64  # CSS pixels. A smaller picture is an icon or an avatar, and the words beside it say the same.
MESSAGE = 'This picture has no alt text. Describe it, or add role="presentation" if it only decorates.'


def missing_alts(link: Link) -> Iterator[Hint]:
    for tag, _, source in images(link):
        alt = tag.attribute("alt")
        if not _is_decoration(tag) and (not alt or (not alt.value.strip() and source and _needs_words(source))):
            yield Hint("missing-alt", alt.span if alt else name_span(tag), MESSAGE)


def _needs_words(source: AssetSource) -> bool:
    """Unread text has a hint of its own."""
    is_large = min(source.box.width, source.box.height) >= SMALLEST
    return source.kind in ("photo", "graphic") and is_large and not source.unread


def _is_decoration(tag: Tag) -> bool:
    return tag.get("role") in ("presentation", "none") or any(
        each.get("aria-hidden") == "true" for each in tag.lineage()
    )
