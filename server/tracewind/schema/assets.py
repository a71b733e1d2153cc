"""Give each picture a file, named for the words in and around it."""

import hashlib
from collections.abc import Mapping

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.core.scene import Text
from tracewind.core.schema import AssetSource
from tracewind.schema.blocks import Block
from tracewind.schema.naming import slug, unused_name

LOGO_CORNER = (100, 400)  # CSS pixels: the page's first picture is its logo if it lies above and left of this.


class Assets:
    def __init__(self, root: Block, region: Box, known: Mapping[str, AssetSource]) -> None:
        self.sources = dict(known)
        self._region = region
        self.pixels: dict[str, Pixels] = {}
        self._names: dict[Block, str] = {}
        self._after_text = False
        self._visit(root, [])

    def name(self, block: Block) -> str:
        return self._names[block]

    def _visit(self, block: Block, ancestors: list[Block]) -> None:
        self._after_text |= block.text is not None
        if picture := block.picture:
            digest = hashlib.sha256(repr(picture.pixels.shape).encode() + picture.pixels.tobytes()).hexdigest()[:16]
            name = next((name for name, source in self.sources.items() if source.digest == digest), None)
            if name is None:
                name = unused_name(self._stem(block, ancestors), self.sources)
                self.sources[name] = AssetSource(
                    file=f"{name}.webp",
                    kind=picture.kind,
                    box=picture.box.moved(self._region.left, self._region.top),
                    digest=digest,
                    alt=picture.caption[:120],
                )
                self.pixels[name] = picture.pixels
            self._names[block] = name
        for child in block.children:
            self._visit(child, [block, *ancestors])

    def _stem(self, block: Block, ancestors: list[Block]) -> str:
        assert block.picture
        kind, box = block.picture.kind, block.box
        first = not any(source.kind != "backdrop" for source in self.sources.values())
        leads = not self._after_text and kind != "backdrop"
        if first and leads and box.bottom < LOGO_CORNER[0] and box.left < LOGO_CORNER[1]:
            return "logo"
        texts = next(filter(None, map(_own_texts, (block, *ancestors))), [])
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
