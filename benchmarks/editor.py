"""Time hovers and regeneration through a real server.

python benchmarks/editor.py [DESIGN...]
"""

import asyncio
import itertools
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.client import LanguageClient

EXAMPLE = Path(__file__).parent.parent / "examples/landing.png"
HOVERED = re.compile(r"<img |<\w+ data-region=")
IDLE_HOVERS = 100
PAUSE = 0.02  # Seconds between hovers.
TYPING_EVERY = 10  # Hovers. The one after a keystroke must parse and align the page again.
COLUMNS = ("design", "elements", "page s", "idle p95 ms", "busy p95 ms", "section median", "section worst")


class Session:
    def __init__(self) -> None:
        self.client = LanguageClient("benchmark", "1")
        self.page_text = ""
        self._versions = itertools.count(1)

        @self.client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply_edit(params: types.ApplyWorkspaceEditParams) -> types.ApplyWorkspaceEditResult:
            self.page_text = params.edit.document_changes[-1].edits[0].new_text
            return types.ApplyWorkspaceEditResult(applied=True)

        @self.client.feature("tracewind/didChangeLink")
        def link_changed(_params: object) -> None:
            pass

    async def start(self, folder: Path) -> None:
        await self.client.start_io(sys.executable, "-I", "-m", "tracewind", "serve")
        hover = types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown])
        capabilities = types.ClientCapabilities(text_document=types.TextDocumentClientCapabilities(hover=hover))
        await self.client.initialize_async(types.InitializeParams(capabilities, root_uri=folder.as_uri()))
        self.client.initialized(types.InitializedParams())

    async def stop(self) -> None:
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    def execute(self, command: str, **argument: object) -> Awaitable[Any]:
        return self.client.workspace_execute_command_async(types.ExecuteCommandParams(command, [argument]))

    def generate(self, design: Path, page: Path) -> Awaitable[Any]:
        return self.execute("tracewind.generate", design=design.as_uri(), output=page.as_uri())

    def show(self, uri: str, text: str) -> None:
        document = types.VersionedTextDocumentIdentifier(next(self._versions), uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def hover_p95(self, uri: str, text: str, going_on: Callable[[int], bool]) -> float:
        lines = enumerate(text.split("\n"))
        places = [types.Position(row, match.start() + 1) for row, line in lines for match in HOVERED.finditer(line)]
        times: list[float] = []
        for place in itertools.cycle(places):
            if len(times) > 1 and not going_on(len(times)):
                break
            if len(times) % TYPING_EVERY == 0:
                self.show(uri, text.replace("</p>", f"{time.time_ns()}</p>", 1))
            params = types.HoverParams(types.TextDocumentIdentifier(uri), place)
            times.append(await timed(self.client.text_document_hover_async(params)))
            await asyncio.sleep(PAUSE)
        return 1000 * statistics.quantiles(times, n=20, method="inclusive")[-1]


async def timed(work: Awaitable[Any]) -> float:
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def measure(session: Session, original: Path, folder: Path) -> tuple[str, ...]:
    design, page = Path(shutil.copy(original, folder)), folder / "page.html"
    whole = await timed(session.generate(design, page))
    uri, text = page.as_uri(), session.page_text
    session.client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "html", 0, text)))

    idle = await session.hover_p95(uri, text, lambda count: count < IDLE_HOVERS)
    generation = asyncio.ensure_future(session.generate(design, folder / "other.html"))
    busy = await session.hover_p95(uri, text, lambda _: not generation.done())
    await generation

    session.show(uri, text)
    link = await session.client.protocol.send_request_async("tracewind/link", {"uri": uri})
    ratios = [
        await timed(session.execute("tracewind.regenerate", uri=uri, section=section.id)) / whole
        for section in link.sections
    ]
    figures = (f"{whole:.2f}", f"{idle:.0f}", f"{busy:.0f}", f"{statistics.median(ratios):.2f}", f"{max(ratios):.2f}")
    return "/".join(original.parts[-2:]), str(text.count("<") - text.count("</")), *figures


async def main(designs: list[Path]) -> None:
    print("The section columns are a regeneration's time over the whole page's.\n")
    print(" | ".join(COLUMNS))
    with tempfile.TemporaryDirectory() as name:
        session = Session()
        await session.start(Path(name))
        try:
            warm_up = Path(shutil.copy(EXAMPLE, name))
            await session.generate(warm_up, warm_up.with_suffix(".html"))
            for design in designs:
                print(" | ".join(await measure(session, design, Path(tempfile.mkdtemp(dir=name)))), flush=True)
        finally:
            await session.stop()


if __name__ == "__main__":
    asyncio.run(main([Path(each) for each in sys.argv[1:]] or [EXAMPLE]))
