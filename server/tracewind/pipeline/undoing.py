"""Put back the record that fits a page's text after an undo or a redo, with its tokens' values."""

from collections.abc import Iterable
from pathlib import Path

from tracewind.align.markup import parse
from tracewind.core.digest import file_digest
from tracewind.core.record import THEME_CSS, Record
from tracewind.pipeline.linking import Link, encode_source
from tracewind.pipeline.stamping import generated_tokens
from tracewind.pipeline.styling import Styles
from tracewind.writers.theme_source import declared_tokens, with_values


def theme_for(link: Link, record: Record) -> str | None:
    """None if it stays as it is. A value that the user has set is theirs."""
    styles, outgoing = Styles.of(link), generated_tokens(link.record)
    values = {name: value for name, value in record.tokens.items() if outgoing.get(name, value) != value}
    if not values or not styles.theme_path.exists():
        return None
    declared = declared_tokens(styles.theme())
    ours = {name: value for name, value in values.items() if declared.get(name) == outgoing[name]}
    return with_values(styles.theme(), ours) if ours else None


def with_theme_noted(link: Link, record: Record, theme: str) -> Record:
    """A theme that the user never edited must go on counting as ours."""
    before, after = (file_digest(THEME_CSS, encode_source(css)) for css in (Styles.of(link).theme(), theme))
    if not link.record.is_our_theme(before) or record.is_our_theme(after):
        return record
    return record.model_copy(update={"files": record.files | {THEME_CSS: after}})


def stylesheet_for(link: Link, texts: Iterable[str]) -> dict[Path, bytes]:
    """It serves the saved page, and each text that an undo or a redo can bring."""
    styles = Styles.of(link)
    if not styles.is_compiled_by_us():
        return {}
    built = styles.built([*styles.saved_pages(), *map(parse, texts)])
    return {link.destination.assets / name: data for name, data in built.items()}
