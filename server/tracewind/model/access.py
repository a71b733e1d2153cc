"""Which model is asked, where, and within what limits."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

KEY_VARIABLE = "ANTHROPIC_API_KEY"
ADDRESS_VARIABLE = "ANTHROPIC_BASE_URL"
ANTHROPIC_ADDRESS = "https://api.anthropic.com"


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


@dataclass(frozen=True)
class Access:
    """The key and the address come from the environment, so that no message or file has to carry them."""

    model: str = "claude-sonnet-5-6"
    concurrency: int = 10  # Requests at a time.
    cap: float = 5  # US dollars for one run.
    timeout: float = 120  # Seconds of silence.
    reuses_replies: bool = True
    address: str = field(default_factory=lambda: _variable(ADDRESS_VARIABLE) or ANTHROPIC_ADDRESS)
    key: str = field(default_factory=lambda: _variable(KEY_VARIABLE), repr=False)

    @property
    def is_anthropic(self) -> bool:
        return self.address.rstrip("/") == ANTHROPIC_ADDRESS

    @property
    def host(self) -> str:
        """Without the password that an address may hold."""
        return urlsplit(self.address).netloc.rpartition("@")[2]
