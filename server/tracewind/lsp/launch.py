"""Start the server on standard input and output."""

import logging
import os
import sys
from typing import BinaryIO

from pygls.exceptions import JsonRpcRequestCancelled

from tracewind.lsp.features import create_server
from tracewind.lsp.protocol import RequestFailedError

# Seconds. A hover gives up the GIL at every file call, and each time waits this long for the engine to hand it back.
SWITCH_INTERVAL = 0.0003


def serve_stdio() -> None:
    sys.setswitchinterval(SWITCH_INTERVAL)
    # At INFO, pygls logs whole messages, and so the user's documents.
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_unexpected)
    create_server().start_io(*_private_streams())


def _is_unexpected(record: logging.LogRecord) -> bool:
    """A failure that the client is told of in one clear line needs no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], RequestFailedError | JsonRpcRequestCancelled))


def _private_streams() -> tuple[BinaryIO, BinaryIO]:
    """Take the standard streams for the protocol, so that no library can print into it or read from it."""
    incoming = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    outgoing = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return incoming, outgoing
