"""What the printers know of the project that they print for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tracewind.core.icons import Icon
from tracewind.writers.stacks.tree import Import


@dataclass(frozen=True)
class Kit:
    """Paths are absolute, and hold no symbolic links."""

    kind: Literal["react", "vue"]
    page: Path  # The markup's own paths start at its folder.
    folder: Path  # Of the components.
    assets: Path
    router: Literal["app", "pages"] | None = None  # In Next.js.
    public: Path | None = None  # Its files are named by their URL.
    packaged: Callable[[Icon], Import | None] = lambda icon: None  # From one of the project's icon packages.
    buttons: Mapping[str, Path] = field(default_factory=dict)  # The components that exist, by their look.
    existing: Mapping[Path, str] = field(default_factory=dict)  # Files in the folder that stay, with their texts.
    has_font_module: bool = False  # That of Next.js, in a version that lets a font keep its family's name.

    def file(self, name: str) -> Path:
        return self.folder / f"{name}{'.tsx' if self.kind == 'react' else '.vue'}"

    def component(self, file: Path) -> Import:
        return Import(file.stem, file, file.stem if self.kind == "react" else None)
