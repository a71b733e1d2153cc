"""One remark on a place in a page's source."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import unquote

from tracewind.align.markup import Tag
from tracewind.align.tokens import Span
from tracewind.core.schema import AssetSource, Schema
from tracewind.pipeline.linking import Link

Kind = Literal[
    "weak-section", "doubtful-word", "substituted-font", "unread-text", "missing-alt", "empty-link", "missing-tokens"
]


@dataclass(frozen=True)
class Dismissal:
    """For a doubt that no edit would end, if the page is right as it is."""

    id: str
    title: str
    applied: Callable[[Schema], Schema]


@dataclass(frozen=True)
class Hint:
    kind: Kind
    span: Span
    message: str
    related: tuple[tuple[Span, str], ...] = ()
    dismissal: Dismissal | None = None


def name_span(tag: Tag) -> Span:
    return Span(tag.opening.start + 1, tag.opening.start + 1 + len(tag.name))


def images(link: Link) -> Iterator[tuple[Tag, str | None, AssetSource | None]]:
    """Each one in a generated section, with its asset and that one's name if it still shows one of ours."""
    sources = link.record.tree.assets.items()
    assets = {
        PurePosixPath(each.original.path if each.original else each.file).name: (name, each) for name, each in sources
    }
    for section in link.alignment.sections:
        for tag in section.tag.walk():
            if tag.name == "img":
                name, source = assets.get(unquote(tag.get("src")).rpartition("/")[2], (None, None))
                yield tag, name, source
