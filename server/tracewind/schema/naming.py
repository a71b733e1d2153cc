"""Make names from a design's words."""

import re
import unicodedata
from collections.abc import Container, Mapping, Sequence
from itertools import count

from tracewind.schema.blocks import FLUSH, Block
from tracewind.schema.detected import REGION

NAME_WORDS = 3
LONGEST_NAME = 32
FILLER = re.compile(r"a|an|and|are|at|by|for|from|in|is|it|of|on|our|s|the|this|to|we|with|you|your")
HERO_LINE = 34  # CSS pixels: the least line height of a hero's title.
HERO_TOP = 300  # CSS pixels: a section that starts above this and holds the title is the hero.


def unused_name(stem: str, taken: Container[str]) -> str:
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)


def graded_name(
    stem: str, value: float, taken: Mapping[str, float], grades: tuple[Sequence[str], Sequence[str]]
) -> str:
    """A second `ink` is `ink-dark` or `ink-light`. `grades` name the lower values and the higher ones."""
    names = [f"{stem}-{grade}" for grade in grades[value > taken[stem]]] if stem in taken else []
    return next((name for name in names if name not in taken), unused_name(stem, taken))


def slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    words = re.findall(r"[a-z0-9]+", plain.replace("'", ""))
    telling = [word for word in words if not FILLER.fullmatch(word)] or words
    return "-".join(telling[:NAME_WORDS])[:LONGEST_NAME].strip("-")


def section_names(root: Block, taken: Sequence[str]) -> dict[Block, str]:
    names: dict[Block, str] = {}
    for block in root.walk():
        if block.section:
            names[block] = unused_name(_section_stem(block), [*taken, *names.values()])
    return names


def _section_stem(section: Block) -> str:
    if section.role in ("header", "navigation", "sidebar", "footer"):
        return section.role
    headings = [block for block in section.walk() if block.role == "heading"]
    is_band = section.box.left <= FLUSH and all(block.role != "table" for block in section.walk())
    if (
        is_band
        and section.box.top < HERO_TOP
        and any(
            each.level == 1 and (each.line_height > HERO_LINE or section.seen["hero"] >= REGION) for each in headings
        )
    ):
        return "hero"
    texts = [heading.texts[0] for heading in headings] + section.texts
    return next((name for text in texts if (name := slug(text.words))), "section" if texts else "gallery")
