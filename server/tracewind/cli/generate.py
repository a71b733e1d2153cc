"""Run a batch of designs, and report on each."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.text import Text

from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.deliver.ownership import OverwriteError
from tracewind.pipeline.generate import Request, generate, summary


def generate_all(requests: Sequence[Request], *, debug: bool) -> bool:
    """Whether all succeeded. A failure does not stop the rest."""
    written: list[Request] = []
    for request in requests:
        try:
            _refuse_clash(request, written)
            with _terminal_progress(request.design) as progress:
                output = generate(request, progress)
        except OverwriteError as error:
            _complain(f"{error} To replace it, add --force.")
        except TracewindError as error:
            _complain(str(error))
        except Exception as error:
            if debug:
                traceback.print_exc()
            _complain(f"{request.design} hit a bug in Tracewind: {error!r}. Please report it, with --debug's output.")
        else:
            written.append(request)
            print(f"Wrote {request.page}: {summary(output)}", flush=True)
    return len(written) == len(requests)


def _refuse_clash(request: Request, written: Sequence[Request]) -> None:
    for earlier in written:
        if request.page.exists() and request.page.samefile(earlier.page):
            raise TracewindError(
                f"{request.design} and {earlier.design} would both become {request.page}. "
                f"Convert {request.design} on its own, with -o."
            )


@contextmanager
def _terminal_progress(design: Path) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield Progress()
        return
    with Console(stderr=True).status(Text(design.name)) as status:
        yield Progress(lambda stage: status.update(Text(f"{design.name}: {stage.value}")))


def _complain(message: str) -> None:
    print("tracewind:", *message.splitlines(), file=sys.stderr)
