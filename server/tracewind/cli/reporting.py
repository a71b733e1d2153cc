"""Show a job's progress and its failure on stderr."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.text import Text

from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.deliver.ownership import OverwriteError


def run_job(subject: Path, job: Callable[[Progress], str], *, debug: bool) -> bool:
    """Prints the line that the job returns. Whether it succeeded."""
    try:
        result = _with_progress(subject, job)
    except OverwriteError as error:
        _complain(f"{error} To replace it, add --force.")
    except TracewindError as error:
        _complain(str(error))
    except Exception as error:
        if debug:
            traceback.print_exc()
        _complain(f"{subject} hit a bug in Tracewind: {error!r}. Please report it, with --debug's output.")
    else:
        print(result, flush=True)
        return True
    return False


def _with_progress(subject: Path, job: Callable[[Progress], str]) -> str:
    if not sys.stderr.isatty():
        return job(Progress())
    with Console(stderr=True).status(Text(subject.name)) as status:
        return job(Progress(lambda stage: status.update(Text(f"{subject.name}: {stage.value}"))))


def _complain(message: str) -> None:
    print("tracewind:", *message.splitlines(), file=sys.stderr)
