"""Which of the desktop's leaves the phone shows, and where."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tracewind.core.geometry import Box
from tracewind.core.schema import Node
from tracewind.schema.pairing.pictures import match_pictures
from tracewind.schema.pairing.texts import match_texts
from tracewind.schema.pairing.view import View
from tracewind.schema.pairing.words import Passage, Typesetter, Word, set_on

MOSTLY = 0.75  # Of a phone text's letters. With fewer accounted for, it says something else.


@dataclass(frozen=True)
class Matches:
    """By the ids of the desktop's nodes."""

    passages: Mapping[str, Passage]
    pictures: Mapping[str, Node]
    words: Sequence[Word]  # All of the phone's.

    @cached_property
    def boxes(self) -> dict[str, Box]:
        return {name: each.box for table in (self.passages, self.pictures) for name, each in table.items()}

    @property
    def claimed(self) -> set[str]:
        """The ids of the phone's nodes."""
        worded = {word.node.id for passage in self.passages.values() for word in passage.words}
        return worded | {node.id for node in self.pictures.values()}

    def without(self, names: Container[str]) -> "Matches":
        """A phone text is shared as a whole or not at all, so the others that stood for a part of one go too."""
        passages = {name: each for name, each in self.passages.items() if name not in names}
        letters, found = Counter[str](), Counter[str]()
        for counts, words in ((letters, self.words), *((found, each.words) for each in passages.values())):
            for word in words:
                counts[word.node.id] += len(word.key)
        broken = {name for name in found if found[name] < MOSTLY * letters[name]}
        broken |= {each.words[0].node.id for each in passages.values() if self._runs_on(each)}
        kept = {name: each for name, each in passages.items() if all(word.node.id not in broken for word in each.words)}
        rest = Matches(kept, {name: each for name, each in self.pictures.items() if name not in names}, self.words)
        return rest.without(()) if broken else rest

    def _runs_on(self, passage: Passage) -> bool:
        """It wraps, and shares a line with other words, which no box can."""
        first, last = passage.words[0], passage.words[-1]
        others = (word for each in self.passages.values() if each is not passage for word in each.words)
        return len(passage.text.baselines) > 1 and any(
            word.text is end.text and word.baseline == end.baseline for word in others for end in (first, last)
        )


def match(desktop: View, phone: View, words: Sequence[Word], typeset: Typesetter) -> Matches:
    worded = {node.id: node for node in desktop.leaves if node.runs}
    found = match_texts(list(worded.values()), desktop.schema, words)
    passages = {name: set_on(own, worded[name], desktop.schema, typeset) for name, own in found.items()}
    spoken_for = {word.node.id for own in found.values() for word in own}
    texts = {name: each.box for name, each in passages.items()}
    return Matches(passages, match_pictures(desktop, phone, texts, spoken_for), words)
