"""Run commands so that they can be cancelled, and fail with one clear line."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.protocol import LanguageServerProtocol, lsp_method

from tracewind.core.errors import TracewindError

logger = logging.getLogger(__name__)


class RequestFailedError(JsonRpcException):
    CODE = types.LSPErrorCodes.RequestFailed.value

    def __init__(self, message: str, reason: str | None = None) -> None:
        super().__init__(" ".join(message.splitlines()), data={"reason": reason} if reason else None)


class Protocol(LanguageServerProtocol):
    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: types.ExecuteCommandParams) -> object:  # type: ignore[override]
        """Unlike pygls, run the command in the request's own task, which `$/cancelRequest` cancels.

        A command gets the whole params, since they hold the progress token.
        """
        if params.command not in self.fm.commands:
            raise JsonRpcInvalidParams(f"There is no command {params.command}.")
        with explained(params.command):
            return await self.fm.commands[params.command](params)


@contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except JsonRpcException:
        raise
    except TracewindError as error:
        raise RequestFailedError(str(error)) from None
    except Exception as error:
        logger.exception("%s failed", name)
        raise RequestFailedError(f"Tracewind hit a bug: {error!r}. Please report it, with the log.") from None
