"""The files and the classes that a source names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from tracewind.align.markup import Tag
from tracewind.align.tokens import Span
from tracewind.core.record import ASSETS_SUFFIX, COMPILED_CSS, THEME_CSS

CSS_URL = re.compile(r"""url\(\s*(?:["']|&quot;)?(.*?)(?:["']|&quot;)?\s*\)""")
CANDIDATE = re.compile(r"(?:^|,)\s*([^\s,]+)")  # In a srcset.
NOT_A_PATH = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|[/\\]{2}")
# A class may stand in a script's string, or beside a template's braces.
CODE_WORD = re.compile(r"[^\s\"'`{}%<>]+")
LONGEST_CLASS = 200


@dataclass(frozen=True)
class Reference:
    tag: Tag
    url: str
    span: Span
    is_picture: bool

    @property
    def path(self) -> str | None:
        return local_path(self.url)


def local_path(url: str) -> str | None:
    """None for an address that names no file beside the page."""
    path = unquote(re.split(r"[?#]", url.strip())[0])
    return path if path and "\0" not in path and not NOT_A_PATH.match(path) else None


def references(tag: Tag, text: str) -> Iterator[Reference]:
    """Those in the tag's own attributes."""
    for name, value, _, span in tag.attributes:
        if name in ("src", "poster") or (name == "href" and tag.name in ("link", "image")):
            yield Reference(tag, value, span, name == "poster" or tag.name in ("img", "image", "input"))
        elif name in ("style", "class", "srcset"):
            pattern = CANDIDATE if name == "srcset" else CSS_URL
            for match in pattern.finditer(span.of(text)):
                yield Reference(tag, match[1], Span(*(span.start + end for end in match.span(1))), True)


def stylesheet_links(root: Tag) -> list[tuple[Tag, str]]:
    """Each link to a stylesheet of ours, with the path of its folder."""
    paths = ((tag, local_path(tag.get("href")) or "") for tag in root.walk() if tag.name == "link")
    endings = (f"{ASSETS_SUFFIX}/{COMPILED_CSS}", f"{ASSETS_SUFFIX}/{THEME_CSS}")
    return [(tag, path.rpartition("/")[0]) for tag, path in paths if path.endswith(endings)]


def class_names(root: Tag) -> set[str]:
    """With every word of its scripts and handlers: as in Tailwind's own scan, those that are no class do no harm."""
    names: set[str] = set()
    for tag in root.walk():
        names.update(tag.get("class").split())
        code = [
            each.value for each in tag.attributes if "class" in each.name or each.name.startswith(("on", "@", "x-"))
        ]
        code += [text.source for text in tag.texts] if tag.name == "script" else []
        names.update(CODE_WORD.findall(" ".join(code)))
    return {name for name in names if len(name) <= LONGEST_CLASS}
