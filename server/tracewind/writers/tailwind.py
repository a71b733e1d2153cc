"""Run Tailwind's own compiler in an embedded JavaScript engine."""

import atexit
import json
from collections.abc import Iterable
from functools import cache
from typing import cast

from py_mini_racer import JSPromise, MiniRacer

from tracewind.core.bundled import tailwind_compiler


def compile_css(theme_css: str, classes: Iterable[str]) -> str:
    """The CSS for these classes. Tailwind leaves out those that it does not know.

    This blocks, so call it outside an event loop.
    """
    call = f"compileCss({json.dumps(theme_css)}, {json.dumps(sorted(set(classes)))})"
    return cast(str, cast(JSPromise, _engine().eval(call)).get())


@cache
def _engine() -> MiniRacer:
    engine = MiniRacer()
    atexit.register(engine.close)  # Any later, its thread is gone and closing waits for ever.
    engine.eval(tailwind_compiler())
    return engine
