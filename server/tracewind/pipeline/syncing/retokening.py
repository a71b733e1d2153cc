"""Merge the tokens whose values changed into the user's theme."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from tracewind.core.digest import unformatted
from tracewind.pipeline.linking import encode_source
from tracewind.pipeline.stamping import generated_tokens, tokens_of
from tracewind.pipeline.styling import Styles
from tracewind.pipeline.syncing.updating import Update
from tracewind.writers.theme_source import declared_tokens, with_tokens, with_values


@dataclass(frozen=True, eq=False)
class Retokening:
    update: Update
    styles: Styles
    design_wins: Callable[[str], bool]  # From a token's name.

    @cached_property
    def changed(self) -> dict[str, str]:
        """With their new values."""
        return {name: new for name, new in tokens_of(self.update.record).items() if self._old.get(name, new) != new}

    @property
    def has_additions(self) -> bool:
        return bool(tokens_of(self.update.record).keys() - self._old.keys())

    @cached_property
    def applied(self) -> dict[str, str]:
        own = declared_tokens(self.styles.theme()) if self._due else {}
        return {
            name: new
            for name, new in self._due.items()
            if _is_same(own.get(name, ""), self._old[name]) or self.design_wins(name)
        }

    @property
    def problems(self) -> dict[str, str]:
        yours = {name: f"{name}: {value}" for name, value in self._theirs.items()}
        return {
            name: f"you have {yours.get(name, f'no {name}')} in the theme, and the design has {new}"
            for name, new in self._due.items()
            if name not in self.applied
        }

    @cached_property
    def theme(self) -> str:
        css = with_values(self.styles.theme(), self.applied)
        lacking = [token for token in self.applied.items() if token[0] not in declared_tokens(css)]
        return with_tokens(css, lacking, "inline" if self.update.record.guest else "")

    @cached_property
    def _old(self) -> dict[str, str]:
        return generated_tokens(self.update.link.record)

    @cached_property
    def _theirs(self) -> dict[str, str]:
        return self.styles.tokens() if self.changed else {}

    @cached_property
    def _due(self) -> dict[str, str]:
        return {name: new for name, new in self.changed.items() if not _is_same(self._theirs.get(name, ""), new)}


def _is_same(first: str, second: str) -> bool:
    return unformatted(encode_source(first)) == unformatted(encode_source(second))
