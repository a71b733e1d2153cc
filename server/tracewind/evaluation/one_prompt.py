"""Have a model write a whole page in one reply, with some of DOne's aids or none. Nothing is checked or repaired."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Literal

from tracewind.align.markup import parse
from tracewind.claude.drawings import Drawings
from tracewind.claude.outline import Group, Outline, place
from tracewind.claude.pictures import PLACEHOLDER, PLACEHOLDER_SVG
from tracewind.claude.questions import Questions
from tracewind.claude.sanitising import Sanitiser
from tracewind.claude.surveying import outlined
from tracewind.core.page import Element, Page, Theme
from tracewind.core.progress import Progress
from tracewind.core.schema import Node, Schema
from tracewind.core.tags import INDENT
from tracewind.deliver.destination import Destination
from tracewind.design.load import load
from tracewind.model.client import Client
from tracewind.model.replies import markup_in
from tracewind.pipeline.convert import convert
from tracewind.prompts import prompt
from tracewind.writers.html import lines_of, print_parts
from tracewind.writers.stylesheet import style_files

Aid = Literal["regions", "elements", "schema"]


async def write_page(client: Client, aids: Collection[Aid], image: Path, html: Path, progress: Progress) -> None:
    questions = Questions(load(image, None))
    files, told = {PLACEHOLDER: PLACEHOLDER_SVG}, []
    if aids:
        measured = await asyncio.to_thread(convert, questions.design, progress)
        told = [
            prompt(f"page-{aid}", lines="\n".join(await _lines(aid, measured.schema, client, questions)))
            for aid in aids
        ]
        files |= {asset.file: asset.data for asset in measured.page.assets if "elements" in aids}
    reply = await client.ask(questions.whole_page("\n\n".join(told)))
    await asyncio.to_thread(_write, _body(reply, files), files, html)


async def _lines(aid: Aid, schema: Schema, client: Client, questions: Questions) -> list[str]:
    """Each aid tells only its own part: the schema has no boxes and no files, and the elements have no nesting."""
    if aid == "regions":
        return [f"{section.role} {place(section.box, schema.root.box)}" for section in schema.sections]
    if aid == "elements":
        return [Outline.measured(schema.root).described(schema.root, schema)]
    outlines, errors = await outlined(client, questions, schema.sections, schema)
    if errors:
        raise errors[0]
    return [
        line for each in outlines.values() for line in (f"{each.name}: {each.purpose}", *_nested(each.parts, INDENT))
    ]


def _nested(parts: Sequence[Group | Node], indent: str) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Group):
            yield f"{indent}{part.role}: {part.name}"
            yield from _nested(part.parts, indent + INDENT)
        else:
            yield f"{indent}{part.role} {part.text if part.runs else ''}".rstrip()


def _body(reply: str, files: Collection[str]) -> Element:
    root = parse(Drawings("").filled(markup_in(reply)))
    body, sanitiser = root.find("body") or root, Sanitiser(files)
    return Element("body", sanitiser.classes(body), children=tuple(sanitiser.elements(body.children)))


def _write(body: Element, pictures: dict[str, bytes], html: Path) -> None:
    page, destination = Page(html.stem, "en", body, Theme((), ()), ()), Destination.of(html)
    destination.assets.mkdir(parents=True, exist_ok=True)
    for name, data in (pictures | style_files(page, html.name)).items():
        (destination.assets / name).write_bytes(data)
    html.write_text("\n".join(lines_of(print_parts(page, destination.assets_from_page))), "utf-8")
