"""Give each picture a file, named for the words in and around it."""

import hashlib
from collections.abc import Mapping

from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture, Text
from tracewind.core.schema import TOGGLES, AssetSource
from tracewind.schema.blocks import Block
from tracewind.schema.naming import slug, unused_name

SLACK = 1  # CSS pixels.
LOGO_CORNER = (140, 400)  # CSS pixels: the page's first picture is its logo if it lies above and left of this.


def picture_digest(design: Design, box: Box) -> str:
    pixels = design.pixels[box.scaled(design.scale).window]
    return hashlib.sha256(repr(pixels.shape).encode() + pixels.tobytes()).hexdigest()[:16]


class Assets:
    def __init__(self, root: Block, design: Design, known: Mapping[str, AssetSource]) -> None:
        self._design = design
        self.sources = dict(known)
        self.pixels: dict[str, Pixels] = {}
        self._names: dict[Block, str] = {}
        self._after_text = False
        self._visit(root, [])

    def name(self, block: Block) -> str:
        return self._names[block]

    def _visit(self, block: Block, ancestors: list[Block]) -> None:
        self._after_text |= block.text is not None
        if (picture := block.picture) and block.role not in TOGGLES and not picture.symbol:
            digest = picture_digest(self._design, picture.box)
            name = next((name for name, source in self.sources.items() if self._shows(source, picture, digest)), None)
            if name is None:
                name = unused_name(self._stem(block, ancestors), self.sources)
                self.sources[name] = AssetSource(
                    file=f"{name}.webp",
                    kind=picture.kind,
                    box=picture.box,
                    digest=digest,
                    alt=picture.caption[:120] or ("Logo" if name == "logo" else ""),
                    unread=picture.unread,
                    original=picture.original,
                )
                self.pixels[name] = picture.pixels
            self._names[block] = name
        for child in block.children:
            self._visit(child, [block, *ancestors])

    def _shows(self, source: AssetSource, picture: Picture, digest: str) -> bool:
        """The same pixels anywhere, or an unchanged picture whose edges were measured a little differently."""
        if (source.kind == "backdrop") != (picture.kind == "backdrop"):
            return False
        if picture.original and not (
            source.chosen or (source.original and source.original.path == picture.original.path)
        ):
            return False
        in_place = source.box.holds(picture.box, SLACK) and picture.box.holds(source.box, SLACK)
        return source.digest == (picture_digest(self._design, source.box) if in_place else digest)

    def _stem(self, block: Block, ancestors: list[Block]) -> str:
        assert block.picture
        kind, box = block.picture.kind, block.box
        first = not any(source.kind != "backdrop" for source in self.sources.values())
        leads = not self._after_text and kind != "backdrop"
        if first and leads and box.bottom < LOGO_CORNER[0] and box.left < LOGO_CORNER[1]:
            return "logo"
        texts = next(filter(None, map(_own_texts, (block, *ancestors))), [])
        if ancestors and len(ancestors[0].children) == 2:  # A card's picture and its body.
            texts = ancestors[0].texts or texts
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


def _own_texts(block: Block) -> list[Text]:
    """Not those of the cards in it, which speak only of their own pictures."""
    inner = (text for child in block.children if not (child.painted and child.children) for text in _own_texts(child))
    return [block.text] if block.text else list(inner)
