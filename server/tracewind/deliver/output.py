"""All that one run writes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tracewind.core.record import Record


@dataclass(frozen=True)
class Output:
    record: Record  # It holds the page's text.
    assets: Mapping[str, bytes]  # By path in the assets folder.
    copies: Mapping[Path, bytes] = field(default_factory=dict)  # Designs that are brought into the workspace.
