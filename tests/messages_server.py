"""A Messages API on the loopback address. It streams as the real one does, and rejects what that is known to reject."""

import base64
import io
import json
import math
import re
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

KEY = "dummy-key-for-tests"
MODELS = ("claude-sonnet-5-6", "claude-opus-5-6", "claude-haiku-5-5", "local-model")
PARAMETERS = {"model", "max_tokens", "messages", "system", "stream", "output_config", "metadata", "stop_sequences"}
UNSUPPORTED_KEYWORDS = {"oneOf", "minimum", "maximum", "minLength", "maxLength", "maxItems", "prefixItems"}
ERROR_TYPES = {
    400: "invalid_request_error", 401: "authentication_error", 402: "billing_error", 403: "permission_error",
    404: "not_found_error", 429: "rate_limit_error", 500: "api_error", 529: "overloaded_error",
}  # fmt: skip
TASKS = {
    "find the regions": "grounding", "say what": "outline", "from a sketch": "sketch", "write the section": "section",
    "change a part": "change", "judge": "judge", "the whole page": "page",
}  # fmt: skip
PATIENCE = 120  # Seconds, after which whatever was held back goes on, so that a test fails instead of hanging.


@dataclass(frozen=True)
class Reply:
    text: str = ""
    stop: str | None = "end_turn"  # None ends the stream half-way.
    status: int = 200
    headers: dict = field(default_factory=dict)
    hangs: bool = False
    breaks_with: int | None = None  # The status whose error comes in mid-stream.


@dataclass(frozen=True)
class Asked:
    body: dict

    @property
    def blocks(self):
        return self.body["messages"][0]["content"]

    @property
    def text(self):
        return "\n\n".join(block["text"] for block in self.blocks if block["type"] == "text")

    @property
    def images(self):
        sources = (block["source"] for block in self.blocks if block["type"] == "image")
        return [Image.open(io.BytesIO(base64.b64decode(source["data"]))) for source in sources]

    @property
    def task(self):
        title = re.search(r"# Task: (.*)", self.text)
        return next(task for words, task in TASKS.items() if words in title[1]) if title else "ping"

    @property
    def section(self):
        found = re.search(r'# Task: write the section "(.*?)"', self.text)
        return found and found[1]

    @property
    def is_repair(self):
        return "<faults>" in self.text

    @property
    def prefix(self):
        """What the prompt cache would store."""
        ends = [index + 1 for index, block in enumerate(self.blocks) if "cache_control" in block]
        settings = [self.body.get(name) for name in ("model", "system", "output_config")]
        return json.dumps([settings, self.blocks[: ends[-1]]]) if ends else None

    def part(self, tag):
        return re.search(rf"^<{tag}>\n(.*?)\n</{tag}>$", self.text, re.DOTALL | re.MULTILINE)[1]


