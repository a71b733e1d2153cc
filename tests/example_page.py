"""The parts of the converted example, found without relying on the engine's exact markup."""

import re

from tracewind.core.record import parse_record

HEADLINE = "Walk further"
CARDS = ("Offline maps", "Hut booking", "Summit weather")
FOOTER = "Made for walkers"


def section_with(text, words):
    """The markup of the section that holds these words, in a page that is laid out as we print it."""
    sections = re.finditer(r"^([ \t]*)(<(\w+) data-region=.*?^\1</\3>)", text, re.DOTALL | re.MULTILINE)
    return next(match[2] for match in sections if words in match[2])


def name_of(section):
    return re.search(r'data-region="(.*?)"', section)[1]


def card_with(text, words):
    at = text.index(words)
    return text[text.rindex("<li", 0, at) : text.index("</li>", at) + len("</li>")]


def around(text, part):
    before, after = text.split(part)
    return before, after


def only_changed(before, after, part):
    """What stands in the part's place, given that every other character is the same."""
    head, tail = around(before, part)
    assert after.startswith(head)
    assert after.endswith(tail)
    return after[len(head) : len(after) - len(tail)]


def record_of(site, name="home"):
    return parse_record((site / f"{name}.tracewind.json").read_bytes(), name)


def with_tabs_and_crlf(text):
    return re.sub(r"(?m)^(  )+", lambda match: "\t" * (len(match[0]) // 2), text).replace("\n", "\r\n")


def minified(text):
    text = re.sub(r"\s*\n\s*", "", text).replace("</li>", "").replace('alt=""', "alt")
    return re.sub(r'="([\w#./-]+)"', r"=\1", text)


def as_prettier_would(text):
    """Attributes on lines of their own, sorted classes, closed void tags and wrapped text."""
    text = re.sub(r'class="(.*?)"', lambda match: f'class="{" ".join(sorted(match[1].split()))}"', text)
    text = re.sub(r"(<(?:img|input|link|meta)[^>]*)>", r"\1 />", text)
    text = re.sub(r'" (?=[\w-]+=")', '"\n      ', text).replace("</a>", "</a\n>")
    return re.sub(
        r"(<(p|h\d)[^>]*>)([^<]*)", lambda match: f"{match[1]}\n  {match[3].replace(', ', ',' + chr(10))}\n", text
    )
