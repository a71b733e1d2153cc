"""Run a batch of designs, and report on each."""

from collections.abc import Sequence
from functools import partial

from tracewind.claude.options import Options
from tracewind.cli.reporting import run_job
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Draft, Request, begin, prepare, write
from tracewind.pipeline.retheming import advice_for


def generate_all(requests: Sequence[Request], claude: Options | None, *, debug: bool) -> bool:
    """Whether all succeeded. A failure does not stop the rest."""
    written: list[Request] = []
    jobs = ((request.design, partial(_generate, request, claude, written)) for request in requests)
    return all([run_job(design, job, debug=debug) for design, job in jobs])  # noqa: C419 - every job must run


def _generate(request: Request, claude: Options | None, written: list[Request], progress: Progress) -> str:
    for earlier in written:
        if request.page.exists() and earlier.page.exists() and request.page.samefile(earlier.page):
            raise TracewindError(
                f"{request.design} and {earlier.design} would both become {request.page}. "
                f"Convert {request.design} on its own, with -o."
            )
    if not claude:
        draft = prepare(request, progress)
        write(request, draft.output)
        written.append(request)
        advice = advice_for(request.page, draft.output.record.tree, request.project.tailwind)
        return "\n".join([f"Wrote {request.page}: {draft.summary}", *advice])

    from tracewind.cli.claude import improve_page  # The SDK is slow to load, and the local engine never needs it.

    start = begin(request, progress) if claude.sketch else prepare(request, progress)
    written.append(request)
    if isinstance(start, Draft):
        write(request, start.output)
        print(f"Wrote the draft of {request.page}: {start.summary}", flush=True)
    return improve_page(request, start, claude, progress)
