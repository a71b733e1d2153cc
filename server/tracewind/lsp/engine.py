"""The arguments that choose an engine, and the Claude engine's settings."""

from typing import TYPE_CHECKING, Annotated, Literal, cast

from pydantic import Field, PositiveFloat, PositiveInt

from tracewind.lsp.arguments import Arguments
from tracewind.lsp.server import Server
from tracewind.model.access import Access

if TYPE_CHECKING:
    from tracewind.lsp.claude import Commands

Engine = Literal["local", "claude"]


class ClaudeSettings(Arguments):
    """The key and the address are not among them: those come from the server's environment."""

    model: Annotated[str, Field(min_length=1)] = Access.model
    concurrency: PositiveInt = Access.concurrency
    cap: PositiveFloat = Field(default=Access.cap, alias="maxCost")
    timeout: PositiveFloat = Access.timeout
    cache: bool = True

    @property
    def access(self) -> Access:
        return Access(self.model, self.concurrency, self.cap, self.timeout, self.cache)


async def claude_commands(server: Server, settings: ClaudeSettings) -> "Commands":
    """The SDK is slow to load, and the local engine never needs it."""
    module = await server.imported("tracewind.lsp.claude")
    return cast("Commands", module.Commands(server, settings.access))
