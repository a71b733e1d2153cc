"""The TypeScript that React's and Vue's files share: imports, the types of props, and arrays of data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from tracewind.core.tags import INDENT
from tracewind.writers.stacks.dialects import expression, module_path, string
from tracewind.writers.stacks.lines import WIDTH
from tracewind.writers.stacks.tree import Cell, Import, Loop, Row

CODE_SUFFIXES = (".ts", ".tsx", ".vue")


def import_lines(imports: Iterable[Import], file: Path) -> list[str]:
    """Packages first, then components, then pictures."""
    by_source: dict[Path | str, list[Import]] = {}
    for each in dict.fromkeys(imports):
        by_source.setdefault(each.source, []).append(each)
    order = sorted(by_source, key=lambda at: (isinstance(at, Path), _is_picture(at), str(at).lower()))
    return [
        line for at in order for line in _import(by_source[at], at if isinstance(at, str) else module_path(at, file))
    ]


def interface(loop: Loop, icon: str, picture: str) -> list[str]:
    """`icon` and `picture` are the types of such imports."""
    nested = {each.array: f"{each.props}[]" for each in loop.template.loops}

    def type_of(name: str, cell: Cell) -> str:
        if isinstance(cell, Import):
            return icon if cell.is_icon else picture
        plain = "string" if isinstance(cell, str) else "boolean" if isinstance(cell, bool) else "number"
        return nested.get(name, plain)

    types = {name: sorted({type_of(name, row[name]) for row in loop.rows}) for name in loop.rows[0]}
    return [
        f"interface {loop.props} {{",
        *(f"{INDENT}{name}: {' | '.join(each)};" for name, each in types.items()),
        "}",
    ]


def array(loop: Loop) -> list[str]:
    return [f"const {loop.array}: {loop.props}[] = [", *_rows(loop.rows, INDENT), "];"]


def listed(start: str, entries: Sequence[str], end: str) -> list[str]:
    """Braces, on one line if they fit."""
    line = f"{start}{{ {', '.join(entries)} }}{end}"
    if len(line) <= WIDTH or len(entries) == 1:
        return [line]
    return [f"{start}{{", *(INDENT + entry + "," * (not entry.startswith("...")) for entry in entries), f"}}{end}"]


def file_text(blocks: Iterable[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _import(imports: Sequence[Import], module: str) -> list[str]:
    only_types = all(each.is_type for each in imports)
    default = next((each.name for each in imports if each.exported is None), None)
    named = [
        "type " * (each.is_type and not only_types) + " as ".join(dict.fromkeys((each.exported, each.name)))
        for each in sorted(imports, key=lambda each: (each.is_type, each.name))
        if each.exported
    ]
    start, end = "import type " if only_types else "import ", f" from {string(module)};"
    return listed(start + (f"{default}, " if default else ""), named, end) if named else [f"{start}{default}{end}"]


def _is_picture(source: Path | str) -> bool:
    return isinstance(source, Path) and source.suffix not in CODE_SUFFIXES


def _rows(rows: Sequence[Row], indent: str) -> Iterator[str]:
    """Either each row has one line or none does."""
    flat = [{name: expression(cell) for name, cell in row.items() if not isinstance(cell, tuple)} for row in rows]
    lines = [f"{indent}{{ {', '.join(f'{name}: {cell}' for name, cell in row.items())} }}," for row in flat]
    if len(flat[0]) == len(rows[0]) and max(map(len, lines)) <= WIDTH:
        yield from lines
        return
    for row in rows:
        yield from (f"{indent}{{", *entry_lines(row, indent + INDENT), f"{indent}}},")


def entry_lines(row: Mapping[str, Cell], indent: str) -> Iterator[str]:
    for name, cell in row.items():
        if isinstance(cell, tuple):
            yield from (f"{indent}{name}: [", *_rows(cell, indent + INDENT), f"{indent}],")
        else:
            yield f"{indent}{name}: {expression(cell)},"
