"""Time a warm language server, through the protocol."""

import asyncio
import itertools
import re
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from bench import Bench, Case, FailedError
from lsprotocol import types

from editor import Editor, editing

TABLE, MEMORY_TABLE = "Server, warm", "Memory of one server"
HOVERED = re.compile(r"<img |<\w+ data-region=")
HOVERS = 30
PAUSE = 0.02  # Seconds between hovers.
TYPING_EVERY = 10  # Hovers. The one after a keystroke must parse and align the page again.
SETTLING = 0.3  # Seconds for what the server does by itself after a change.
CONVERSIONS = (10, 50, 100)  # After which memory is read.


@asynccontextmanager
async def warm_editor(bench: Bench) -> AsyncIterator[Editor]:
    """Its server has converted a design, but none of those that are timed."""
    case = bench.case("usual", variant=-1)
    async with editing() as editor:
        await _generate(editor, case)
        yield editor


async def time_start(bench: Bench) -> None:
    times = []
    for _ in range(bench.rounds + 1):
        async with editing() as editor:
            times.append(editor.start_seconds)
    bench.note("Starting", "`initialize`", "", times[1:])


async def time_features(bench: Bench, editor: Editor, name: str, stack: str = "html") -> None:
    def note(feature: str, times: list[float]) -> None:
        bench.note(TABLE, feature if stack == "html" else f"{feature}, {stack}", name, times)

    cases = [bench.case(name, stack) for _ in range(bench.rounds_for(name))]
    note("generate", [await _timed(_generate(editor, case)) for case in cases])
    case = cases[0]
    page = {"uri": case.page.as_uri()}
    editor.open(case.page)
    try:
        link = await editor.ask("tracewind/link", page)
        section = case.changed_section([(each.id, each.box) for each in link.sections])
        note(
            "regenerate", [await _timed(editor.execute("tracewind.regenerate", **page, section=section)) for _ in cases]
        )
        note("sync", [await _timed(_sync(editor, case, bench.revised(case))) for _ in cases])
        note("preview update", [await _timed(_preview(editor, case.page)) for _ in cases])
        hovered = _most_hovered(editor, case)
        note("hover, 95th percentile", [await _hover_seconds(editor, hovered, lambda count: count < HOVERS)])
        if stack == "html":
            other = asyncio.ensure_future(_generate(editor, bench.case("usual", variant=1)))
            note("hover during a conversion", [await _hover_seconds(editor, hovered, lambda _: not other.done())])
            await other
            note("detect", [await _timed(editor.ask("tracewind/detect", page)) for _ in cases])
            note("check", [await _timed(editor.execute("tracewind.check", **page))])
    finally:
        editor.close_all()


async def measure_memory(bench: Bench) -> None:
    """Every design is another, and every tenth is a whole page."""
    async with warm_editor(bench) as editor:
        for count in range(1, CONVERSIONS[-1] + 1):
            await _generate(editor, bench.case("component" if count % 10 else "usual", variant=count))
            if count in CONVERSIONS:
                bench.note_memory(MEMORY_TABLE, f"after {count} conversions", "", editor.server_megabytes())


async def _timed(work: Awaitable[object]) -> float:
    await asyncio.sleep(SETTLING)
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def _generate(editor: Editor, case: Case) -> None:
    editor.add_folder(case.page.parent)
    await editor.execute("tracewind.generate", design=case.design.as_uri(), output=case.page.as_uri())


async def _sync(editor: Editor, case: Case, design: Path) -> None:
    answer = await editor.execute("tracewind.sync", uri=case.page.as_uri(), design=design.as_uri())
    if not answer["changed"]:
        raise FailedError(f"tracewind.sync changed nothing: {answer['summary']}")


async def _preview(editor: Editor, page: Path) -> None:
    """After a keystroke that adds a class, so that Tailwind must compile."""
    known = f"z-{time.time_ns() % 1000} "
    editor.change(page, re.sub(r'(?<=class=")|(?<=className=")', known, editor.buffers[page], count=1))
    await editor.ask("tracewind/preview", {"uri": page.as_uri()})


def _most_hovered(editor: Editor, case: Case) -> Path:
    """In React and Vue, the sections have files of their own."""
    files = case.page.parent.rglob(f"*{case.page.suffix}")
    path = max(files, key=lambda path: len(HOVERED.findall(path.read_text("utf-8"))))
    if path not in editor.buffers:
        editor.open(path)
    return path


async def _hover_seconds(editor: Editor, path: Path, going_on: Callable[[int], bool]) -> float:
    text, times = editor.buffers[path], []
    lines = enumerate(text.split("\n"))
    places = [types.Position(row, match.start() + 1) for row, line in lines for match in HOVERED.finditer(line)]
    for place in itertools.cycle(places):
        if len(times) > 1 and not going_on(len(times)):
            break
        if len(times) % TYPING_EVERY == 0:
            editor.change(path, text.replace("</p>", f"{time.time_ns()}</p>", 1))
        start = time.perf_counter()
        params = types.HoverParams(types.TextDocumentIdentifier(path.as_uri()), place)
        if not await editor.ask(types.TEXT_DOCUMENT_HOVER, params):
            raise FailedError(f"There is no hover in line {place.line + 1} of {path.name}")
        times.append(time.perf_counter() - start)
        await asyncio.sleep(PAUSE)
    editor.change(path, text)
    return statistics.quantiles(times, n=20, method="inclusive")[-1]
