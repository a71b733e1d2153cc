"""Layout inference on random scenes, tidy and untidy."""

import random
import re
from collections import Counter
from itertools import count

import pytest
from bs4 import BeautifulSoup

from engine.scenes import picture, planned, rule, surface, text
from tracewind.core.schema import Schema
from tracewind.writers.html import lines_of, print_parts
from tracewind.writers.write import write

SEEDS = range(60)
FILLS = ("#ffffff", "#f3f4f6", "#e0e7ff", "#fde68a", "#94a3b8")
LABELS = ("header", "footer", "sidebar", "heading", "link", "button", "field")


class Scenery:
    """Cuts a window up as a designer would, and then strews things over it as a misreading would."""

    def __init__(self, seed):
        self.dice, self.numbers = random.Random(seed), count()
        self.size = self.dice.choice([390, 768, 1280, 1440]), self.dice.choice([120, 500, 900])
        self.things = list(self.within(0, 0, *self.size, depth=4))
        for _ in range(self.dice.choice([0, 0, 2, 12])):
            self.things += self.within(*self.anywhere(), depth=self.dice.randrange(2))
        self.detected = [(self.dice.choice(LABELS), self.anywhere()) for _ in range(self.dice.randrange(4))]

    def anywhere(self):
        left, top = (self.dice.randrange(side - 20) for side in self.size)
        return (
            left,
            top,
            min(left + self.dice.randint(20, 400), self.size[0]),
            min(top + self.dice.randint(20, 200), self.size[1]),
        )

    def within(self, left, top, right, bottom, depth):
        dice = self.dice
        if min(right - left, bottom - top) < 18:
            return
        if dice.random() < 0.3:
            yield surface(
                left, top, right, bottom, dice.choice(FILLS), outlined=dice.random() < 0.5, radius=dice.choice([0, 8])
            )
            inset = dice.choice([0, 4, 12, 24])
            left, top, right, bottom = left + inset, top + inset, right - inset, bottom - inset
        if not depth or dice.random() < 0.1:
            yield from self.leaf(left, top, right, bottom)
            return
        parts, gap, is_row = dice.randint(1, 4), dice.choice([0, 8, 16, 32]), dice.random() < 0.45
        step = ((right - left if is_row else bottom - top) + gap) // parts
        twins = dice.random() < 0.4 and dice.getrandbits(32)
        for start in (index * step for index in range(parts)):
            self.dice = random.Random(twins) if twins else dice
            if is_row:
                yield from self.within(left + start, top, left + start + step - gap, bottom, depth - 1)
            else:
                yield from self.within(left, top + start, right, top + start + step - gap, depth - 1)
        self.dice = dice

    def leaf(self, left, top, right, bottom):
        width, height, kind = right - left, bottom - top, self.dice.random()
        if min(width, height) < 18:
            return
        if kind < 0.15:
            yield picture(left, top, right, bottom, "photo", self.dice.randrange(200))
        elif kind < 0.3:
            yield picture(left, top, left + 16, top + 16)
        elif kind < 0.35:
            yield rule(left, top, right)
        else:
            size = self.dice.choice([each for each in (12, 14, 16, 16, 24, 40) if each * 1.5 <= height])
            lines = self.dice.randint(1, min(int(height / size / 1.5), 3))
            words = [f"w{next(self.numbers):03}x" for _ in range(self.dice.randint(1, 4) * lines)]
            words = words[: int(width * 2 / size / 6) * lines]
            if words:
                yield text(left, top, " ".join(words), size, self.dice.choice([400, 400, 700]), lines=lines)

    def written(self):
        plan = planned(*self.things, size=self.size, detected=self.detected)
        return plan.schema, "\n".join(lines_of(print_parts(write(plan.schema, plan.pictures), "assets")))


def words_in(string):
    return Counter(re.findall(r"w\d+x", string))


@pytest.mark.parametrize("seed", SEEDS)
def test_any_scene_gives_a_page_with_each_word_once_and_the_same_bytes_twice(seed):
    scenery = Scenery(seed)
    schema, markup = scenery.written()
    body = BeautifulSoup(markup, "html.parser").body
    shown = " ".join([body.get_text(" "), *(field["placeholder"] for field in body.select("[placeholder]"))])
    shown += " ".join(field["value"] for field in body.select("input[value]"))
    assert words_in(shown) == words_in(" ".join(getattr(each, "words", "") for each in scenery.things))
    assert Schema.model_validate_json(schema.model_dump_json()) == schema
    assert len({node.id for node in schema.root.walk()}) == len(list(schema.root.walk()))
    assert Scenery(seed).written()[1] == markup
