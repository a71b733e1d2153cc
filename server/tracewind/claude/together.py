"""Run coroutines side by side, so that none outlives a failure or a cancel."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

Result = TypeVar("Result")


@asynccontextmanager
async def tasks() -> AsyncIterator[asyncio.TaskGroup]:
    """A task group that raises its first failure by itself: the others are its echoes."""
    try:
        async with asyncio.TaskGroup() as group:
            yield group
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def together(work: Iterable[Coroutine[Any, Any, Result]]) -> list[Result]:
    async with tasks() as group:
        started = [group.create_task(each) for each in work]
    return [task.result() for task in started]
