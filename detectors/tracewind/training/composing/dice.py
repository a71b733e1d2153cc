"""Random choices and random words."""

import json
import random
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

Option = TypeVar("Option")
Maker = Callable[[], str]


class Dice:
    def __init__(self, chance: random.Random, prose: Sequence[str]) -> None:
        self.chance = chance
        self._prose = prose if prose and self.odds(0.65) else _wording()["prose"]
        self._chinese = self.odds(0.03)

    def odds(self, share: float) -> bool:
        return self.chance.random() < share

    def pick(self, *options: Option) -> Option:
        return self.chance.choice(options)

    def manner(self, *makers: Maker) -> Maker:
        """One way of making a part, for all of its repeats."""
        return self.pick(*makers)

    def between(self, least: int, most: int) -> int:
        return self.chance.randint(least, most)

    def maybe(self, share: float, markup: str) -> str:
        return markup if self.odds(share) else ""

    def several(self, least: int, most: int, make: Maker, between: str = "") -> str:
        return between.join(make() for _ in range(self.between(least, most)))

    def term(self, kind: str) -> str:
        return self.words(1, 2) if self._chinese else self.pick(*_wording()[kind])

    def words(self, least: int, most: int) -> str:
        count = self.between(least, most)
        if self._chinese:
            return "".join(chr(self.between(0x4E00, 0x6FFF)) for _ in range(2 * count))
        start = self.chance.randrange(len(self._prose))
        words = (self._prose[(start + offset) % len(self._prose)][:14] for offset in range(count))
        return " ".join(words).replace("<", "").replace("&", "").replace('"', "")

    def title(self, least: int = 2, most: int = 5) -> str:
        words = self.words(least, most).strip(".,:;()") or "Welcome"
        return words.title() if self.odds(0.35) else words[0].upper() + words[1:]

    def sentence(self, least: int, most: int) -> str:
        return self.words(least, most).strip(".,").capitalize() + "."

    def person(self) -> str:
        return f"{self.term('given')} {self.term('family')}"

    def date(self) -> str:
        return f"{self.term('month')} {self.between(1, 28)}, {self.between(2005, 2027)}"

    def figure(self) -> str:
        number = self.between(1, 10 ** self.between(1, 5))
        return self.pick(f"{number:,}", f"${number:,}", f"{number % 100}%", f"${number % 500}.99", f"{number % 99}k+")


@cache
def _wording() -> dict[str, list[str]]:
    lists = json.loads(Path(__file__).with_name("wording.json").read_text("utf-8"))
    return {kind: terms.split("|") for kind, terms in lists.items()}
