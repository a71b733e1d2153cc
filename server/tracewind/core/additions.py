"""What a change adds to the record's shared tables is stored with its section.

Two branches that appended to one table would conflict in git. In memory, the tables are whole.
"""

from typing import Any, Final, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat

from tracewind.core.corrections import Correction
from tracewind.core.schema import AssetSource, HexColour, Model, Name, TextSize, TextStyle

Json = dict[str, Any]
Table = Literal["files", "tokens", "colours", "assets", "fonts", "styles", "sizes", "leadings", "trackings"]
Entry = tuple[Table, str]

PATHS: Final[dict[Table, tuple[str, ...]]] = {
    "files": ("files",),
    "tokens": ("tokens",),
    "colours": ("schema", "colours"),
    "assets": ("schema", "assets"),
    "fonts": ("schema", "type", "fonts"),
    "styles": ("schema", "type", "styles"),
    "sizes": ("schema", "type", "sizes"),
    "leadings": ("schema", "type", "leadings"),
    "trackings": ("schema", "type", "trackings"),
}


class Additions(Model):
    """Entries of the record's tables of the same names, which came with a later change to this section."""

    files: dict[str, str] = Field({})
    tokens: dict[str, str] = Field({})
    colours: dict[Name, HexColour] = Field({})
    assets: dict[Name, AssetSource] = Field({})
    fonts: dict[Name, Name] = Field({})
    styles: dict[Name, TextStyle] = Field({})
    sizes: dict[Name, TextSize] = Field({})
    leadings: dict[Name, PositiveFloat] = Field({})
    trackings: dict[Name, float] = Field({})
    corrections: dict[NonNegativeInt, tuple[Correction, ...]] = Field({})  # By the design's number.


def entries(record: Json) -> set[Entry]:
    return {(table, name) for table in PATHS for name in _table(record, table)}


def named_entries(stored: object) -> object:
    """A section keeps only the names."""
    if not isinstance(stored, dict):
        return stored
    return sorted((table, name) for table, names in stored.items() if table in PATHS for name in names)


def gather(record: Json) -> None:
    """Puts the sections' entries into the tables. It raises what indexing does if the shape is wrong."""
    for section in _sections(record):
        for table, added in section.get("adds", {}).items():
            if table == "corrections":
                for design, areas in added.items():
                    corrections = record["designs"][int(design)].setdefault("corrections", {})
                    everything = [*corrections.get("areas", ()), *areas]
                    corrections["areas"] = sorted(everything, key=lambda area: reading_order(area["box"]))
            else:
                shared = _table(record, table)
                shared |= added | shared


def scatter(record: Json, holders: dict[tuple[int, int], str]) -> None:
    """The reverse. `holders` names the section of each correction, by its design's number and its own."""
    sections = {section["id"]: section for section in _sections(record)}
    owned = {name: section.pop("adds", ()) for name, section in sections.items()}
    for name, section in sections.items():
        for table, key in owned[name]:
            if key in (shared := _table(record, table)):
                section.setdefault("adds", {}).setdefault(table, {})[key] = shared[key]
    for table, key in (entry for each in owned.values() for entry in each):
        _table(record, table).pop(key, None)
    for index, design in enumerate(record["designs"]):
        corrections = design.pop("corrections", {})
        for number, area in enumerate(corrections.pop("areas", ())):
            if holder := sections.get(holders.get((index, number))):
                holder.setdefault("adds", {}).setdefault("corrections", {}).setdefault(str(index), []).append(area)
            else:
                corrections.setdefault("areas", []).append(area)
        design |= {"corrections": corrections} if corrections else {}


def reading_order(box: Any) -> tuple[float, ...]:
    left, top, right, bottom = box
    return top, left, bottom, right


def _sections(record: Json) -> list[Json]:
    return [part for part in record.get("page", ()) if isinstance(part, dict)]


def _table(record: Json, table: Table) -> Json:
    for key in PATHS[table]:
        record = record.setdefault(key, {})
    return record
