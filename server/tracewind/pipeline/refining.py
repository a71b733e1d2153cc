"""Render a freshly written page, and correct its schema where the browser lays it out otherwise than planned."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page as Tab

from tracewind.browser.rendering import launched, measure
from tracewind.browser.site import Site
from tracewind.check.likeness import likeness
from tracewind.check.placing import NODE_ATTRIBUTE, measure_spots
from tracewind.check.refining.faults import Faults
from tracewind.check.refining.search import Trial, refined
from tracewind.check.render import in_css_pixels, opened_like, phone_width, rendered
from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.page import Asset, Element, Page
from tracewind.core.progress import Progress
from tracewind.core.schema import Schema
from tracewind.writers.elements import ElementWriter
from tracewind.writers.html import lines_of, print_parts
from tracewind.writers.stylesheet import css_block, style_files
from tracewind.writers.tailwind import compile_css

PAGE, ASSETS = "page.html", "assets"
UNNAMED_WIDTH = re.compile(r"max-w-[\d.]+$")
NUMBER_ATTRIBUTE = "data-tracewind-number"
RESTYLE = """([attribute, classes, css]) => {
    for (const [number, names] of classes) {
        document.querySelector(`[${attribute}="${number}"]`).setAttribute("class", names.join(" "));
    }
    if (css) (window.added ??= document.head.appendChild(document.createElement("style"))).textContent = css;
    return document.documentElement.scrollHeight;
}"""

Classes = list[tuple[str, ...]]  # Of each element, in document order.


class Refinement(NamedTuple):
    schema: Schema
    page: Page
    summary: str


def refine(
    design: Design, schema: Schema, page: Page, progress: Progress, originals: tuple[Asset, ...] = ()
) -> Refinement:
    """Without a working browser, the page comes back as it was, and the summary says what is needed."""
    if schema.pinned:
        return Refinement(schema, page, "not refined, since a pinned layout has no gaps to correct")
    progress.on_news("Refining")
    try:
        better, changes, before, after = _searched(
            design, schema, replace(page, assets=page.assets + originals), progress
        )
    except TracewindError as error:
        return Refinement(schema, page, f"not refined. {error}")
    if not changes or after <= before:
        return Refinement(schema, page, "refining found nothing to improve")
    summary = f"refined {changes} length{'s' * (changes > 1)}, likeness {before:.3f} to {after:.3f}"
    return Refinement(better, replace(page, body=_body(better)), summary)


def _searched(design: Design, schema: Schema, page: Page, progress: Progress) -> tuple[Schema, int, float, float]:
    """The search goes by boxes, so pixels are its second opinion: it comes with the likeness before and after."""
    files = {asset.file: asset.data for asset in page.assets} | style_files(page, PAGE)
    text = "\n".join(lines_of(print_parts(replace(page, body=_marked(page.body, count())), ASSETS)))
    # Tailwind cannot run on the browser's thread.
    with TemporaryDirectory() as empty, ThreadPoolExecutor(1) as compiler, launched() as browser:
        root = Path(empty).resolve()
        site = Site(root, {root / PAGE: text.encode()} | {root / ASSETS / name: data for name, data in files.items()})
        with opened_like(design, browser, root / PAGE, site) as tab:
            bench = _Bench(tab, page, compiler)

            def score(shown: Schema) -> float:
                bench.tried([shown])
                return likeness(in_css_pixels(design), rendered(tab, NODE_ATTRIBUTE).pixels).score

            better, changes = refined(schema, bench, progress)
            return (better, changes, score(schema), score(better)) if changes else (schema, 0, 0, 0)


class _Bench:
    """Only classes differ between two trials, so the page is loaded once."""

    def __init__(self, tab: Tab, page: Page, compiler: Executor) -> None:
        self._tab, self._compiler = tab, compiler
        self._theme = f'@import "tailwindcss" source(none);\n{css_block("@theme", page.theme.tokens)}'
        self._first = self._shown = _classes(page.body)
        self._compiled = _names(self._first)
        self._phone_width = phone_width(tab)

    def tried(self, schemas: Sequence[Schema]) -> list[Trial]:
        written = [(schema, _classes(_body(schema))) for schema in schemas]
        tidy = [(schema, classes) for schema, classes in written if self._is_as_tidy(classes)]
        self._compile({name for _, classes in tidy for name in _names(classes)})
        return [self._trial(*each) for each in tidy]

    def suits_a_phone(self, schema: Schema) -> bool:
        self._show(_classes(_body(schema)))
        return phone_width(self._tab) <= self._phone_width

    def _is_as_tidy(self, classes: Classes) -> bool:
        return len(classes) == len(self._first) and _oddities(classes) <= _oddities(self._first)

    def _compile(self, names: set[str]) -> None:
        if not names <= self._compiled:
            self._compiled |= names
            css = self._compiler.submit(compile_css, self._theme, self._compiled).result()
            measure(self._tab, RESTYLE, [NUMBER_ATTRIBUTE, [], css])

    def _trial(self, schema: Schema, classes: Classes) -> Trial:
        height = self._show(classes)
        return Trial(schema, Faults(schema, measure_spots(self._tab), height), _clutter(classes))

    def _show(self, classes: Classes) -> float:
        """Returns the page's height."""
        changed = [(number, names) for number, names in enumerate(classes) if names != self._shown[number]]
        self._shown = classes
        return float(measure(self._tab, RESTYLE, [NUMBER_ATTRIBUTE, changed, ""]))


def _body(schema: Schema) -> Element:
    return ElementWriter(schema).element(schema.root.id)


def _classes(body: Element) -> Classes:
    return [element.classes for element in body.walk()]


def _names(classes: Classes) -> set[str]:
    return {name for names in classes for name in names}


def _clutter(classes: Classes) -> int:
    """A width with no name of its own reads worse than `max-w-3xl`, so it counts twice."""
    return sum(1 + bool(UNNAMED_WIDTH.search(name)) for names in classes for name in names)


def _oddities(classes: Classes) -> int:
    """Arbitrary values and negative lengths."""
    return sum("[" in name or name.rpartition(":")[2].startswith("-") for names in classes for name in names)


def _marked(element: Element, numbers: Iterator[int]) -> Element:
    marks = [(NUMBER_ATTRIBUTE, str(next(numbers))), *([(NODE_ATTRIBUTE, element.node_id)] if element.node_id else [])]
    children = tuple(child if isinstance(child, str) else _marked(child, numbers) for child in element.children)
    return replace(element, attributes=(*element.attributes, *marks), children=children)
