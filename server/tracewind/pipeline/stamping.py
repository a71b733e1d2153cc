"""Note in a changed record what its markup was written from, and which section each addition came with."""

import hashlib
import json
from collections.abc import Callable

from pydantic import JsonValue

from tracewind.core.additions import entries
from tracewind.core.record import FORMAT_VERSION, THEME_CSS, Fingerprint, Record, Section, with_whole_numbers
from tracewind.core.schema import Node, Schema
from tracewind.writers.stylesheet import guest_tokens
from tracewind.writers.type_classes import theme_of

HASH_LENGTH = 12


def section_hash(schema: Schema, node: Node) -> str:
    """Of all that its markup depends on. Boxes only say where in the design it lay."""
    styles = {run.style: schema.type.styles[run.style] for each in node.walk() for run in each.runs}
    pictures = [schema.assets[name] for each in node.walk() for name in each.assets]
    return _hash(
        [
            _described(node, lambda _: True),
            {name: style.model_dump(exclude_defaults=True) for name, style in styles.items()},
            [
                [each.file, each.alt, *(each.original.model_dump().values() if each.original else ())]
                for each in pictures
            ],
            [schema.breakpoint, schema.pinned],
        ]
    )


def frame_hash(schema: Schema) -> str:
    frame = _described(schema.root, lambda node: not node.region)
    # In a project, a class may hold a colour's value.
    named = json.dumps(frame) if schema.project else ""
    spelt = [value for name, value in sorted(schema.colours.items()) if f'"{name}"' in named]
    return _hash([schema.title, schema.language, schema.pinned, frame, *spelt])


def tokens_of(record: Record) -> dict[str, str]:
    """What its schema asks of the theme now."""
    theme = theme_of(record.tree)
    return dict((guest_tokens(theme) if record.guest else theme).tokens)


def generated_tokens(record: Record) -> dict[str, str]:
    """A record of format 1 does not list them, and nothing could rebuild from its schema."""
    return record.tokens or tokens_of(record)


def stamped(before: Record, after: Record) -> Record:
    """A hash that was out of date stays so: that edit of the layout is still to be built."""
    olds, nodes = {each.id: each for each in before.written}, {node.id: node for node in after.tree.sections}
    built = {node.id: section_hash(before.tree, node) for node in before.tree.sections}
    changed = [each.id for each in after.written if each != olds.get(each.id)] or [each.id for each in after.written]
    listed = before.model_copy(update={"tokens": generated_tokens(before)})
    now, then = (entries(each.model_dump(by_alias=True, exclude={"page"})) for each in (after, listed))
    theme = after.files.get(THEME_CSS)
    grew = bool(changed) and before.files.get(THEME_CSS, theme) != theme

    boxes = {node.id: node.box for node in before.tree.sections}
    is_same_export = [each.sha256 for each in before.designs] == [each.sha256 for each in after.designs]

    def stamp(section: Section) -> Section:
        old, is_first = olds.get(section.id), section.id == changed[0]
        is_built = section != old if section.built_from is None else section.built_from == built.get(section.id)
        adds = {*(old.adds if old else ()), *(now - then - {("files", THEME_CSS)} if is_first else ())} & now
        notes = {"adds": tuple(sorted(adds)), "theme": theme if is_first and grew else old and old.theme}
        if is_built and section.id in nodes:
            notes["built_from"] = section_hash(after.tree, nodes[section.id])
        is_in_place = section.id in nodes and nodes[section.id].box == boxes.get(section.id)
        if old and is_same_export and is_in_place:
            section = section.model_copy(update={"fingerprint": _of_one_export(old.fingerprint, section.fingerprint)})
        return section.model_copy(update=notes)

    return after.model_copy(
        update={
            "version": FORMAT_VERSION,
            "files": after.files | {THEME_CSS: before.files[THEME_CSS]} if grew else after.files,
            "built_from": frame_hash(after.tree) if after.built_from == frame_hash(before.tree) else after.built_from,
            "page": tuple(part if isinstance(part, str) else stamp(part) for part in after.page),
        }
    )


def _of_one_export(old: Fingerprint, new: Fingerprint) -> Fingerprint:
    """Hashes are all of the recorded export. One of a later export would make the others' noise pass for changes."""
    return new if new.pixels == old.pixels else new.model_copy(update={"pixels": None})


def _described(node: Node, is_open: Callable[[Node], bool]) -> JsonValue:
    if not is_open(node):
        return node.id
    own = node.model_dump(mode="json", exclude_defaults=True, exclude={"box", "children"})
    return [own, *(_described(child, is_open) for child in node.children if child.inherits)]


def _hash(value: JsonValue) -> str:
    return hashlib.sha256(json.dumps(with_whole_numbers(value), sort_keys=True).encode()).hexdigest()[:HASH_LENGTH]
