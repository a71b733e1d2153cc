"""The families that text can be measured in: the bundled ones, and those that projects have introduced.

A project's slug holds a hash of its files, so it means the same to every page and job of a process.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from tracewind.core.bundled import Family, families, font_file
from tracewind.core.errors import TracewindError
from tracewind.core.own_fonts import OwnFamily
from tracewind.core.page import Face
from tracewind.core.project import Bounds

_introduced: dict[str, tuple[Family, OwnFamily, Path, Bounds]] = {}
_offered: ContextVar[tuple[str, ...] | None] = ContextVar("offered", default=None)


def introduce(own: Mapping[str, OwnFamily], assets: Path, bounds: Bounds) -> None:
    """Their paths start at the assets folder."""
    _introduced.update({slug: (each.as_family(slug), each, assets, bounds) for slug, each in own.items()})


@contextmanager
def offering(slugs: Iterable[str]) -> Iterator[None]:
    """Makes them candidates for the text that this thread measures, unless an outer block has chosen already."""
    outer = _offered.get()
    token = _offered.set(tuple(slugs) if outer is None else outer)
    try:
        yield
    finally:
        _offered.reset(token)


def offered() -> tuple[str, ...]:
    return _offered.get() or ()


def family_of(slug: str) -> Family:
    return families().get(slug) or _introduced[slug][0]


def file_of(face: Face) -> Path:
    if face.family in families():
        return font_file(face)
    _, own, assets, bounds = _introduced[face.family]
    name = own.file_of(face).path
    if not (path := bounds.file(assets, name)):
        raise TracewindError(
            f"The page is set in {own.name}, and {assets / name} is not in the workspace. "
            "Restore it, or generate the page again."
        )
    return path
