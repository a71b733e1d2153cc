"""CSS colours in sRGB."""

from collections.abc import Sequence

import tinycss2
from tinycss2.color4 import Color, parse_color

from tracewind.core.colour import Colour
from tracewind.project.sheets import significant

Matrix = tuple[tuple[float, float, float], ...]
# To linear sRGB, as CSS Color 4 gives them.
FROM_D65: Matrix = ((3.2409699, -1.5373832, -0.4986108), (-0.9692436, 1.8759675, 0.0415551), (0.0556301, -0.203977, 1.0569715))  # fmt: skip # noqa: E501
FROM_D50: Matrix = ((3.1341359, -1.6173863, -0.4906619), (-0.9787955, 1.9162546, 0.0334427), (0.0719554, -0.2289768, 1.4053861))  # fmt: skip # noqa: E501
FROM_P3: Matrix = ((1.2249402, -0.2249402, 0), (-0.042057, 1.042057, 0), (-0.0196376, -0.078636, 1.0982736))


def colour_of(css: str) -> Colour | None:
    """None unless it is one opaque colour. What sRGB lacks is clipped, as browsers do."""
    tokens = significant(tinycss2.parse_component_value_list(css))
    if len(tokens) != 1:
        return None
    if tokens[0].type == "function" and tokens[0].lower_name == "light-dark":
        return colour_of(tinycss2.serialize(significant(tokens[0].arguments)[:1]))
    try:
        colour = parse_color(tokens[0])
        is_opaque = isinstance(colour, Color) and colour.alpha == 1
        return Colour.of(255 * channel for channel in _srgb(colour)) if is_opaque else None
    except (NotImplementedError, ArithmeticError, ValueError, LookupError):  # A rare space, or absurd arguments.
        return None


def _srgb(colour: Color) -> Sequence[float]:
    if colour.space in ("oklab", "oklch"):
        return _converted(FROM_D65, colour.to("xyz-d65").coordinates)
    if colour.space in ("lab", "lch"):
        return _converted(FROM_D50, colour.to("xyz-d50").coordinates)
    if colour.space == "display-p3":
        channels = colour.to(colour.space).coordinates
        return _converted(FROM_P3, [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels])
    return list(colour.to("srgb").coordinates)


def _converted(matrix: Matrix, coordinates: Sequence[float]) -> list[float]:
    linear = (sum(factor * each for factor, each in zip(row, coordinates, strict=True)) for row in matrix)
    return [12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in linear]
