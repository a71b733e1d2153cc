"""The checks on a reply that need no browser. Each fault is worded for the model and for the user alike."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from tinycss2 import serialize_identifier

from tracewind.align.markup import Tag
from tracewind.claude.drawings import ICON_ATTRIBUTE
from tracewind.core.page import Element

LAZY = re.compile(
    r"\.\.\.|…|\b(rest of|repeat|remaining|more \w+ here|other (items|cards|rows)|omitted|same as|as above|"
    r"and so on|etc|todo|unchanged|for brevity|go(es)? here|add more|similar)\b",
    re.IGNORECASE,
)
MARKER_CLASS = re.compile(r"(group|peer)(/.+)?")  # They have no rule of their own.
SHOWN_ATTRIBUTES = ("placeholder", "value")
WORD = re.compile(r"[^\W_]+")
MISREAD = 0.6  # The likeness of a word that OCR misread to the word that the model read.
LOST_SHARE = 0.15  # Of a text's letters.
STRAY_LETTERS = 2  # OCR takes an icon for a letter or two, which the model is right to drop.
MOST_QUOTED = 5


def flaws_in(tags: Sequence[Tag], known_comments: str = "") -> Iterator[str]:
    """Those that sanitising would hide."""
    every = [each for tag in tags for each in tag.walk()]
    if broken := next((tag for tag in every if not tag.is_closed or tag.has_stray_end), None):
        yield f"a <{broken.name}> is not closed properly, or holds an end tag that closes nothing"
    comments = [text.source for tag in every for text in tag.texts if text.is_comment]
    if lazy := [comment for comment in comments if LAZY.search(comment) and comment not in known_comments]:
        yield f"a comment stands in for markup: {_quoted(lazy)}"
    if unknown := [tag.get(ICON_ATTRIBUTE) for tag in every if tag.attribute(ICON_ATTRIBUTE) and not tag.children]:
        yield f"there is no icon named {_quoted(unknown)}"


def bad_classes(elements: Sequence[Element], css: str, known: Collection[str]) -> Iterator[str]:
    """`css` was compiled for the elements. `known` are the classes of the markup that they replace."""
    names = dict.fromkeys(name for root in elements for each in root.walk() for name in each.classes)
    new = [name for name in names if name not in known and not MARKER_CLASS.fullmatch(name)]
    if dead := [name for name in new if not re.search(rf"\.{re.escape(serialize_identifier(name))}(?![\w\\-])", css)]:
        yield f"Tailwind does not compile {_quoted(dead)}"


def covering(element: Element, known: Collection[str]) -> Iterator[str]:
    names = (name for each in element.walk() for name in each.classes if name not in known)
    if any(name.rpartition(":")[2] == "fixed" for name in names):
        yield "something is `fixed`, so it would lie over other sections"


def lost_text(element: Element, texts: Sequence[str]) -> Iterator[str]:
    """Each text must stand in the element as often as it is listed, perhaps in pieces or respelt."""
    shown = " ".join(_shown(element))
    left = "".join(_words(shown))
    respelt = set(_words(shown)) - {word for text in texts for word in _words(text)}
    changed, lost = [], []
    for text in sorted(texts, key=len, reverse=True):
        if (whole := "".join(_words(text))) in left:
            left = left.replace(whole, " ", 1) if whole else left
        else:
            changed.append(text)
    for text in changed:
        missing = 0
        for word in _words(text):
            missing += 0 if word in left or get_close_matches(word, respelt, 1, MISREAD) else len(word)
            left = left.replace(word, " ", 1)
        if missing > max(STRAY_LETTERS, LOST_SHARE * len("".join(_words(text)))):
            lost.append(text)
    if lost:
        yield f"text is missing: {_quoted(lost)}"


def _shown(element: Element) -> Iterator[str]:
    yield from (value for name, value in element.attributes if name in SHOWN_ATTRIBUTES and isinstance(value, str))
    for child in element.children:
        yield from (child,) if isinstance(child, str) else _shown(child)


def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def _quoted(texts: Sequence[str]) -> str:
    """They reach a terminal, so they lose their control characters."""
    plain = ("".join(filter(str.isprintable, " ".join(text.split())))[:60] for text in texts[:MOST_QUOTED])
    more = f" and {len(texts) - MOST_QUOTED} more" * (len(texts) > MOST_QUOTED)
    return ", ".join(f'"{text}"' for text in plain) + more
