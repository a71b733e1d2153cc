"""Tell what moved from what stayed, when things come in a new order."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def unmoved(items: Sequence[Item], former: Callable[[Item], float], cost: Callable[[Item], float]) -> list[Item]:
    """The most items that kept their order. `former` gives each one's old place, and `cost` settles a tie."""
    chains: list[tuple[int, float, list[Item]]] = []
    for item in items:
        earlier = (chain for chain in chains if former(chain[2][-1]) < former(item))
        length, saving, kept = max(earlier, key=lambda chain: chain[:2], default=(0, 0.0, []))
        chains.append((length + 1, saving - cost(item), [*kept, item]))
    return max(chains, key=lambda chain: chain[:2], default=(0, 0.0, []))[2]
