"""Run a batch of designs, and report on each."""

from collections.abc import Sequence
from functools import partial

from tracewind.cli.reporting import run_job
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate, summary


def generate_all(requests: Sequence[Request], *, debug: bool) -> bool:
    """Whether all succeeded. A failure does not stop the rest."""
    written: list[Request] = []
    for request in requests:
        if run_job(request.design, partial(_generate, request, written), debug=debug):
            written.append(request)
    return len(written) == len(requests)


def _generate(request: Request, written: Sequence[Request], progress: Progress) -> str:
    for earlier in written:
        if request.page.exists() and request.page.samefile(earlier.page):
            raise TracewindError(
                f"{request.design} and {earlier.design} would both become {request.page}. "
                f"Convert {request.design} on its own, with -o."
            )
    return f"Wrote {request.page}: {summary(generate(request, progress))}"
