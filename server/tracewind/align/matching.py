"""Pair the tags of generated markup with those of its edited form. A tag that has two likely partners gets none."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from tracewind.align.markup import Tag
from tracewind.align.tokens import Span

ALIKE = 0.5  # The likeness at which an edited tag is still its former self.
CLEAR_LEAD = 0.08  # In likeness, over the next best partner.
MOST_COMPARISONS = 40_000  # Among one set of tags. Beyond it, only their order counts.

Pairs = dict[Tag, Tag]  # From the base to the source.


class Likeness:
    """From 0 to 1: the share of words, attributes and classes that two subtrees have in common."""

    def __init__(self) -> None:
        self._features: dict[Tag, frozenset[tuple[str, int]]] = {}

    def __call__(self, first: Tag, second: Tag) -> float:
        ours, theirs = self._of(first), self._of(second)
        return 2 * len(ours & theirs) / (len(ours) + len(theirs))

    def _of(self, tag: Tag) -> frozenset[tuple[str, int]]:
        if tag not in self._features:
            counts = Counter(feature for each in tag.walk() for feature in _own_features(each))
            self._features[tag] = frozenset((name, nth) for name, count in counts.items() for nth in range(count))
        return self._features[tag]


def pair(base: Tag, source: Tag, known: Pairs | None = None, settled: Set[Tag] = frozenset()) -> Pairs:
    """The two roots are partners, and so are those that are `known`. No other partner is sought for the `settled`."""
    if base.signature == source.signature and not settled:
        return dict(zip(base.walk(), source.walk(), strict=True))
    return _Matcher(base, source, known or {}, settled).pairs


def edits(source: Tag, pairs: Pairs) -> Iterator[Span]:
    """What the user wrote. Where they only removed or reordered something, it is the whole of the parent."""
    bases = {tag: base for base, tag in pairs.items()}

    def visit(tag: Tag) -> Iterator[Span]:
        base = bases.get(tag)
        if base is None:
            yield tag.span
            return
        if base.signature == tag.signature:
            return
        if (base.name, base.settings) != (tag.name, tag.settings):
            yield tag.opening
        known = Counter(text.words for text in base.texts)
        added = [text for text in tag.texts if _used_up(known, text.words)]
        yield from (_trimmed(text.span, text.source) for text in added)
        stayed = [part for part in _outline(tag) if part in bases or isinstance(part, str)]
        former = [part if isinstance(part, str) else pairs.get(part) for part in _outline(base)]
        if _without_text(stayed) != _without_text(former) or (not added and stayed != former):
            yield tag.span
        for child in tag.children:
            if child in bases and bases[child].parent is not base:
                yield child.span
            yield from visit(child)

    return visit(source)


class _Matcher:
    def __init__(self, base: Tag, source: Tag, known: Pairs, settled: Set[Tag]) -> None:
        self.pairs: Pairs = {base: source} | known
        self._taken = {*self.pairs.values()}
        self._settled = settled
        self._likeness = Likeness()
        self._pair_untouched(base, source)
        self._pair_children(base, source)
        # What is left was wrapped, unwrapped or moved, as well as edited.
        for ours, theirs in self._clearly_alike(*self._free(base.walk(), source.walk())):
            if ours not in self.pairs and theirs not in self._taken:
                self._join(ours, theirs)
                self._pair_children(ours, theirs)

    def _join(self, base: Tag, source: Tag) -> None:
        self.pairs[base] = source
        self._taken.add(source)

    def _free(self, bases: Iterable[Tag], sources: Iterable[Tag]) -> tuple[list[Tag], list[Tag]]:
        ours, theirs = ([tag for tag in tags if tag not in self._settled] for tags in (bases, sources))
        return [tag for tag in ours if tag not in self.pairs], [tag for tag in theirs if tag not in self._taken]

    def _pair_untouched(self, base: Tag, source: Tag) -> None:
        """Subtrees that stand once in each tree, wherever they moved."""
        counts = Counter(tag.signature for tag in base.walk())
        twins: dict[int, list[Tag]] = defaultdict(list)
        for tag in source.walk():
            twins[tag.signature].append(tag)
        for tag in base.walk():
            found = twins[tag.signature]
            if tag not in self.pairs and counts[tag.signature] == len(found) == 1 and found[0] not in self._taken:
                for ours, theirs in zip(tag.walk(), found[0].walk(), strict=True):
                    if self._settled.isdisjoint((ours, theirs)):
                        self._join(ours, theirs)

    def _pair_children(self, base: Tag, source: Tag) -> None:
        found = self._clearly_alike(*self._free(base.children, source.children))
        for ours, theirs in found:
            self._join(ours, theirs)
        for ours, theirs in self._in_the_same_gaps(base, source):
            self._join(ours, theirs)
            found.append((ours, theirs))
        for ours, theirs in found:
            self._pair_children(ours, theirs)

    def _clearly_alike(self, bases: Sequence[Tag], sources: Sequence[Tag]) -> list[tuple[Tag, Tag]]:
        if len(bases) * len(sources) > MOST_COMPARISONS:
            return []
        scores: dict[Tag, list[tuple[float, Tag]]] = defaultdict(list)
        for ours in bases:
            for theirs in sources:
                if ours.name == theirs.name and (score := self._likeness(ours, theirs)) >= ALIKE:
                    scores[ours].append((score, theirs))
                    scores[theirs].append((score, ours))
        best = {tag: clear_winner(options) for tag, options in scores.items()}
        return [(ours, partner) for ours in bases if (partner := best.get(ours)) and best[partner] is ours]

    def _in_the_same_gaps(self, base: Tag, source: Tag) -> list[tuple[Tag, Tag]]:
        """After the same paired sibling, as many tags as before are the same ones."""
        ours = _gaps(base.children, {tag: self.pairs[tag] for tag in base.children if tag in self.pairs})
        theirs = _gaps(source.children, {tag: tag for tag in source.children if tag in self._taken})
        return [
            (first, second)
            for after, gap in ours.items()
            if len(gap) == len(theirs[after])
            for first, second in zip(gap, theirs[after], strict=True)
            if self._settled.isdisjoint((first, second))
            and (
                first.name == second.name or first.words == second.words != "" or self._likeness(first, second) >= ALIKE
            )
        ]


def clear_winner(options: Iterable[tuple[float, Tag]]) -> Tag | None:
    ranked = sorted(options, key=lambda option: -option[0])
    if not ranked or (len(ranked) > 1 and ranked[0][0] - ranked[1][0] < CLEAR_LEAD):
        return None
    return ranked[0][1]


def _gaps(siblings: Sequence[Tag], anchors: dict[Tag, Tag]) -> dict[Tag | None, list[Tag]]:
    gaps: dict[Tag | None, list[Tag]] = defaultdict(list)
    after = None
    for tag in siblings:
        if tag in anchors:
            after = anchors[tag]
        else:
            gaps[after].append(tag)
    return gaps


def _own_features(tag: Tag) -> Iterator[str]:
    yield f"<{tag.name}"
    yield from (f"{name}={value}" for name, value in tag.settings)
    for text in tag.texts:
        yield from text.words.split()


def _outline(tag: Tag) -> list[Tag | str]:
    return [
        part if isinstance(part, Tag) else part.words for part in tag.content if isinstance(part, Tag) or part.words
    ]


def _without_text(parts: Sequence[Tag | str | None]) -> list[Tag | None]:
    return [part for part in parts if not isinstance(part, str)]


def _used_up(known: Counter[str], words: str) -> bool:
    known[words] -= 1
    return known[words] < 0


def _trimmed(span: Span, source: str) -> Span:
    return Span(span.end - len(source.lstrip()), span.start + len(source.rstrip())) if source.strip() else span
