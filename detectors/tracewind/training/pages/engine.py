"""Turn sources into a data set, going on from whatever an earlier run finished."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tracewind.browser.rendering import launched
from tracewind.training.dataset import DataSet
from tracewind.training.pages.labelling import BrokenPageError, Camera
from tracewind.training.pages.materials import Materials
from tracewind.training.pages.planning import Shot, Source, plain_shot, shots_of
from tracewind.training.sheets import draw_sheets


@dataclass(frozen=True)
class Made:
    training: int
    validation: int
    broken: int


def make_data(
    sources: Sequence[Source],
    folder: Path,
    *,
    composed: int,
    materials: Materials,
    seed: int,
    report: Callable[[str], None],
) -> Made:
    data = DataSet.created(folder)
    real = [shot for source in sources for shot in shots_of(source, materials, seed)]
    counts = Counter[str]()
    with launched() as browser, closing(Camera(browser)) as camera:
        for number, shot in enumerate(_with_composed(real, composed, data, materials, seed), 1):
            if not data.has(shot.name, shot.split) and not data.refused(shot.name):
                try:
                    page = camera.labelled(shot)
                    data.add(shot.name, shot.split, page.pixels, page.labels, shot.quality)
                    report(f"{number}/{len(real) + composed} {shot.name}")
                except BrokenPageError as reason:
                    data.refuse(shot.name, f"{shot.page}: {reason}")
                    report(f"Left out {shot.page}: {reason}.")
            counts["broken" if data.refused(shot.name) else shot.split] += 1
    draw_sheets(data)
    return Made(counts["train"], counts["val"], counts["broken"])


def _with_composed(real: list[Shot], count: int, data: DataSet, materials: Materials, seed: int) -> Iterator[Shot]:
    yield from real
    from tracewind.training.composing.pages import composed_page

    page = data.folder / "composed.html"
    for number in range(count):
        chance = random.Random(f"{seed} composed {number}")
        shot = plain_shot(f"composed--{seed}--{number}", page, "train", chance)
        if not data.has(shot.name, shot.split):
            page.write_text(composed_page(chance, materials, shot.width), "utf-8")
        yield shot
    page.unlink(missing_ok=True)