class MessagesServer(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, answer):
        """`answer` takes what was asked, and gives a reply or just its text."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.key = answer, KEY
        self.asked, self.rejected, self.prefixes = [], [], set()
        self.connections = 0
        self.closing = threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}"

    def process_request(self, request, client_address):
        self.connections += 1
        super().process_request(request, client_address)

    def of(self, task):
        return [each for each in self.asked if each.task == task]


@contextmanager
def serving(answer):
    with MessagesServer(answer) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        with suppress(ConnectionError):  # The client may hang up.
            self._answer(self.rfile.read(int(self.headers["content-length"])))

    def _answer(self, data):
        server, asked = self.server, Asked(json.loads(data))
        if not re.fullmatch(r"(http://[^/]+)?/v1/messages", self.path):  # As a proxy, it gets the whole URL.
            return self.send_error(404)
        if server.key and self.headers["authorization"] != f"Bearer {server.key}":
            return self._fail(Reply("invalid API key", status=401))
        if asked.body["model"] not in MODELS:
            return self._fail(Reply(f"model: {asked.body['model']}", status=404))
        if problem := next(_problems(asked, len(data)), None):
            server.rejected.append(problem)
            return self._fail(Reply(problem, status=400))
        server.asked.append(asked)
        is_cached = asked.prefix in server.prefixes
        reply = server.answer(asked)
        reply = Reply(reply) if isinstance(reply, str) else reply
        if reply.hangs:
            return server.closing.wait(PATIENCE)
        if reply.status != 200:
            return self._fail(reply)
        server.prefixes.add(asked.prefix)  # Only once a reply begins.
        self._send(200, "text/event-stream", {}, "".join(map(_event, _events(asked, reply, is_cached))))
        return None

    def _fail(self, reply):
        self._send(reply.status, "application/json", reply.headers, json.dumps(_error(reply.status, reply.text)))

    def _send(self, status, kind, headers, body):
        self.send_response(status)
        for name, value in {"content-type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())


def _error(status, message):
    return {"type": "error", "error": {"type": ERROR_TYPES.get(status), "message": message}}


def _event(data):
    return f"event: {data['type']}\ndata: {json.dumps(data)}\n\n"


def _events(asked, reply, is_cached):
    kind = "cache_read_input_tokens" if is_cached else "cache_creation_input_tokens"
    usage = {"input_tokens": len(asked.text) // 4, "output_tokens": 1, kind: 1500 if asked.prefix else 0}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": asked.body["model"], "content": []}
    yield {"type": "message_start", "message": {**message, "stop_reason": None, "usage": usage}}
    yield {
        "type": "content_block_start",
        "index": 0,
        "content_block": {"type": "thinking", "thinking": "", "signature": ""},
    }
    yield {"type": "content_block_delta", "index": 0, "delta": {"type": "thinking_delta", "thinking": "<p>Hm.</p> {}"}}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "ping"}
    yield {"type": "content_block_start", "index": 1, "content_block": {"type": "text", "text": ""}}
    is_whole = reply.stop == "end_turn" and not reply.breaks_with
    text = reply.text if is_whole else reply.text[: len(reply.text) // 2]
    for start in range(0, len(text), 400):
        yield {
            "type": "content_block_delta",
            "index": 1,
            "delta": {"type": "text_delta", "text": text[start : start + 400]},
        }
    if reply.breaks_with:
        yield _error(reply.breaks_with, "Overloaded")
    elif reply.stop:
        yield {"type": "content_block_stop", "index": 1}
        yield {
            "type": "message_delta",
            "delta": {"stop_reason": reply.stop},
            "usage": {"output_tokens": len(text) // 4},
        }
        yield {"type": "message_stop"}


def _problems(asked, size):
    body, images = asked.body, asked.images
    yield from (f"{name}: not supported by this model" for name in body.keys() - PARAMETERS)
    if size > 32_000_000:
        yield "the request is larger than 32 MB"
    if not body.get("stream") or not 0 < body["max_tokens"] <= 64_000:
        yield "max_tokens is out of range, or the request does not stream"
    if [message["role"] for message in body["messages"]] != ["user"]:
        yield "an earlier turn was edited"
    if any(block["type"] == "text" and not block["text"].strip() for block in asked.blocks):
        yield "text content blocks must be non-empty"
    if sum("cache_control" in block for block in asked.blocks) > 4:
        yield "at most 4 blocks may have cache_control"
    for image, block in zip(images, (block for block in asked.blocks if block["type"] == "image"), strict=True):
        tokens = math.ceil(image.width / 28) * math.ceil(image.height / 28)
        if max(image.size) > (2000 if len(images) > 20 else 2576) or tokens > 4784:
            yield f"an image of {image.width}x{image.height} is oversized"
        if len(block["source"]["data"]) > 5_000_000 or block["source"]["media_type"] != Image.MIME[image.format]:
            yield "an image is over 5 MB, or not of its media type"
    if wanted := body.get("output_config", {}).get("format"):
        yield from _schema_problems(wanted["schema"], wanted["schema"].get("$defs", {}), ())


def _schema_problems(schema, definitions, inside):
    yield from (f"{keyword} is not supported" for keyword in schema.keys() & UNSUPPORTED_KEYWORDS)
    if schema.get("type") == "object" and schema.get("additionalProperties") is not False:
        yield "additionalProperties must be false"
    if name := schema.get("$ref", "").rpartition("/")[2]:
        yield from (
            ["recursive schemas are not supported"]
            if name in inside
            else _schema_problems(definitions[name], definitions, (*inside, name))
        )
    for inner in (
        *schema.get("properties", {}).values(),
        *schema.get("anyOf", ()),
        *filter(None, [schema.get("items")]),
    ):
        yield from _schema_problems(inner, definitions, inside)
