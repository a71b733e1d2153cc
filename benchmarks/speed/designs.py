"""Draw the designs that are timed. They come from a seed, so no two of their sections say the same."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tracewind.core.bundled import font_file
from tracewind.core.icons import named_icon
from tracewind.core.page import Face
from tracewind.scene.icons.drawing import Pose, draw

WORDS = """account active answer archive balance billing board budget build calendar change channel client comment
create customer daily deliver design draft every export faster feedback filter focus folder goal growth guide history
import inbox insight invite invoice launch library manage meeting member message monthly notes office order partner
people planning private product project quarter record release report review roadmap schedule search secure service
share simple status summary support system target team template ticket today travel update value weekly with your"""
ICONS = "bell calendar camera clock cloud folder globe heart house lock mail map-pin search settings star user"
INK, MUTED, BRAND, LINE, PALE, WHITE = "#111827", "#4b5563", "#4f46e5", "#e5e7eb", "#f3f4f6", "#ffffff"
CONTAINER = 1120  # CSS pixels, as all lengths here.
SCREEN = 1540  # The height of a usual page.
CHANGED_BAND = (1040, 1340)  # The rows of the section that a revision changes.


@dataclass(frozen=True)
class Shape:
    width: int
    height: int
    scale: int = 1

    def __str__(self) -> str:
        return f"{self.width * self.scale}\N{MULTIPLICATION SIGN}{self.height * self.scale}"


SHAPES = {
    "component": Shape(420, 440),
    "usual": Shape(1280, SCREEN),
    "tall": Shape(1280, 10 * SCREEN),
    "dense": Shape(1280, SCREEN),
    "huge": Shape(1440, 10_000, 2),
}


def draw_design(name: str, path: Path, seed: int = 0, revision: int = 0) -> Path:
    """Each revision gives one heading other words."""
    sheet = Sheet(SHAPES[name], seed)
    heading = words(random.Random(f"{seed} {revision}"), 3)
    if name == "component":
        sheet.card(30, 30, heading)
    elif name == "dense":
        sheet.ledger(heading)
    else:
        for top in range(0, SHAPES[name].height, SCREEN):
            sheet.screen(top, sheet.words(3) if top else heading)
    sheet.image.save(path)
    return path


def changed_row(name: str) -> int:
    """One that lies in the section which a revision changes."""
    return SHAPES[name].height // 2 if name == "component" else sum(CHANGED_BAND) // 2


def words(chance: random.Random, count: int) -> str:
    return " ".join(chance.choices(WORDS.split(), k=count)).capitalize()


@cache
def font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(Face("inter", weight)), size)


class Sheet:
    def __init__(self, shape: Shape, seed: int) -> None:
        self.width, self.scale, self.chance = shape.width, shape.scale, random.Random(seed)
        self.left = (shape.width - CONTAINER) // 2
        self.image = Image.new("RGB", (shape.width * shape.scale, shape.height * shape.scale), WHITE)
        self.pen = ImageDraw.Draw(self.image)

    def screen(self, top: int, heading: str) -> None:
        """A landing page: 53 texts, 4 photos and 7 icons."""
        self.menu(top)
        for row in range(2):
            self.text(self.left, top + 150 + 56 * row, self.words(2), 46, 700, INK)
        self.paragraph(self.left, top + 280, 3, 6, 18)
        self.button(self.left, top + 390)
        self.photo(self.left + 620, top + 120, 500, 340)
        self.box(0, top + 510, self.width, CHANGED_BAND[0] - 510, PALE)
        self.text(self.left, top + 545, self.words(3), 30, 700, INK)
        for column in range(3):
            self.card(self.left + 380 * column, top + 615, self.words(2))
        self.features(top + CHANGED_BAND[0], heading)
        self.box(0, top + CHANGED_BAND[1], self.width, SCREEN - CHANGED_BAND[1], INK)
        for column in range(4):
            for row in range(3):
                self.text(self.left + 280 * column, top + 1395 + 32 * row, self.words(1), 15, 400, LINE)

    def ledger(self, heading: str) -> None:
        """Tables with ten times a screen's texts in its height, and an icon in every row."""
        self.menu(0)
        rows = [*range(84, CHANGED_BAND[0] - 20, 22), *range(CHANGED_BAND[0] + 70, CHANGED_BAND[1] - 20, 22)]
        self.box(0, CHANGED_BAND[0], self.width, CHANGED_BAND[1] - CHANGED_BAND[0], PALE)
        self.text(self.left, CHANGED_BAND[0] + 18, heading, 30, 700, INK)
        for top in (*rows, *range(CHANGED_BAND[1] + 10, SCREEN - 20, 22)):
            self.icon(self.left, top + 2, 16)
            for column in range(9):
                amount = f"${self.chance.randrange(100, 99_999):,}"
                cell = amount if column % 3 == 2 else self.words(1)
                self.text(self.left + 36 + 122 * column, top + 2, cell, 13, 400 if column else 600, MUTED)
            self.box(self.left, top + 21, CONTAINER, 1, LINE)

    def menu(self, top: int) -> None:
        self.text(self.left, top + 22, self.words(1), 22, 700, BRAND)
        for column in range(4):
            self.text(self.left + 480 + 110 * column, top + 26, self.words(1), 15, 500, MUTED)
        self.button(self.left + CONTAINER - 140, top + 14)
        self.box(0, top + 71, self.width, 1, LINE)

    def features(self, top: int, heading: str) -> None:
        self.text(self.left, top + 40, heading, 30, 700, INK)
        for column in range(4):
            self.icon(self.left + 280 * column, top + 112, 28)
            self.text(self.left + 280 * column, top + 156, self.words(2), 18, 600, INK)
            self.paragraph(self.left + 280 * column, top + 190, 2, 3, 15)

    def card(self, left: int, top: int, title: str) -> None:
        self.box(left, top, 360, 380, WHITE, radius=12, outline=LINE)
        self.photo(left + 20, top + 20, 320, 170)
        self.text(left + 20, top + 208, title, 20, 600, INK)
        self.paragraph(left + 20, top + 246, 3, 4, 15)
        self.icon(left + 20, top + 338, 20)
        self.text(left + 50, top + 338, self.words(2), 15, 500, BRAND)

    def button(self, left: int, top: int) -> None:
        self.box(left, top, 140, 44, BRAND, radius=8)
        place = (left + 70) * self.scale, (top + 22) * self.scale
        self.pen.text(place, self.words(1), WHITE, font(15 * self.scale, 600), "mm")

    def paragraph(self, left: int, top: int, lines: int, length: int, size: int) -> None:
        for row in range(lines):
            line = self.words(length)
            self.text(left, top + round(1.6 * size) * row, line.lower() if row else line, size, 400, MUTED)

    def words(self, count: int) -> str:
        return words(self.chance, count)

    def text(self, left: int, top: int, text: str, size: int, weight: int, colour: str) -> None:
        self.pen.text((left * self.scale, top * self.scale), text, colour, font(size * self.scale, weight))

    def box(
        self, left: int, top: int, width: int, height: int, fill: str, radius: int = 0, outline: str | None = None
    ) -> None:
        left, top, width, height, radius = (each * self.scale for each in (left, top, width, height, radius))
        self.pen.rounded_rectangle((left, top, left + width - 1, top + height - 1), radius, fill, outline, self.scale)

    def icon(self, left: int, top: int, size: int) -> None:
        icon, side = named_icon("lucide", self.chance.choice(ICONS.split())), size * self.scale
        cover = draw(icon, Pose(0, 0, side / icon.width), side, side)
        self.image.paste(BRAND, (left * self.scale, top * self.scale), Image.fromarray((cover * 255).astype(np.uint8)))

    def photo(self, left: int, top: int, width: int, height: int) -> None:
        """Clouds of colour at three sizes, which cost as much to measure and to pack as a photograph."""
        noise, size = np.random.default_rng(self.chance.getrandbits(32)), (width * self.scale, height * self.scale)
        layers = [
            np.asarray(Image.fromarray(noise.integers(0, 256, (side, side, 3), np.uint8)).resize(size)) * share
            for side, share in ((4, 0.6), (24, 0.2), (160, 0.15))
        ]
        self.image.paste(Image.fromarray(sum(layers).astype(np.uint8)), (left * self.scale, top * self.scale))
