"""The list of what the server offers.

Handlers are named, not imported: their modules load the vision libraries, which would hold up `initialize`.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types

from tracewind.core.errors import TracewindError
from tracewind.lsp.protocol import explained
from tracewind.lsp.server import Server

# Each names a module of this package, and its `async def handler(server, params)`.
COMMANDS = {
    "tracewind.generate": "generate.generate",
    "tracewind.regenerate": "commands.regenerate_selection",
    "tracewind.correct": "commands.correct",
    "tracewind.forget": "commands.forget",
    "tracewind.configure": "commands.configure",
    "tracewind.insert": "commands.insert",
    "tracewind.choosePicture": "pictures.choose",
    "tracewind.removeUnused": "pictures.remove_unused",
    "tracewind.sync": "syncing.sync",
    "tracewind.settle": "syncing.settle",
    "tracewind.useTokens": "theming.use_tokens",
    "tracewind.check": "checking.check",
    "tracewind.dismiss": "checking.dismiss",
    "tracewind.checkConnection": "commands.check_connection",
}
FEATURES = {
    types.TEXT_DOCUMENT_HOVER: "hover.hover",
    types.TEXT_DOCUMENT_DID_OPEN: "hover.did_open",
    types.TEXT_DOCUMENT_DOCUMENT_LINK: "annotations.document_links",
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: "annotations.document_symbols",
    types.TEXT_DOCUMENT_CODE_LENS: "annotations.code_lenses",
    types.TEXT_DOCUMENT_CODE_ACTION: "annotations.code_actions",
    types.TEXT_DOCUMENT_DID_CHANGE: "following.did_change",
    types.TEXT_DOCUMENT_DID_SAVE: "following.did_save",
    types.TEXT_DOCUMENT_DID_CLOSE: "following.did_close",
    types.WORKSPACE_DID_RENAME_FILES: "following.did_rename",
    "tracewind/resolve": "queries.resolve",
    "tracewind/link": "queries.describe_link",
    "tracewind/conflicts": "syncing.conflicts",
    "tracewind/pair": "pairing.order_pair",
    "tracewind/propose": "proposing.propose",
    "tracewind/detect": "queries.detect",
    "tracewind/alternatives": "pictures.list_alternatives",
    "tracewind/preview": "queries.preview",
}
OPTIONS = {
    types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions(
        [types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite]
    ),
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: types.DocumentSymbolOptions(label="Tracewind"),
    types.WORKSPACE_DID_RENAME_FILES: types.FileOperationRegistrationOptions(
        [types.FileOperationFilter(types.FileOperationPattern("**/*"), "file")]
    ),
}


def create_server() -> Server:
    server = Server()
    server.feature(types.INITIALIZE)(_note_client)
    server.feature(types.INITIALIZED)(_warm_up)
    for name, handler in COMMANDS.items():
        server.command(name)(_deferred(handler))
    for name, handler in FEATURES.items():
        server.feature(name, OPTIONS.get(name))(_deferred(handler))
    return server


def _deferred(handler: str) -> Callable[[Server, Any], Awaitable[object]]:
    module, _, function = handler.partition(".")

    async def run(server: Server, params: Any) -> object:
        with explained(handler):
            version = _version(server, params)
            loaded = await server.imported(f"{__package__}.{module}")
            if _version(server, params) != version:
                raise TracewindError("The page changed while Tracewind was starting. Select again, and try again.")
            return await getattr(loaded, function)(server, params)

    return run


def _version(server: Server, params: object) -> int | None:
    """Of the document in which a command's range or position lies."""
    match params:
        case types.ExecuteCommandParams(arguments=[{"uri": str(uri)}]):
            return server.workspace.get_text_document(uri).version
    return None


def _note_client(server: Server, params: types.InitializeParams) -> None:
    server.options = params.initialization_options
    server.client_name = params.client_info.name if params.client_info else ""


async def _warm_up(server: Server, _params: types.InitializedParams) -> None:
    modules = dict.fromkeys(handler.partition(".")[0] for handler in (*FEATURES.values(), *COMMANDS.values()))
    names = [*(f"{__package__}.{module}" for module in modules), "tracewind.pipeline.convert"]
    *_, convert = await asyncio.gather(*map(server.imported, names))
    await server.in_worker(convert.warm_up)
