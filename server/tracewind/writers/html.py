"""Print an element tree as readable HTML."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import quote

from tracewind.core.page import AssetLink, Element, Page
from tracewind.core.record import COMPILED_CSS, THEME_CSS
from tracewind.core.tags import INDENT, VOID_TAGS

# Not `img`, which Tailwind's base styles make a block.
INLINE_TAGS = {
    "a", "abbr", "b", "br", "button", "code", "em", "i", "input", "kbd", "label", "mark", "s", "select",
    "small", "span", "strong", "sub", "sup", "textarea", "time", "u", "wbr",
}  # fmt: skip
FLAGS = {"checked", "disabled", "hidden", "multiple", "open", "readonly", "required", "selected"}
INLINE_DISPLAYS = {"inline", "inline-block", "inline-flex", "inline-grid"}
BLOCK_DISPLAYS = {"block", "flex", "grid", "table"}
ARRANGING_DISPLAYS = {"flex", "grid", "inline-flex", "inline-grid"}
# Line ends would break the printed line, and template engines would run what follows these braces.
UNSAFE_CHARACTERS = re.compile(r"[\r\n]|\{(?=[{%#])")
STYLESHEET_LINK = Element("link", attributes=(("rel", "stylesheet"), ("href", AssetLink(COMPILED_CSS))))


@dataclass(frozen=True)
class PrintedSection:
    element: Element
    lines: tuple[str, ...]


def print_lines(elements: Iterable[Element], assets_folder: str) -> list[str]:
    return [line for element in elements for line in lines_of(_parts(element, assets_folder, ""))]


def print_parts(page: Page, assets_folder: str) -> Iterator[str | PrintedSection]:
    """The document's lines, with those of each section kept together."""
    head = (
        Element("meta", attributes=(("charset", "utf-8"),)),
        Element("meta", attributes=(("name", "viewport"), ("content", "width=device-width, initial-scale=1"))),
        Element("title", children=(page.title,)),
        *stylesheet_elements(page.theme.project_stylesheet),
    )
    document = Element("html", (), (("lang", page.language),), (Element("head", children=head), page.body))
    yield "<!doctype html>"
    yield from _parts(document, assets_folder, "")


def stylesheet_elements(project_stylesheet: str | None) -> list[Element]:
    if not project_stylesheet:
        return [STYLESHEET_LINK]
    targets = (quote(project_stylesheet, safe="/@"), AssetLink(THEME_CSS))
    return [Element("link", attributes=(("rel", "stylesheet"), ("href", target))) for target in targets]


def lines_of(parts: Iterable[str | PrintedSection]) -> list[str]:
    return [line for part in parts for line in ((part,) if isinstance(part, str) else part.lines)]


def _parts(element: Element, folder: str, indent: str) -> Iterator[str | PrintedSection]:
    parts = _layout(element, folder, indent)
    if element.region:
        yield PrintedSection(element, tuple(lines_of(parts)))
    else:
        yield from parts


def _layout(element: Element, folder: str, indent: str) -> Iterator[str | PrintedSection]:
    if _is_one_line(element):
        yield indent + _inline(element, folder)
        return
    yield indent + _start_tag(element, folder)
    for run in _runs(element):
        if len(run) == 1:
            yield from _parts(run[0], folder, indent + INDENT)
        else:
            yield indent + INDENT + "".join(_inline(child, folder) for child in run)
    yield f"{indent}</{element.tag}>"


def _is_one_line(element: Element) -> bool:
    children = element.children
    if element.tag == "svg" or any(isinstance(child, str) for child in children):
        return True
    match children:
        case (Element() as only,) if only.tag in INLINE_TAGS and not only.region:
            return _is_one_line(only)
    return not children or (not arranges_children(element) and all(map(is_inline, children)))


def _runs(element: Element) -> list[list[Element]]:
    """The children, with inline neighbours together: white space between them would show as a gap."""
    flows = not arranges_children(element)
    runs: list[list[Element]] = []
    for child in element.children:
        if isinstance(child, Element):
            if flows and runs and is_inline(child) and is_inline(runs[-1][-1]):
                runs[-1].append(child)
            else:
                runs.append([child])
    return runs


def _displays(element: Element) -> set[str]:
    """The display utilities that apply at any width."""
    return {name.rpartition(":")[2] for name in element.classes} & (INLINE_DISPLAYS | BLOCK_DISPLAYS)


def arranges_children(element: Element) -> bool:
    always = not {"hidden", *ARRANGING_DISPLAYS}.isdisjoint(element.classes)
    return always and set() < _displays(element) <= ARRANGING_DISPLAYS


def is_inline(child: Element | str) -> bool:
    if isinstance(child, str):
        return True
    if any(element.region for element in child.walk()):
        return False
    if _displays(child) & INLINE_DISPLAYS:
        return True
    return child.tag in INLINE_TAGS and BLOCK_DISPLAYS.isdisjoint(child.classes)


def _inline(child: Element | str, folder: str) -> str:
    if isinstance(child, str):
        return _escaped(child)
    if child.tag in VOID_TAGS:
        return _start_tag(child, folder)
    content = "".join(_inline(each, folder) for each in child.children)
    return f"{_start_tag(child, folder)}{content}</{child.tag}>"


def _start_tag(element: Element, folder: str) -> str:
    classes = (("class", " ".join(element.classes)),) if element.classes else ()
    attributes = "".join(
        f" {name}" if name in FLAGS and not value else f' {name}="{_attribute(value, folder)}"'
        for name, value in (*element.attributes, *classes)
    )
    return f"<{element.tag}{attributes}>"


def _attribute(value: str | AssetLink, folder: str) -> str:
    if isinstance(value, AssetLink):
        return quote(value.path(folder), safe="/@")
    return _escaped(value).replace('"', "&quot;")


def _escaped(text: str) -> str:
    text = html.escape(text, quote=False).replace("\N{NO-BREAK SPACE}", "&nbsp;")
    return UNSAFE_CHARACTERS.sub(lambda match: f"&#{ord(match[0])};", text)
