"""Draw an icon as the share of each pixel that it covers."""

import io
from dataclasses import dataclass

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image

from tracewind.core.icons import Attributes, Icon

Cover = NDArray[np.float32]


@dataclass(frozen=True)
class Pose:
    """Where an icon's view box lies among pixels."""

    left: float
    top: float
    unit: float  # Pixels to one of the view box's units.

    def scaled(self, factor: float) -> "Pose":
        return Pose(self.left * factor, self.top * factor, self.unit * factor)


def draw(icon: Icon, pose: Pose, width: int, height: int) -> Cover:
    paint = tuple(each for each in icon.element.attributes if each[0] != "viewBox")
    shapes = "".join(f"<{tag}{_printed(attributes)}/>" for tag, attributes in icon.shapes)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="translate({pose.left} {pose.top}) scale({pose.unit})"{_printed(paint)}>{shapes}</g></svg>'  # type: ignore[arg-type]
    )
    with Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, skip_system_fonts=True)), formats=["PNG"]) as image:
        return np.asarray(image.getchannel("A"), np.float32) / np.float32(255)


def _printed(attributes: Attributes) -> str:
    return "".join(f' {name}="{value}"' for name, value in attributes)
