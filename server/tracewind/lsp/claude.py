"""Run the Claude engine on pages that lie in an editor."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from lsprotocol import types
from pygls.exceptions import JsonRpcRequestCancelled

from tracewind.align.selection import Target
from tracewind.align.tokens import Span
from tracewind.claude.addressing import addressed
from tracewind.claude.connection import tested
from tracewind.claude.generating import improve
from tracewind.claude.instructing import Proposal, proposed
from tracewind.claude.options import Options, Report
from tracewind.claude.regenerating import drafted, rewritten
from tracewind.core.progress import Progress
from tracewind.deliver.output import Output
from tracewind.lsp.documents import real, source_of
from tracewind.lsp.reworking import SYNC_DELAY, apply_rework, ask_user, protect_edits
from tracewind.lsp.server import Server
from tracewind.model.access import Access
from tracewind.pipeline.generate import Draft, Loaded, Request
from tracewind.pipeline.linking import Link, Source
from tracewind.pipeline.rework import Rework

REVIEW = "tracewind/review"
ACCEPT, DISCARD = "Accept", "Discard"
LOOKS = 50  # At a buffer, for an edit that its client has applied.


@dataclass(frozen=True)
class Buffer:
    server: Server
    request: Request
    put: Callable[[Request, Output], Awaitable[None]]

    def source(self) -> Source:
        return source_of(self.server, self.request.page)

    async def change(self, rework: Rework) -> None:
        _, patch = await apply_rework(self.server, real(self.request.page), rework)
        # The next change compiles the stylesheet from the buffer, so the client must have reported this one.
        for _ in range(LOOKS):
            if not patch.edits or self.source().text != patch.source.text:
                break
            await asyncio.sleep(SYNC_DELAY / 10)

    async def replace(self, request: Request, output: Output) -> None:
        await self.put(request, output)


@dataclass(frozen=True)
class Commands:
    server: Server
    access: Access

    async def test_connection(self) -> str:
        return await tested(self.access)

    async def improve(
        self,
        request: Request,
        start: Draft | Loaded,
        options: Options,
        put: Callable[[Request, Output], Awaitable[None]],
        progress: Progress,
    ) -> str:
        """`put` replaces the whole page."""
        with self._reported() as report:
            await improve(request, start, options, Buffer(self.server, request, put), report, progress)
        return report.summary

    async def rewrite(
        self, link: Link, targets: Sequence[Target], chosen: Span | None, force: bool | None, progress: Progress
    ) -> Rework:
        draft = await self.server.in_worker(lambda: drafted(link, targets, chosen, progress))
        await protect_edits(self.server, draft, force)
        with self._reported() as report:
            return await rewritten(draft, targets, Options(self.access), report, progress)

    async def instruct(self, link: Link, chosen: Target | Span, instruction: str, progress: Progress) -> Rework:
        targets = [chosen] if isinstance(chosen, Target) else addressed(link, instruction, chosen)
        with self._reported() as report:
            proposal = await proposed(link, targets, Options(self.access, instruction), report, progress)
        if not proposal.diff:
            return replace(proposal.rework, summary=f"Claude proposes no change; {report.ledger.summary}")
        progress.on_news("Waiting for your review")
        if not await self._is_accepted(proposal, report):
            raise JsonRpcRequestCancelled("The change was discarded.")
        return proposal.rework

    async def _is_accepted(self, proposal: Proposal, report: Report) -> bool:
        """A client that can be asked nothing gets the edit, which one undo takes back."""
        path, options = proposal.rework.link.source.path, self.server.options
        warnings = "".join(f" Mind that {warning}." for warning in proposal.warnings)
        question = f"Accept Claude's change to {proposal.label}?{warnings} Used: {report.ledger.summary}."
        if isinstance(options, dict) and options.get("reviewsChanges"):
            patch = proposal.rework.patch_for(source_of(self.server, path))
            path, text = next(iter(patch.texts.items()), (path, patch.source.file_text))
            params = {"uri": path.as_uri(), "text": text, "message": question}
            return await asyncio.shield(self.server.protocol.send_request_async(REVIEW, params)) is True
        return await ask_user(self.server, f"{question}\n\n{proposal.diff}", ACCEPT, DISCARD) is not False

    @contextmanager
    def _reported(self) -> Iterator[Report]:
        """Notes go out as a message of their own, since a failure or a cancel has no result to carry them."""
        report = Report.starting(self.access)
        try:
            yield report
        except asyncio.CancelledError:
            self._show(types.MessageType.Info, f"Cancelled, with the page left whole. Used: {report.ledger.summary}.")
            raise
        finally:
            if report.notes:
                self._show(types.MessageType.Warning, " ".join(report.notes))

    def _show(self, kind: types.MessageType, message: str) -> None:
        self.server.window_show_message(types.ShowMessageParams(kind, message))
