"""Show a job's progress and its failure on stderr."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.deliver.ownership import OverwriteError


def run_job(subject: Path, job: Callable[[Progress], str], *, debug: bool, prompts: bool = False) -> bool:
    """Prints the line that the job returns. Whether it succeeded. A spinner would overwrite a job's prompts."""
    try:
        result = job(Progress(on_news=_say)) if prompts else _with_progress(subject, job)
    except OverwriteError as error:
        complain(f"{error} To replace it, add --force.")
    except TracewindError as error:
        complain(str(error))
    except Exception as error:
        if debug:
            traceback.print_exc()
        complain(f"{subject} hit a bug in Tracewind: {error!r}. Please report it, with --debug's output.")
    else:
        print(result, flush=True)
        return True
    return False


def _with_progress(subject: Path, job: Callable[[Progress], str]) -> str:
    if not sys.stderr.isatty():
        return job(Progress())
    spinner = Spinner("dots", Text(subject.name))

    def show(news: str) -> None:
        spinner.update(text=Text(f"{subject.name}: {news}"))

    # Results must reach stdout, which may be a pipe. At a terminal, they go above the spinner.
    with Live(spinner, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()):
        return job(Progress(lambda stage: show(stage.value), on_news=show))


def complain(message: str) -> None:
    print("tracewind:", *message.splitlines(), file=sys.stderr)


def _say(news: str) -> None:
    if sys.stderr.isatty():
        print(f"{news}…", file=sys.stderr)
