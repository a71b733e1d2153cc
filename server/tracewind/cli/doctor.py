"""Try each thing that Tracewind needs, and say on one line how it fared."""

import asyncio
import platform
from collections.abc import Callable
from importlib.metadata import version

from tracewind.browser.finding import NoBrowserError
from tracewind.browser.rendering import launched
from tracewind.claude.connection import tested
from tracewind.core.bundled import families
from tracewind.core.errors import TracewindError
from tracewind.model.access import Access
from tracewind.model.errors import NoKeyError
from tracewind.pipeline.convert import warm_up
from tracewind.writers.tailwind import compile_css


def examine(access: Access | None) -> bool:
    """Whether nothing is broken. A browser and a key are optional, so their absence is only told."""
    print(f"Tracewind {version('tracewind')}, Python {platform.python_version()}, {platform.platform()}")
    checks: dict[str, Callable[[], str]] = {"Local engine": _local_engine, "Browser": _browser}
    if access:
        checks["Claude"] = lambda: asyncio.run(tested(access))
    results = [_passes(name, check) for name, check in checks.items()]
    return all(results)


def _passes(name: str, check: Callable[[], str]) -> bool:
    try:
        state, line = "ok", check()
    except (NoBrowserError, NoKeyError) as error:
        state, line = "missing", str(error)
    except TracewindError as error:
        state, line = "FAILED", str(error)
    print(f"{state:<8}{name}: {line}", flush=True)
    return state != "FAILED"


def _local_engine() -> str:
    warm_up()
    compile_css('@import "tailwindcss";', ["flex"])
    return f"its models and Tailwind load, with {len(families())} font families"


def _browser() -> str:
    with launched() as browser:
        return f"Chromium {browser.version}"
