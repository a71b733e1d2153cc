"""Why a question got no usable answer."""

from tracewind.core.errors import TracewindError


class ModelError(TracewindError):
    """Another question may fare better."""


class PassingError(ModelError):
    """The same question may fare better a little later."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait  # Seconds, if the server named any.


class SilenceError(ModelError):
    """The server took too long."""


class LastingError(TracewindError):
    """Every question would meet it, so the run stops."""


class NoKeyError(LastingError):
    """Nothing was sent."""
