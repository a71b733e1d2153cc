"""All that one run writes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tracewind.core.record import Record


@dataclass(frozen=True)
class Output:
    record: Record  # It holds the page as HTML.
    assets: Mapping[str, bytes]  # By path in the assets folder.
    copies: Mapping[Path, bytes] = field(default_factory=dict)  # Designs that are brought into the workspace.
    components: Mapping[Path, bytes] = field(default_factory=dict)  # Of a page in React or Vue.
    frame: str | None = None  # Such a page's own file.
    advice: str = ""  # What is left for the user to do.

    @property
    def page_text(self) -> str:
        return self.record.page_text if self.frame is None else self.frame
