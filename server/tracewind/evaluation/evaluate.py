"""Score a maker's pages against a folder of references."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from playwright.sync_api import Browser

from tracewind.browser.rendering import launched
from tracewind.core.errors import TracewindError
from tracewind.evaluation.clip import Clip, without_text
from tracewind.evaluation.folder import Folder, digest
from tracewind.evaluation.makers import Maker
from tracewind.evaluation.matching import Matching, match
from tracewind.evaluation.readings import Reading, read_page
from tracewind.evaluation.scores import Scores, score
from tracewind.model.errors import LastingError


@dataclass(frozen=True)
class Result:
    id: str
    scores: Scores
    matching: Matching = Matching((), (), ())  # noqa: RUF009 - it is frozen
    reference: Reading | None = None
    generated: Reading | None = None
    failure: str | None = None


def references_in(folder: Path, only: Collection[str] = ()) -> list[Path]:
    """`only` holds IDs."""
    found = sorted(folder.glob("*.html"))
    if not found:
        raise TracewindError(f"{folder} holds no reference pages. Name a folder with an ID.html for each page.")
    if unknown := sorted(set(only) - {path.stem for path in found}):
        raise TracewindError(f"{folder} holds no {unknown[0]}.html. Give the name of a page there, without .html.")
    return [path for path in found if not only or path.stem in only]


def evaluate(references: Sequence[Path], maker: Maker, folder: Folder, clip: Clip | None = None) -> Iterator[Result]:
    """One result for each reference, as soon as it is known. A page that fails scores zero, and is tried again."""
    waiting = list(references)
    while waiting:
        with launched() as browser:
            while waiting:
                yield _result(browser, waiting.pop(0), maker, folder, clip)
                if not browser.is_connected():  # A page brought it down, and the next ones are not to blame.
                    break


def _result(browser: Browser, html: Path, maker: Maker, folder: Folder, clip: Clip | None) -> Result:
    result = Result(html.stem, Scores(clip=0 if clip else None))
    try:
        reference = read_page(browser, html, folder)
        result = replace(result, reference=reference)
        generated = read_page(browser, maker.page(html, folder), folder)
    except (OSError, LastingError):  # A full disk or a rejected key says nothing about the page.
        raise
    except TracewindError as error:
        return replace(result, failure=str(error))
    except Exception as error:
        return replace(result, failure=f"{html.stem} hit a bug in Tracewind: {error!r}. Please report it.")
    result = replace(result, generated=generated)
    name = f"scores/{digest(html.stem, reference.photo, generated.photo)}.json"
    known = folder.recall(name, Result)
    if known and (known.reference, known.generated) == (reference, generated) and (known.scores.clip or not clip):
        return known if clip else replace(known, scores=replace(known.scores, clip=None))
    matching, ours, theirs = (
        match(generated.blocks, reference.blocks),
        generated.pixels(folder),
        reference.pixels(folder),
    )
    alike = (
        clip.similarity(without_text(ours, generated.blocks), without_text(theirs, reference.blocks)) if clip else None
    )
    result = replace(result, scores=replace(score(matching, ours, theirs), clip=alike), matching=matching)
    folder.keep(name, result)
    return result
