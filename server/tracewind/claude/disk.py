"""A page that is improved where it lies on disk."""

import asyncio
from dataclasses import dataclass

from tracewind.deliver.output import Output
from tracewind.pipeline.generate import Request, write
from tracewind.pipeline.linking import Source
from tracewind.pipeline.opening import saved_source
from tracewind.pipeline.rework import Delivery, Rework


@dataclass(frozen=True)
class Disk:
    request: Request

    def source(self) -> Source:
        return saved_source(self.request.page, self.request.styles.workspace)

    async def change(self, rework: Rework) -> None:
        (await asyncio.to_thread(Delivery.prepare, rework)).write_with_page()

    async def replace(self, request: Request, output: Output) -> None:
        write(request, output)
