"""How long work reports where it is, and learns that it should stop."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from threading import Event

from tracewind.core.errors import Cancelled


class Stage(Enum):
    """The steps of a conversion, in order. Each value is shown to the user."""

    LOAD = "Loading the design"
    READ = "Reading the text"
    FIT = "Matching fonts"
    MEASURE = "Finding surfaces and pictures"
    PLAN = "Planning the layout"
    WRITE = "Writing the page"


@dataclass(frozen=True)
class Progress:
    on_stage: Callable[[Stage], None] = lambda _: None
    cancel: Event = field(default_factory=Event)
    on_news: Callable[[str], None] = lambda _: None  # For work that has no stages, such as waiting for a model.

    def enter(self, stage: Stage) -> None:
        self.check()
        self.on_stage(stage)

    def check(self) -> None:
        """Threads cannot be interrupted, so long loops call this."""
        if self.cancel.is_set():
            raise Cancelled
