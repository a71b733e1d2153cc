"""Run Tailwind's own compiler in an embedded JavaScript engine."""

import atexit
import json
import re
from collections.abc import Iterable
from functools import cache
from typing import cast

from py_mini_racer import JSPromise, JSPromiseError, MiniRacer

from tracewind.core.bundled import tailwind_compiler

REASON = re.compile(r"reason: (?:\w*Error: )?(.*)")


class ThemeError(Exception):
    """Tailwind's reason for rejecting a stylesheet."""


def compile_css(theme_css: str, classes: Iterable[str]) -> str:
    """The CSS for these classes. Tailwind leaves out those that it does not know.

    This blocks, so call it outside an event loop.
    """
    call = f"compileCss({json.dumps(theme_css)}, {json.dumps(sorted(set(classes)))})"
    try:
        return cast(str, cast(JSPromise, _engine().eval(call)).get())
    except JSPromiseError as error:
        reason = REASON.search(str(error))
        cause = reason[1].strip() if reason else str(error)
        raise ThemeError("@plugin and @config would run code" if "loadModule" in cause else cause) from None


@cache
def _engine() -> MiniRacer:
    engine = MiniRacer()
    atexit.register(engine.close)  # Any later, its thread is gone and closing waits for ever.
    engine.eval(tailwind_compiler())
    return engine
