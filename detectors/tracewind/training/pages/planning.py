"""Which pages are rendered, in which looks, and for which side of the split."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tracewind.core.errors import TracewindError
from tracewind.training.pages.materials import Materials, random_font

Split = Literal["train", "val"]

WIDTHS = (390, 414, 768, 1024, 1200, 1280, 1280, 1280, 1280, 1366, 1440, 1440, 1440, 1536, 1920)
WINDOW_HEIGHTS = (720, 800, 900, 1024)
SCALES = (1,) * 12 + (1.25, 1.5, 2)  # Dense renders are rare because they cost up to four times as much.
JPEG_SHARE = 0.25
JPEG_QUALITIES = (50, 95)
RESTYLED_SHARE = 0.7
SYSTEM_FONT_SHARE = 0.25
PHOTOS_A_PAGE = 12
HELD_OUT_EVERY = 5  # Source or, with one source, page.


@dataclass(frozen=True)
class Source:
    name: str
    folder: Path
    pages: tuple[Path, ...]
    validation: bool
    variants: int


@dataclass(frozen=True)
class Shot:
    """One rendering of a page."""

    name: str
    page: Path
    split: Split
    width: int
    height: int
    scale: float
    quality: int | None  # Of the JPEG; None for a PNG.
    style: str = ""
    photos: tuple[str, ...] = ()  # Addresses, for the page's pictures to be swapped with.


def sources_in(training: Sequence[Path], validation: Sequence[Path], variants: int) -> list[Source]:
    """A source a folder. Unless folders are named for validation, some are held out, or some pages of the only one."""
    folders = [folder.resolve() for folder in (*training, *validation)]
    for number, folder in enumerate(folders):
        if any(folder.is_relative_to(other) or other.is_relative_to(folder) for other in folders[:number]):
            raise TracewindError(f"{folder} overlaps another source, so pages would be used twice. Name each once.")
    pages = [_pages_in(folder) for folder in folders]
    if len(folders) == 1 and not validation:
        held = pages[0][1::HELD_OUT_EVERY]
        kept = tuple(page for page in pages[0] if page not in held)
        name = folders[0].name
        return [Source(name, folders[0], kept, False, variants), Source(name, folders[0], held, True, 1)]
    names = [folder.name for folder in folders]
    sources = []
    for number, folder in enumerate(folders):
        held_out = number >= len(training) if validation else number % HELD_OUT_EVERY == 1
        name = folder.name if names.count(folder.name) == 1 else f"{folder.parent.name}-{folder.name}"
        sources.append(Source(name, folder, pages[number], held_out, 1 if held_out else variants))
    return sources


def shots_of(source: Source, materials: Materials, seed: int) -> Iterator[Shot]:
    """Validation pages keep their own fonts, colours and photos."""
    for variant in range(source.variants):
        for page in source.pages:
            path = re.sub(r"[^\w.]+", "-", page.relative_to(source.folder).with_suffix("").as_posix())
            name = f"{source.name}--{path}--{variant}"
            chance = random.Random(f"{seed} {name}")
            if source.validation:
                yield plain_shot(name, page, "val", chance)
            elif chance.random() < RESTYLED_SHARE:
                photos = chance.choices(materials.photos, k=PHOTOS_A_PAGE) if materials.photos else []
                yield plain_shot(name, page, "train", chance, _theme(chance), tuple(map(Path.as_uri, photos)))
            else:
                yield plain_shot(name, page, "train", chance)


def plain_shot(
    name: str, page: Path, split: Split, chance: random.Random, style: str = "", photos: tuple[str, ...] = ()
) -> Shot:
    quality = chance.randint(*JPEG_QUALITIES) if chance.random() < JPEG_SHARE else None
    window = chance.choice(WIDTHS), chance.choice(WINDOW_HEIGHTS)
    return Shot(name, page, split, *window, chance.choice(SCALES), quality, style, photos)


def _pages_in(folder: Path) -> tuple[Path, ...]:
    found = (path for pattern in ("*.html", "*.htm") for path in folder.rglob(pattern))
    pages = tuple(sorted(path for path in found if "node_modules" not in path.relative_to(folder).parts))
    if not pages:
        raise TracewindError(f"There are no HTML pages in {folder}. Name a folder that holds a built site.")
    return pages


def _theme(chance: random.Random) -> str:
    hue = chance.randrange(360)
    return (
        random_font(chance, "text", SYSTEM_FONT_SHARE)
        + random_font(chance, "display", SYSTEM_FONT_SHARE)
        + "body,p,li,td{font-family:var(--text)!important}h1,h2,h3,h4,h5,h6{font-family:var(--display)!important}"
        + f"p a:not([class*=btn]),dd a,td>a:not([class]){{color:hsl({hue} 70% 42%)!important;"
        + f"text-decoration:{chance.choice(('none', 'underline'))}!important}}"
    )
