"""Name the page's fonts and text styles, and the sizes and spacings that Tailwind's theme lacks."""

from collections import Counter
from collections.abc import Sequence

from tracewind.core import steps
from tracewind.core.scene import Lettering
from tracewind.core.schema import TextSize, TextStyle, TypeTokens
from tracewind.core.typefaces import family_of
from tracewind.schema.blocks import Block
from tracewind.schema.naming import graded_name, unused_name

SIZE_GRADES = (("sm", "xs"), ("lg", "xl"))
GENERICS = {"sans-serif": "sans", "serif": "serif", "monospace": "mono", "cursive": "script"}


class Typography:
    """`known` tokens keep their names and values. The commonest font and style are named first."""

    def __init__(self, root: Block, known: TypeTokens, stand_ins: Sequence[str]) -> None:
        self.tokens = known.model_copy(deep=True)
        self._names: dict[Lettering, str] = {}
        counts: Counter[Lettering] = Counter()
        users: dict[Lettering, Block] = {}
        heights: dict[float, Counter[float]] = {}
        for block in root.walk():
            for span in block.text.spans if block.text else ():
                counts[span.lettering] += len(span.text)
                users.setdefault(span.lettering, block)
                heights.setdefault(span.lettering.size, Counter())[block.line_height] += len(span.text)
        ranked = [lettering for lettering, _ in counts.most_common()]
        body = next((each for each in ranked if users[each].role != "heading"), None)
        for lettering in ranked:
            stem = _stem(lettering, users[lettering], body.size if body else 0)
            self._names[lettering] = self._style(lettering, stem)
            self._add_size(lettering.size, [height for height, _ in heights[lettering.size].most_common()], stem)
            if lettering.tracking not in (*steps.TRACKINGS.values(), *self.tokens.trackings.values()):
                self.tokens.trackings[unused_name(stem, self.tokens.trackings)] = lettering.tracking
        if stand_ins:
            names = tuple(name for name, family in self.tokens.fonts.items() if family in stand_ins)
            self.tokens = self.tokens.model_copy(update={"stand_ins": names})

    def name(self, lettering: Lettering) -> str:
        return self._names[lettering]

    def _style(self, lettering: Lettering, stem: str) -> str:
        face, styles = lettering.face, self.tokens.styles
        style = TextStyle(
            font=self._font(face.family),
            size=lettering.size,
            weight=face.weight,
            italic=face.italic,
            tracking=lettering.tracking,
        )
        name = next((name for name, known in styles.items() if known == style), unused_name(stem, styles))
        styles[name] = style
        return name

    def _font(self, family: str) -> str:
        fonts = self.tokens.fonts
        if family not in fonts.values():
            generic = GENERICS[family_of(family).generic]
            fonts[generic if generic not in fonts else unused_name("display", fonts)] = family
        return next(name for name, used in fonts.items() if used == family)

    def _add_size(self, size: float, heights: list[float], stem: str) -> None:
        sizes, leadings = self.tokens.sizes, self.tokens.leadings
        if steps.stock_line_height(size) is None and all(known.size != size for known in sizes.values()):
            sizes[graded_name(stem, size, {name: each.size for name, each in sizes.items()}, SIZE_GRADES)] = TextSize(
                size=size, line_height=heights[0]
            )
        for height in heights:
            if self.tokens.size_name(size)[1] != height and not self.tokens.leading_name(size, height):
                leadings[unused_name(stem, leadings)] = round(height / size, 4)


def _stem(lettering: Lettering, user: Block, body_size: float) -> str:
    if lettering.size == body_size:
        return "body"
    if user.role == "heading":
        return "title" if user.level == 1 else "heading" if user.level == 2 else "subheading"
    return "caption" if lettering.size < body_size else "lead"
