"""Run the pipeline on one design, and measure each of its sections as a pair."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

import cv2

from tracewind.browser.rendering import launched, opened, photograph
from tracewind.browser.site import Site
from tracewind.check.picture import as_png
from tracewind.check.render import in_css_pixels
from tracewind.check.sections import score_section
from tracewind.claude.canvas import Canvas
from tracewind.claude.drawings import Drawings
from tracewind.core.design import Design
from tracewind.core.progress import Progress
from tracewind.deliver.output import Output
from tracewind.design.load import load
from tracewind.evaluation.folder import Folder, digest
from tracewind.evaluation.makers import own_code
from tracewind.evaluation.readings import WINDOW
from tracewind.finetuning.attempts import Attempt, attempted, sections_of
from tracewind.finetuning.inputs import Input
from tracewind.model.images import Image
from tracewind.pipeline.convert import convert
from tracewind.pipeline.generate import Request, assembled, begin, write
from tracewind.pipeline.refining import refine

# Both are shares of a section's elements. A few overlaps and odd values are honest; more make a tracing.
MOST_ABSOLUTE = 0.25
MOST_BRACKETED = 0.5
THUMBNAIL = (8, 2)  # Cells, few enough that JPEG noise and small shifts leave their colours alone.


@dataclass(frozen=True)
class Candidate:
    section: str
    page: str  # Its path in the data's folder, as are those of the images.
    images: tuple[str, ...]
    messages: tuple[dict[str, Any], ...]
    characters: int  # Of the answer.
    is_draft: bool  # Refining left the answer as the prompt has it.
    words: str
    thumbnail: tuple[int, ...]
    likeness: float
    flaws: tuple[str, ...]


@dataclass(frozen=True)
class _Finished:
    made_by: str
    candidates: tuple[Candidate, ...]


def candidates_of(given: Input, folder: Folder) -> tuple[Candidate, ...]:
    """They are made again only once the design's pixels or Tracewind have changed."""
    design = _photographed(given) if given.is_page else load(given.path)
    home = f"pages/{digest(design.pixels.tobytes(), str((design.pixels.shape, design.scale)))}"
    finished = folder.recall(f"{home}/pairs.json", _Finished)
    if not finished or finished.made_by != own_code():
        folder.inside(f"{home}/pairs.json").unlink(missing_ok=True)  # It must never describe another page.
        finished = _Finished(own_code(), tuple(_made(design, folder, home)))
        folder.keep(f"{home}/pairs.json", finished)
    return finished.candidates


def _photographed(page: Input) -> Design:
    site = Site(page.root / page.source if "/" in page.name else page.root)
    with launched() as browser, opened(browser, page.path, *WINDOW, site=site, scripts=False) as tab:
        return Design(page.path.stem, photograph(tab), 1, "")


def _made(design: Design, folder: Folder, home: str) -> Iterator[Candidate]:
    """The prompt holds the draft, and the answer is that draft after a render has corrected its lengths."""
    page = f"{home}/page.html"
    copy = folder.write(f"{home}/design.png", as_png(design.pixels))
    request = Request(copy, folder.inside(page), design.scale, force=True, alone=True)
    refined = _drafted(request)
    sections = sections_of(request.page)
    replies = [(section, _answer(section.canvas, refined, section.node.id)) for section in sections.values()]
    for attempt, (_, answer) in zip(attempted(replies), replies, strict=True):
        yield _candidate(attempt, answer, page, folder)


def _drafted(request: Request) -> Output:
    """Writes the draft, and returns the refined page."""
    loaded = begin(request, Progress())
    draft = convert(loaded.design, Progress())
    write(request, assembled(request, loaded, draft.schema, draft.page))
    schema, page, _ = refine(loaded.design, draft.schema, draft.page, Progress())
    return assembled(request, loaded, schema, page)


def _answer(canvas: Canvas, output: Output, section_id: str) -> str:
    link = replace(canvas.link, source=replace(canvas.link.source, text=output.record.page_text), record=output.record)
    return f"```html\n{_code(Canvas(link), section_id)}\n```"


def _code(canvas: Canvas, section_id: str) -> str:
    return Drawings(canvas.draft(canvas.link.alignment.section(section_id).tag.span)).emptied


def _candidate(attempt: Attempt, answer: str, page: str, folder: Folder) -> Candidate:
    section, node = attempt.section, attempt.section.node
    question, design, name = section.question(), in_css_pixels(section.questions.design), node.region or ""
    parts = (*question.shared, *question.parts)
    turns = {"system": (question.system,), "user": parts, "assistant": (answer,)}
    render = attempt.proof.render if attempt.proof else None
    return Candidate(
        name,
        page,
        tuple(_saved(part, page, folder) for part in parts if isinstance(part, Image)),
        tuple({"role": role, "content": [*map(_content, said)]} for role, said in turns.items()),
        len(answer),
        _code(section.canvas, node.id) in answer,
        attempt.words,
        tuple(map(int, cv2.resize(design[node.box.window], THUMBNAIL, interpolation=cv2.INTER_AREA).flat)),
        score_section(design, node.box, render.pixels, render.boxes.get(name)).score if render else 0,
        (*attempt.verdict.faults, *_untidiness(attempt)),
    )


def _content(part: Image | str) -> dict[str, str]:
    return {"type": "text", "text": part} if isinstance(part, str) else {"type": "image"}


def _saved(image: Image, page: str, folder: Folder) -> str:
    name = str(PurePosixPath(page).with_name(f"{digest(image.data)}.{image.media_type.removeprefix('image/')}"))
    folder.write(name, image.data)
    return name


def _untidiness(attempt: Attempt) -> Iterator[str]:
    classes = [each.classes for each in attempt.elements]
    if sum("absolute" in names for names in classes) > MOST_ABSOLUTE * len(classes):
        yield "too many elements are placed absolutely"
    if sum(any("-[" in name for name in names) for names in classes) > MOST_BRACKETED * len(classes):
        yield "too many elements have values in brackets"
