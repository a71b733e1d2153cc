"""Show a file of the workspace just as the design shows it."""

from dataclasses import replace
from fractions import Fraction

from tracewind.core.geometry import Box
from tracewind.core.page import Element
from tracewind.core.schema import Node, Original
from tracewind.writers.box_classes import Classes, length

PLACES: dict[tuple[float, float], str] = {
    (0, 0): "top-left", (50, 0): "top", (100, 0): "top-right", (0, 50): "left", (100, 50): "right",
    (0, 100): "bottom-left", (50, 100): "bottom", (100, 100): "bottom-right",
}  # fmt: skip
RATIOS = {Fraction(1): "square", Fraction(16, 9): "video"}
SIMPLEST_RATIO = 16  # The largest denominator of a ratio that someone would have chosen.
IMAGE_ATTRIBUTES = ("src", "alt", "width", "height")


def framing_classes(original: Original) -> tuple[str, ...]:
    fit, (x, y) = original.fit, original.position
    place = "" if (x, y) == (50, 50) else PLACES.get((x, y), f"[{x:g}%_{y:g}%]")
    zoomed = [f"origin-{place}"] * bool(place) + [f"scale-{original.zoom}"] if original.zoom != 100 else []
    return (*zoomed, *[f"object-{fit}"] * bool(fit), *[f"object-{place}"] * bool(fit and place))


def backdrop_classes(original: Original | None) -> tuple[str, ...]:
    return framing_classes(original) if original and original.fit else ("object-cover",)


def picture_classes(classes: Classes, original: Original, node: Node, breakpoint: str | None) -> Classes:
    """With those of its box. Left alone, an image would take its file's proportions."""
    if node.paint.backdrop:
        return classes | {"overflow": "overflow-hidden"} if original.zoom > 100 else classes
    if node.narrow and node.narrow.aspect:
        classes = classes | {f"{breakpoint}:ratio": f"{breakpoint}:{_ratio(node.box)}"}
    elif original.fit and not (node.layout.height and (node.narrow or node.layout).height):
        classes = classes | {"ratio": _ratio(node.box)}
    if not original.overflows:
        return classes | {"fit": " ".join(framing_classes(original)) or classes.get("fit", "")}
    if node.layout.width in (None, "fit") and not (node.layout.share or node.layout.grows):  # As the image had it.
        classes = {"max-width": "max-w-full"} | classes | {"width": length("w", node.box.width)}
    return classes | {"overflow": "overflow-hidden", "fit": ""}


def clipped(image: Element, original: Original, box: Box) -> Element:
    """An enlarged image needs an element around it, which keeps its place and hides the rest."""
    own = tuple(each for each in image.attributes if each[0] in IMAGE_ATTRIBUTES)
    others = tuple(each for each in image.attributes if each not in own)
    inner = Element("img", (_ratio(box), "size-full", *framing_classes(original)), own)
    return replace(image, tag="div", attributes=others, children=(inner,))


def _ratio(box: Box) -> str:
    exact = Fraction(max(round(box.width), 1), max(round(box.height), 1))
    simple = exact.limit_denominator(SIMPLEST_RATIO)
    ratio = simple if simple and abs(box.width / simple - box.height) <= 0.5 else exact
    return f"aspect-{RATIOS.get(ratio, f'{ratio.numerator}/{ratio.denominator}')}"
