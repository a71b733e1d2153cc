"""Name sections and assets from the words in and around them."""

import hashlib
import re
import unicodedata

from tracewind.core.design import Pixels
from tracewind.core.schema import AssetSource
from tracewind.schema.blocks import Block
from tracewind.schema.tokens import unused_name

NAME_WORDS = 3
LONGEST_NAME = 32
FILLER = frozenset(
    [
        "a",
        "an",
        "and",
        "are",
        "at",
        "by",
        "for",
        "from",
        "in",
        "is",
        "it",
        "of",
        "on",
        "our",
        "s",
        "the",
        "to",
        "we",
        "with",
        "you",
        "your",
    ]
)
HERO_TOP = 300  # CSS pixels: a section that starts above this and holds the title is the hero.
LOGO_CORNER = (100, 400)  # A picture that starts above and left of this, alone at the head of the page, is the logo.


def slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    words = re.findall(r"[a-z0-9]+", plain.replace("'", ""))
    telling = [word for word in words if word not in FILLER] or words
    return "-".join(telling[:NAME_WORDS])[:LONGEST_NAME].strip("-")


def section_names(root: Block) -> dict[Block, str]:
    names: dict[Block, str] = {}
    for block in root.walk():
        if block.section:
            names[block] = unused_name(_section_stem(block), names.values())
    return names


def _section_stem(section: Block) -> str:
    if section.role in ("header", "navigation", "sidebar", "footer"):
        return section.role
    headings = [block for block in section.walk() if block.role == "heading"]
    if section.box.top < HERO_TOP and any(heading.level == 1 and heading.line_height > 34 for heading in headings):
        return "hero"
    texts = [heading.texts[0] for heading in headings] + section.texts
    return next((name for text in texts if (name := slug(text.words))), "section" if texts else "gallery")


class Assets:
    def __init__(self, root: Block) -> None:
        self.sources: dict[str, AssetSource] = {}
        self.pixels: dict[str, Pixels] = {}
        self._names: dict[Block, str] = {}
        self._visit(root, [])

    def name(self, block: Block) -> str:
        return self._names[block]

    def _visit(self, block: Block, ancestors: list[Block]) -> None:
        if picture := block.picture:
            digest = hashlib.sha256(repr(picture.pixels.shape).encode() + picture.pixels.tobytes()).hexdigest()[:16]
            name = next((name for name, source in self.sources.items() if source.digest == digest), None)
            if name is None:
                name = unused_name(self._stem(block, ancestors), self.sources)
                self.sources[name] = AssetSource(
                    file=f"{name}.webp", kind=picture.kind, box=picture.box, digest=digest, alt=picture.caption[:120]
                )
                self.pixels[name] = picture.pixels
            self._names[block] = name
        for child in block.children:
            self._visit(child, [block, *ancestors])

    def _stem(self, block: Block, ancestors: list[Block]) -> str:
        assert block.picture
        kind, box = block.picture.kind, block.box
        first = not any(source.kind != "backdrop" for source in self.sources.values())
        if first and kind != "backdrop" and box.bottom < LOGO_CORNER[0] and box.left < LOGO_CORNER[1]:
            return "logo"
        texts = next((each.texts for each in (block, *ancestors) if each.texts), [])
        nearest = min(
            texts,
            key=lambda text: (
                (max(-box.overlap_y(text.box(text.lettering.size)), 0) * 2 + max(-box.overlap_x(text.box(0)), 0))
                / text.lettering.size
                - text.lettering.size / 8
            ),
            default=None,
        )
        subject = slug(block.picture.caption) or (slug(nearest.words) if nearest else "")
        return f"{subject}-{kind}" if subject else kind
