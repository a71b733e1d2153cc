"""The list of what the server offers.

Features are named, not imported: their modules load the vision libraries, which would hold up `initialize`.
"""

import asyncio

from lsprotocol import types

from tracewind.lsp.server import Server

# Each module has `async def run(server, params)`.
COMMANDS = {"tracewind.generate": "tracewind.lsp.generate"}


def create_server() -> Server:
    server = Server()
    server.feature(types.INITIALIZED)(_warm_up)
    for name in COMMANDS:
        server.command(name)(_run_command)
    return server


async def _run_command(server: Server, params: types.ExecuteCommandParams) -> object:
    module = await server.imported(COMMANDS[params.command])
    return await module.run(server, params)


async def _warm_up(server: Server, _params: types.InitializedParams) -> None:
    await asyncio.gather(*map(server.imported, COMMANDS.values()))
    convert = await server.imported("tracewind.pipeline.convert")
    await server.in_worker(convert.warm_up)
