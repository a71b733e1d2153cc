"""What the user chose for a run of the Claude engine, and what the run tells them."""

from dataclasses import dataclass, field

from tracewind.core.errors import TracewindError
from tracewind.model.access import Access
from tracewind.model.errors import LastingError
from tracewind.model.spending import Ledger


@dataclass(frozen=True)
class Options:
    access: Access
    instruction: str = ""
    labels: tuple[str, ...] = ()  # To look for, besides the usual ones.
    sketch: bool | None = None  # None leaves it to the model.


@dataclass
class Report:
    """Filled in as the run goes, so that it tells the truth however that ends."""

    ledger: Ledger
    sections: int = 0
    written: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def starting(cls, access: Access) -> "Report":
        return cls(Ledger(access.model, access.cap))

    @property
    def summary(self) -> str:
        noun = "section" if self.sections == 1 else "sections"
        return f"Claude wrote {len(self.written)} of {self.sections} {noun}; {self.ledger.summary}"

    def stopped(self, error: TracewindError, state: str) -> TracewindError:
        """`state` says what has become of the page."""
        used = f" Used: {self.ledger.summary}." if self.ledger.requests else ""
        return (LastingError if isinstance(error, LastingError) else TracewindError)(f"{error} {state}{used}")
