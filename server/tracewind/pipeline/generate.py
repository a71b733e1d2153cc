"""From a design's file to a page's files."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tracewind.core.progress import Progress, Stage
from tracewind.deliver.destination import Destination
from tracewind.deliver.output import Output
from tracewind.deliver.ownership import Ownership
from tracewind.deliver.staging import Staged, stage
from tracewind.design.load import load
from tracewind.pipeline.convert import convert
from tracewind.pipeline.recording import assemble, design_source


@dataclass(frozen=True)
class Request:
    design: Path
    page: Path
    scale: float | None = None
    force: bool = False  # Replace the user's work.

    @property
    def destination(self) -> Destination:
        return Destination(self.page)


def generate(request: Request, progress: Progress) -> Output:
    output = prepare(request, progress)
    write(request, output)
    return output


def prepare(request: Request, progress: Progress, buffer: str | None = None) -> Output:
    """The slow part, which writes nothing. `buffer` is the page as an editor holds it."""
    progress.enter(Stage.LOAD)
    design = load(request.design, request.scale)
    with request.destination.explaining_errors():
        records = _claim(request, buffer, {}).records
    source = design_source(design, request.design, request.destination, request.scale)
    conversion = convert(design, progress, records[0].tree if records else None)
    output = assemble(design, source, conversion.schema, conversion.page, request.destination)
    progress.check()
    return output


def write(request: Request, output: Output) -> None:
    with _staged(request, output, None, {request.page: output.record.page_text.encode()}) as staged:
        staged.commit()


@contextmanager
def writing_around_page(request: Request, output: Output, buffer: str | None) -> Iterator[None]:
    """For an editor, which takes the page itself inside the block. The rest is written only if that succeeds."""
    with _staged(request, output, buffer, {}) as staged:
        yield
        staged.commit()


def summary(output: Output) -> str:
    record, source = output.record, output.record.designs[0]
    width, height = (round(side / source.scale) for side in source.size)
    counts = f"{_counted(len(record.sections), 'section')}, {_counted(len(record.tree.assets), 'picture')}"
    return f"{counts}, {width}x{height} at scale {source.scale:g}"


@contextmanager
def _staged(request: Request, output: Output, buffer: str | None, page: Mapping[Path, bytes]) -> Iterator[Staged]:
    destination = request.destination
    files = {destination.assets / name: data for name, data in output.assets.items()} | dict(page)
    with destination.explaining_errors():
        # Again, since the user may have been editing while we worked.
        stale = _claim(request, buffer, output.assets).stale_assets(output.assets)
        with stage(destination, files, stale, output.record) as staged:
            yield staged


def _claim(request: Request, buffer: str | None, new_assets: Mapping[str, bytes]) -> Ownership:
    request.destination.check(request.design)
    ownership = Ownership.read(request.destination)
    if not request.force:
        ownership.protect(buffer, new_assets)
    return ownership


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
