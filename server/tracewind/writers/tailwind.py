"""Run Tailwind's own compiler in an embedded JavaScript engine."""

import atexit
import json
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import cast

from py_mini_racer import JSOOMException, JSPromise, JSPromiseError, JSTimeoutException, MiniRacer

from tracewind.core.bundled import tailwind_compiler

REASON = re.compile(r"reason: (?:\w*Error: )?(.*)")
PATIENCE = 10.0  # Seconds. A page compiles in a fraction of one.
STOPPING = 0.5  # Seconds more, so that the engine has been stopped when we give up on it.
MOST_MEMORY = 512 * 2**20  # Bytes. At its own limit, the engine would abort the whole process.

_turn = threading.Lock()


class ThemeError(Exception):
    """Tailwind's reason for rejecting a stylesheet."""


def compile_css(theme_css: str, classes: Iterable[str], patience: float = PATIENCE) -> str:
    """The CSS for these classes. Tailwind leaves out those that it does not know.

    This blocks, so call it outside an event loop.
    """
    call = f"compileCss({json.dumps(theme_css)}, {json.dumps(sorted(set(classes)))})"
    try:
        with _turn, _stopped_after(patience) as engine:
            return cast(str, cast(JSPromise, engine.eval(call)).get(timeout=patience + STOPPING))
    except (JSTimeoutException, JSOOMException):
        raise ThemeError("it takes too much time or memory, as a huge range in @source inline() would") from None
    except JSPromiseError as error:
        reason = REASON.search(str(error))
        cause = reason[1].strip().rstrip(".") if reason else str(error)
        raise ThemeError("@plugin and @config would run code" if "loadModule" in cause else cause) from None


@contextmanager
def _stopped_after(seconds: float) -> Iterator[MiniRacer]:
    """A timeout alone waits for code that runs in a promise. A memory limit does stop it."""
    engine = _engine()
    expired = threading.Event()

    def stop() -> None:
        expired.set()
        engine.set_hard_memory_limit(1)

    timer = threading.Timer(seconds, stop)
    timer.start()
    try:
        yield engine
    finally:
        timer.cancel()
        timer.join()
        if expired.is_set() or engine.was_hard_memory_limit_reached():  # Its heap is full, so it is not used again.
            _engine.cache_clear()
            engine.close()


@cache
def _engine() -> MiniRacer:
    engine = MiniRacer()
    atexit.register(engine.close)  # Any later, its thread is gone and closing waits for ever.
    engine.set_hard_memory_limit(MOST_MEMORY)
    engine.eval(tailwind_compiler())
    return engine
