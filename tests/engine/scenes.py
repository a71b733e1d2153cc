"""Scenes built from facts alone, so that the planner and the writer are tested without pixels."""

import math
from typing import get_args

import numpy as np
from bs4 import BeautifulSoup

from tracewind.core.colour import WHITE, Colour
from tracewind.core.corrections import NO_CORRECTIONS
from tracewind.core.design import Design
from tracewind.core.detections import Detection, Detections, RegionLabel
from tracewind.core.geometry import Box, Sides
from tracewind.core.page import Face
from tracewind.core.scene import Lettering, Picture, Scene, Span, Surface, Text
from tracewind.schema.plan import plan_page
from tracewind.writers.html import lines_of, print_parts
from tracewind.writers.write import write

INK = Colour(17, 24, 39)
LINE = Colour(220, 220, 220)


def text(left, top, words, size=16, weight=400, colour=INK, lines=1):
    """Half an em a letter, in lines that are one and a half em high."""
    lettering, width = Lettering(Face("inter", weight), size), len(words) * size / 2 / lines
    baselines = tuple(top + size * (1.1 + 1.5 * line) for line in range(lines))
    return Text(
        spans=(Span(words, lettering, colour),),
        lettering=lettering,
        colour=colour,
        left=left,
        right=left + width,
        baselines=baselines,
        drop=0.35 * size,
        align="start",
        widths=(width, width + 40 if lines > 1 else math.inf),
        pieces=((width, 40),) * lines,
    )


def surface(left, top, right, bottom, fill="#f3f4f6", *, outlined=False, radius=0):
    border = (Sides(1, 1, 1, 1), LINE) if outlined else (Sides(), None)
    return Surface(Box(left, top, right, bottom), Colour.from_hex(fill), None, *border, radius)


def rule(left, top, right):
    return Surface(Box(left, top, right, top + 1), LINE)


def picture(left, top, right, bottom, kind="icon", shade=0):
    return Picture(Box(left, top, right, bottom), np.full((bottom - top, right - left, 3), shade, np.uint8), kind)


def detections(*items):
    """Each item is a label and a box, of which the detectors are sure."""
    found = [Detection(label, 0.9, Box(*box)) for label, box in items]
    regions = tuple(each for each in found if each.label in get_args(RegionLabel))
    return Detections(regions, tuple(each for each in found if each not in regions))


def planned(*things, size=(1280, 800), corrections=NO_CORRECTIONS, digest="0", detected=(), ground=WHITE):
    texts, surfaces, pictures = (
        tuple(each for each in things if isinstance(each, kind)) for kind in (Text, Surface, Picture)
    )
    design = Design("test", np.zeros((size[1], size[0], 3), np.uint8), 1, digest)
    for each in pictures:
        design.pixels[each.box.window] = each.pixels
    return plan_page(
        Scene(design.box, ground, texts, surfaces, pictures, (), detections(*detected)), design, corrections
    )


def written(*things, **options):
    plan = planned(*things, **options)
    return write(plan.schema, plan.pictures)


def markup(*things, **options):
    return BeautifulSoup("\n".join(lines_of(print_parts(written(*things, **options), "assets"))), "html.parser")


def outline(node):
    """The tree in brief, such as `row(picture 'Home')`."""
    if node.runs:
        return repr(node.text) if node.role == "text" else f"{node.role} {node.text!r}"
    name = node.role if node.role != "group" else node.layout.flow
    return f"{name}({' '.join(map(outline, node.children))})" if node.children else name


def cards(top=200, names=("One", "Two", "Three")):
    for index, name in enumerate(names):
        left = 80 + index * 384
        yield surface(left, top, left + 352, top + 132, outlined=True, radius=8)
        yield text(left + 25, top + 25, name, size=20, weight=700)
        yield text(left + 25, top + 59, f"What {name} does, told at such length that it has to wrap", lines=2)
