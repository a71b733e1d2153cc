"""Count a run's tokens, and keep it under its cap."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tracewind.model.errors import LastingError

# US dollars for a million tokens in and out: the highest list price of each family's recent models.
PRICES = {"haiku": (1, 5), "sonnet": (3, 15), "opus": (5, 25), "claude": (10, 50)}
CACHE_WRITE, CACHE_READ = 1.25, 0.1  # Of the price of input.


@dataclass(frozen=True)
class Tokens:
    fresh: int = 0
    cache_written: int = 0
    cache_read: int = 0
    output: int = 0

    def plus(self, other: "Tokens") -> "Tokens":
        return Tokens(*(ours + theirs for ours, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


class Ledger:
    def __init__(self, model: str, cap: float) -> None:
        self.tokens = Tokens()
        self.requests = self.reused = 0
        self._cap = cap
        self._prices = next((prices for family, prices in PRICES.items() if family in model), None)
        self._held: list[float] = []
        self._released = asyncio.Event()

    def add(self, tokens: Tokens) -> None:
        self.tokens = self.tokens.plus(tokens)
        self.requests += 1

    @asynccontextmanager
    async def holding(self, worst: Tokens) -> AsyncIterator[None]:
        """Sets aside the most that a request could cost, so that those in flight cannot pass the cap together."""
        cost = self._cost(worst)

        def fits() -> bool:
            return self._cost(self.tokens) + sum(self._held) + cost <= self._cap

        while self._held and not fits():
            await self._released.wait()
        if not fits():
            raise LastingError(
                f"The next request could cost ${cost:.2f}, which would pass the spending cap of ${self._cap:.2f}. "
                "Raise the cap, and run again: finished replies are not paid for twice."
            )
        self._held.append(cost)
        try:
            yield
        finally:
            self._held.remove(cost)
            self._released.set()
            self._released = asyncio.Event()  # A new one, since the ledger may outlive this event loop.

    @property
    def summary(self) -> str:
        tokens = self.tokens
        read = tokens.fresh + tokens.cache_written + tokens.cache_read
        cost = f"about ${self._cost(tokens):.2f}" if self._prices else "price unknown"
        reused = f"; {self.reused} of {self.reused + self.requests} replies reused" if self.reused else ""
        return f"{read:,} tokens in ({tokens.cache_read:,} cached), {tokens.output:,} out, {cost}{reused}"

    def _cost(self, tokens: Tokens) -> float:
        price_in, price_out = self._prices or (0, 0)
        read = tokens.fresh + CACHE_WRITE * tokens.cache_written + CACHE_READ * tokens.cache_read
        return (read * price_in + tokens.output * price_out) / 1e6
