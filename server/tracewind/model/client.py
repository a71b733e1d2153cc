"""Send questions through the SDK: cached, a few at a time, under a cap, and again after a passing failure."""

import asyncio
import base64
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import anthropic
from anthropic.lib.streaming import AsyncMessageStream
from anthropic.types import Message

from tracewind.model import failures
from tracewind.model.access import Access
from tracewind.model.cache import ReplyCache
from tracewind.model.errors import LastingError, PassingError
from tracewind.model.question import Part, Question, tokens_in
from tracewind.model.spending import Ledger, Tokens

PAUSES = (1.0, 4.0)  # Seconds before each further attempt, unless the server names a time.
LONGEST_PAUSE = 60  # Seconds. The SDK's own retries obey any Retry-After, and skip errors in mid-stream.
LONGEST_REPLY = 8  # In time-outs, since pings alone can keep a stream open for ever.
NO_KEY = "none"  # For a local server. Given no key at all, the SDK would look for other credentials.


class Client:
    def __init__(self, sdk: anthropic.AsyncAnthropic, access: Access, ledger: Ledger) -> None:
        self._sdk, self._access, self._ledger = sdk, access, ledger
        self._cache = ReplyCache()
        self._slots = asyncio.Semaphore(access.concurrency)

    async def ask(self, question: Question) -> str:
        """The text of a reply that the model finished."""
        request = _request(question, self._access.model)
        key = (self._access.address, request)
        if self._access.reuses_replies and (known := self._cache.get(key)) is not None:
            self._ledger.reused += 1
            return known
        async with self._slots:
            text = await self._answered(request, question)
        self._cache.put(key, text)
        return text

    async def ping(self) -> None:
        """The smallest request that needs a key, credit and the model."""
        question = Question("Answer in one word.", ("Ready?",), most_tokens=16)
        await self._sent(_request(question, self._access.model), question)

    async def _answered(self, request: dict[str, Any], question: Question) -> str:
        pauses = iter(PAUSES)
        while True:
            try:
                message = await self._sent(request, question)
                if message.stop_reason != "end_turn":  # A stream that ends early raises nothing.
                    raise failures.unfinished(message.stop_reason)
                return "".join(block.text for block in message.content if block.type == "text")
            except PassingError as error:
                pause = next(pauses, None)
                if pause is None or (error.wait or 0) > LONGEST_PAUSE:
                    raise
                await asyncio.sleep(pause if error.wait is None else error.wait)

    async def _sent(self, request: dict[str, Any], question: Question) -> Message:
        worst = Tokens(cache_written=question.tokens, output=question.most_tokens)
        try:
            async with (
                self._ledger.holding(worst),
                asyncio.timeout(LONGEST_REPLY * self._access.timeout),
                self._sdk.messages.stream(**request) as stream,
            ):
                return await self._read(stream)
        except anthropic.APIError as error:
            raise failures.explained(error, self._access) from None
        except TimeoutError:
            raise failures.silence(self._access) from None

    async def _read(self, stream: AsyncMessageStream[Any]) -> Message:
        """What was streamed is paid for, however it ends."""
        message: Message | None = None
        try:
            async for event in stream:
                if message or event.type == "message_start":  # There is no snapshot before that.
                    message = stream.current_message_snapshot
        except (ValueError, LookupError, RuntimeError):  # An event that is broken off, or out of order.
            raise failures.cut_short() from None
        finally:
            if message:
                self._ledger.add(_tokens(message))
        if message:
            return message
        if "event-stream" in stream.response.headers.get("content-type", ""):
            raise failures.cut_short()
        raise LastingError(f"The server's answer is not that of a Messages API. {failures.SET_ADDRESS}")


@asynccontextmanager
async def connected(access: Access, ledger: Ledger) -> AsyncIterator[Client]:
    failures.require_usable(access)
    try:
        sdk = anthropic.AsyncAnthropic(
            api_key=access.key or NO_KEY,
            base_url=access.address,
            timeout=access.timeout,
            max_retries=0,
            open_telemetry=False,
        )
    except (ValueError, ImportError):  # Their text may quote the proxy's password.
        raise LastingError(f"The proxy's address is not an http or https URL. {failures.SET_PROXY}") from None
    async with sdk:
        yield Client(sdk, access, ledger)


def _request(question: Question, model: str) -> dict[str, Any]:
    content = [*map(_block, (*question.shared, *question.parts))]
    if question.shared:
        content[len(question.shared) - 1]["cache_control"] = {"type": "ephemeral"}
    request = {
        "model": model,
        "max_tokens": question.most_tokens,
        "system": question.system,
        "messages": [{"role": "user", "content": content}],
    }
    if question.shape:
        schema = anthropic.transform_schema(question.shape)
        request["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
    return request


def _block(part: Part) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part.encode(errors="replace").decode()}
    source = {"type": "base64", "media_type": part.media_type, "data": base64.b64encode(part.data).decode()}
    # Shrunk silently, it would come back with coordinates in other pixels.
    return {"type": "image", "source": source, "transformations": {"oversized_image": "error"}}


def _tokens(message: Message) -> Tokens:
    usage = message.usage
    # A stream tells its output only at its end.
    streamed = sum(tokens_in(block.text) for block in message.content if block.type == "text")
    return Tokens(
        usage.input_tokens or 0,
        usage.cache_creation_input_tokens or 0,
        usage.cache_read_input_tokens or 0,
        usage.output_tokens or 0 if message.stop_reason else streamed,
    )
