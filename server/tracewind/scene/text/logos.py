"""Tell the lettering of logos from text. A font can only imitate it, so it stays a picture."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from tracewind.scene.text.lines import Line

SMALLEST = 16  # CSS pixels.
MOST_WORDS = 2
UNLIKE = 0.9  # Likeness to the page's fonts.
LEAST_LOGOS = 2  # In a strip, each in lettering of its own.
LEAST_LABELS = 3
MASTHEAD = 90  # CSS pixels from the top. The first word there is the site's own logo, if it is in a font of its own.
STRIP = 5  # Em: the distance between its rows.


def find_logos(lines: Sequence[Line], page_top: float, *, whole_page: bool) -> list[Line]:
    words: Counter[object] = Counter()
    for line in lines:
        words[line.lettering] = max(words[line.lettering], len(line.words))
    short = [line for line in lines if len(line.words) <= MOST_WORDS and line.lettering.size >= SMALLEST]
    short = [line for line in short if sum(map(str.isalpha, line.text)) > len(line.text) / 2]  # Not a price.
    short = [line for line in short if not _is_a_label(line, short)]
    odd = [line for line in short if line.likeness < UNLIKE and words[line.lettering] <= MOST_WORDS]
    families = Counter(line.lettering.face.family for line in lines)
    logos = [
        line
        for line in short
        if line.baseline - page_top < MASTHEAD and len(lines) > 1 and not line.words[0].on_picture
        and (line.likeness < UNLIKE - 0.05 or (whole_page and families[line.lettering.face.family] == 1))
        and line.ink.left <= min(each.ink.left for each in lines if each.ink.overlap_y(line.ink) > 0)
    ]  # fmt: skip
    for line in odd:
        near = [each for each in odd if abs(each.baseline - line.baseline) < STRIP * line.lettering.size]
        if len({each.lettering for each in near}) >= LEAST_LOGOS and not line.words[0].on_picture:
            logos += [
                each for each in short if any(each.ink.overlap_y(other.ink) > 0 for other in near) and each not in logos
            ]
    return logos


def _is_a_label(line: Line, others: Sequence[Line]) -> bool:
    """Of a field, or one of a row that is set alike in a known font, as a table's head is."""
    peers = [each for each in others if each.lettering == line.lettering and each.ink.overlap_y(line.ink) > 0]
    is_set = len(peers) >= LEAST_LABELS and median(each.likeness for each in peers) > UNLIKE
    return is_set or line.text.endswith(":") or line.words[-1].text.isdecimal()
