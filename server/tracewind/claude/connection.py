"""Find out whether the model can be reached, with a request that holds no design."""

from tracewind.model.access import Access
from tracewind.model.client import connected
from tracewind.model.spending import Ledger


async def tested(access: Access) -> str:
    """Raises with the cause if it cannot."""
    async with connected(access, Ledger(access.model, access.cap)) as client:
        await client.ping()
    return f"{access.model} answers at {access.host}"
