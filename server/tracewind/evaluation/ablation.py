"""The ways in which a model makes the pages that are scored: DOne's ablation, and the Claude engine itself."""

import asyncio
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tracewind.claude.disk import Disk
from tracewind.claude.generating import improve
from tracewind.claude.options import Options, Report
from tracewind.core.progress import Progress
from tracewind.evaluation.makers import OwnPages
from tracewind.evaluation.one_prompt import Aid, write_page
from tracewind.model.access import Access
from tracewind.model.client import connected
from tracewind.model.spending import Ledger
from tracewind.pipeline.generate import Request, prepare, write

DIRECT = "direct"
ABLATION: dict[str, tuple[Aid, ...]] = {
    DIRECT: (),
    "regions": ("regions",),
    "elements": ("elements",),
    "schema": ("schema",),
    "all": ("regions", "elements", "schema"),
}


@dataclass(frozen=True)
class Ways:
    """They share one ledger, so the cap holds for the whole evaluation."""

    access: Access
    ledger: Ledger

    @property
    def engine(self) -> OwnPages:
        return self._maker("engine", self._improved)

    def one_prompt(self, way: str) -> OwnPages:
        return self._maker(way, partial(self._prompted, ABLATION[way]))

    def _maker(self, way: str, write: Callable[[Path, Path, Progress], None]) -> OwnPages:
        return OwnPages(f"{re.sub(r'[^a-z0-9]+', '-', self.access.model.lower())}-{way}", write)

    def _improved(self, design: Path, page: Path, progress: Progress) -> None:
        request, options = Request(design, page, force=True, alone=True), Options(self.access, sketch=False)
        draft = prepare(request, progress)
        write(request, draft.output)
        asyncio.run(improve(request, draft, options, Disk(request), Report(self.ledger), progress))

    def _prompted(self, aids: Collection[Aid], design: Path, page: Path, progress: Progress) -> None:
        async def ask() -> None:
            async with connected(self.access, self.ledger) as client:
                await write_page(client, aids, design, page, progress)

        asyncio.run(ask())
