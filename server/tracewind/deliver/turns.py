"""Let runs that write the same page take turns."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import gettempdir

from tracewind.core.errors import TracewindError
from tracewind.deliver.destination import Destination

PATIENCE = 10  # Seconds. Writing takes a fraction of one.


@contextmanager
def turn_to_write(destination: Destination) -> Iterator[None]:
    """Other processes wait. The system ends the turn of one that is killed, and nothing is left in the project."""
    from filelock import FileLock, Timeout  # It imports asyncio.

    name = hashlib.sha256(os.fsencode(os.path.realpath(destination.record))).hexdigest()[:16]
    # One lock for the whole process, since the server writes styles while an editor is taking its page.
    lock = FileLock(Path(gettempdir(), f"tracewind-{name}.lock"), is_singleton=True, thread_local=False)
    try:
        lock.acquire(PATIENCE)
    except Timeout:
        raise TracewindError(f"Another run is writing {destination.page}. Try again when it has finished.") from None
    try:
        yield
    finally:
        lock.release()
