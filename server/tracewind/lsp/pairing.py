"""The `tracewind/pair` request, for a client whose user has selected two designs together."""

import asyncio

from tracewind.lsp.arguments import Arguments, validated
from tracewind.lsp.documents import path_of
from tracewind.lsp.server import Server
from tracewind.pipeline.phones.choosing import desktop_first


class Pair(Arguments):
    first: str
    second: str


async def order_pair(_server: Server, params: object) -> dict[str, str]:
    pair = validated(Pair, "tracewind/pair", params)
    uris = {path_of(uri): uri for uri in (pair.first, pair.second)}
    desktop, phone = await asyncio.to_thread(desktop_first, path_of(pair.first), path_of(pair.second))
    return {"design": uris[desktop], "mobile": uris[phone]}
