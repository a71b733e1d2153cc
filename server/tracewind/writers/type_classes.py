"""Tailwind classes for text, and the theme tokens that they need."""

from collections import Counter

from tracewind.core import steps
from tracewind.core.bundled import families, stock_colours
from tracewind.core.colour import Colour
from tracewind.core.page import Face, Theme
from tracewind.core.schema import Node, Run, Schema
from tracewind.writers.box_classes import Classes

WEIGHTS = {300: "light", 400: "normal", 500: "medium", 600: "semibold", 700: "bold", 800: "extrabold", 900: "black"}
ALIGNMENTS = {"start": "text-left", "center": "text-center", "end": "text-right"}
# What a page has before any class is set.
INITIAL: Classes = {
    "text-align": "text-left", "font": "font-sans", "size": "text-base", "weight": "font-normal",
    "tracking": "tracking-normal", "slant": "not-italic", "colour": "text-black",
}  # fmt: skip
EXACT = 0.02  # CSS pixels.
ROOT_SIZE = 16


class TypeClasses:
    """Stock classes where they are exact; otherwise a token, named for the first style that needs it."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._tokens: dict[str, str] = {}
        self._faces: set[Face] = set()
        self._sizes: dict[float, tuple[str, float]] = {
            size: (name, height) for name, (size, height) in steps.TEXT_SIZES.items()
        }
        heights: dict[float, Counter[float]] = {}
        for node in schema.root.walk():
            if node.runs and node.layout.line_height:
                heights.setdefault(schema.styles[main_run(node).style].size, Counter())[node.layout.line_height] += 1
        for name, style in schema.styles.items():
            if style.size not in self._sizes:
                height = max(
                    heights.get(style.size) or [1.5 * style.size], key=heights.get(style.size, Counter()).__getitem__
                )
                token = f"{name}-text" if name in schema.colours else name
                self._sizes[style.size] = token, height
                self._tokens[f"--text-{token}"] = f"{style.size / ROOT_SIZE:.4g}rem"
                self._tokens[f"--text-{token}--line-height"] = f"{height / style.size:.4g}"

    def of_node(self, node: Node) -> Classes:
        run, narrow = main_run(node), node.narrow or node.layout
        size = self._schema.styles[run.style].size
        wide = self._size(node.layout.font_size or size, node.layout.line_height, run.style)
        small = self._size(narrow.font_size or size, narrow.line_height, run.style)
        sizes = wide if small == wide else f"{small} {self._schema.breakpoint}:{wide}"
        return {"text-align": ALIGNMENTS[node.layout.text_align], "size": sizes} | self.of_run(run)

    def of_run(self, run: Run) -> Classes:
        style = self._schema.styles[run.style]
        self._faces.add(Face(self._schema.fonts[style.font], style.weight, style.italic))
        tracking = next((name for name, em in steps.TRACKINGS.items() if em == style.tracking), None)
        return {
            "font": f"font-{style.font}",
            "weight": f"font-{WEIGHTS[style.weight]}",
            "tracking": f"tracking-{tracking or self._token('tracking', run.style, f'{style.tracking:g}em')}",
            "colour": f"text-{run.colour}",
            "slant": "italic" if style.italic else "not-italic",
        }

    def theme(self) -> Theme:
        """Of the classes given out so far."""
        fonts = {
            f"--font-{name}": f'"{families()[family].name}", {families()[family].generic}'
            for name, family in self._schema.fonts.items()
        }
        colours = {
            f"--color-{name}": value
            for name, value in sorted(self._schema.colours.items())
            if name not in stock_colours() or Colour(*stock_colours()[name]).hex != value
        }
        return Theme(tuple((fonts | colours | self._tokens).items()), tuple(sorted(self._faces)))

    def _size(self, size: float, line_height: float | None, style: str) -> str:
        name, usual = self._sizes.get(size, (f"[{size:g}px]", 0))
        if line_height is None or abs(line_height - usual) < EXACT:
            return f"text-{name}"
        if line_height % steps.UNIT == 0:
            return f"text-{name}/{line_height / steps.UNIT:g}"
        stock = next((name for name, ratio in steps.LEADINGS.items() if abs(ratio * size - line_height) < EXACT), None)
        return f"text-{name}/{stock or self._token('leading', style, f'{line_height / size:.4g}')}"

    def _token(self, family: str, stem: str, value: str) -> str:
        prefix = f"--{family}-"
        for token, known in self._tokens.items():
            if token.startswith(prefix) and known == value:
                return token.removeprefix(prefix)
        while prefix + stem in self._tokens:
            stem += "-alt"
        self._tokens[prefix + stem] = value
        return stem


def main_run(node: Node) -> Run:
    """The look of most of the node's text."""
    lengths: Counter[tuple[str, str]] = Counter()
    for run in node.runs:
        lengths[run.style, run.colour] += len(run.text) * (1 if run.link else 4)
    return max(node.runs, key=lambda run: lengths[run.style, run.colour])
