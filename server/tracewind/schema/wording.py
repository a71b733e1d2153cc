"""What the page's words say of themselves: their language, their links, and how text in capitals was typed."""

import re

from tracewind.core.scene import Text
from tracewind.core.schema import Run

WIDE_SCRIPT = 0.3  # Of the characters.
COMMON_WORDS = {
    "en": "the and of to is for with you your our this that are",
    "de": "der die und das ist mit für nicht sie von ein eine zu",
    "es": "el los las y con para por una del que más su",
    "fr": "le les des et pour une vous avec du est sur votre nous",
    "it": "il di che per della con gli sono più una delle",
    "nl": "het een van en voor met niet zijn je op ons",
    "pt": "os não com para uma você do da são mais seu",
}
LEAST_EVIDENCE = 3  # Different words.
ACRONYMS = re.compile(r"[^AEIOUY]+|.*\d.*|AI|API|CEO|CIA|CTO|EU|FAQ|ID|SEO|UI|UK|URL|USA?D?|UX")
WORD = re.compile(r"[^\W_]+(?:['\u2019]\w+)?")
SHORTEST_WORD = 4  # Letters. A shorter one in capitals may be an acronym.
BAR = re.compile(r"((?:^| )[|·•] )")
LEAST_ENTRIES = 3
LONGEST_ENTRY = 4  # Words.
LONGEST_TITLE = 3  # Words.


def language_of(text: str) -> str:
    kana = sum("\u3040" <= character <= "\u30ff" for character in text)
    han = sum("\u4e00" <= character <= "\u9fff" for character in text)
    if kana + han > WIDE_SCRIPT * len(text):
        return "ja" if kana > han / 5 else "zh"
    words = set(WORD.findall(text.lower()))
    evidence = {language: len(words & set(common.split())) for language, common in COMMON_WORDS.items()}
    best = max(evidence, key=lambda language: evidence[language])
    return best if evidence[best] >= LEAST_EVIDENCE else "en"


def is_link_row(words: str) -> bool:
    """Short entries between bars, as in a footer."""
    entries = BAR.split(words)[::2]
    return len(entries) >= LEAST_ENTRIES and all(
        0 < len(entry.split()) <= LONGEST_ENTRY and entry[0].isalpha() for entry in entries
    )


def as_link_row(runs: tuple[Run, ...]) -> tuple[Run, ...]:
    """Makes each such entry a link of its own."""
    if not is_link_row("".join(run.text for run in runs)):
        return runs
    parts = ((run, part) for run in runs for part in BAR.split(run.text) if part)
    return tuple(
        run.model_copy(
            update={
                "text": part,
                "link": not BAR.fullmatch(part),
                "underline": run.underline and not BAR.fullmatch(part),
            }
        )
        for run, part in parts
    )


def is_capitalised(text: Text) -> bool:
    """Whether its capitals are a style, rather than its spelling."""
    words = WORD.findall(text.words)
    return text.words.isupper() and any(len(word) >= SHORTEST_WORD and not ACRONYMS.fullmatch(word) for word in words)


def as_typed(text: Text) -> list[str]:
    """Each span of a text in capitals, in the case that it would be typed in."""
    is_title = len(text.words.split()) <= LONGEST_TITLE

    def typed(word: re.Match[str]) -> str:
        if ACRONYMS.fullmatch(word[0]) or word[0] == "I" or len(word[0].lower()) != len(word[0]):
            return word[0]
        starts = text.words[: word.start()].rstrip()[-1:] in ("", ".", "!", "?")
        return word[0].capitalize() if starts or is_title else word[0].lower()

    whole, spans = WORD.sub(typed, text.words), []
    for span in text.spans:
        spans.append(whole[: len(span.text)])
        whole = whole[len(span.text) :]
    return spans
