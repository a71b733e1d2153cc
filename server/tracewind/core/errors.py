"""The failures that a user is meant to read."""


class TracewindError(Exception):
    """Its message is one line that names the cause and the next step."""


class Cancelled(Exception):  # noqa: N818 - a request, not an error
    """The user stopped the work."""
