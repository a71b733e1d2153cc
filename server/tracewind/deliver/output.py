"""All that one run writes."""

from collections.abc import Mapping
from dataclasses import dataclass

from tracewind.core.record import Record


@dataclass(frozen=True)
class Output:
    record: Record  # It holds the page's text.
    assets: Mapping[str, bytes]  # By path in the assets folder.
