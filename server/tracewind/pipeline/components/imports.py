"""Add the imports that a file now needs, and take out what only dropped markup used."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import count

from tree_sitter import Node

from tracewind.align.splices import Splice, line_end_of, replacing, spliced
from tracewind.align.tokens import Span
from tracewind.pipeline.components.changes import Need
from tracewind.pipeline.components.files import File, parsed_file
from tracewind.pipeline.components.scripts import DEFAULT, Imported, descendants
from tracewind.pipeline.components.syntax import named_children, span_of
from tracewind.pipeline.components.vue import scripts_in

TYPES = ("type_alias_declaration", "interface_declaration")
SETUP_SCRIPT = re.compile(r"<script\b[^>]*\bsetup\b")
EMPTY_SCRIPT = re.compile(r'\A<script setup lang="ts">\s*</script>\s*')
FOLLOWING_SPACE = re.compile(r"[ \t]*(?:\r?\n)?")


def need(file: File, name: str, source: str, exported: str) -> Need:
    """Under the name that the file has for it, or else under one that is free."""
    known = (each for each, it in file.script.imports.items() if (it.source, it.exported) == (source, exported))
    free = (each for number in count(1) if (each := name + str(number) * (number > 1)) not in file.mentions)
    return Need(file.path, next(known, None) or next(free), source, exported)


def with_imports(file: File, needs: Iterable[Need]) -> File:
    for each in needs:
        is_there = each.name in file.script.imports or (not each.name and each.source in _modules(file))
        if not is_there and (not each.name or each.name in file.mentions):
            file = parsed_file(file.path, spliced(file.text, [_importing(file, each)]))
    return file


def without_unused(file: File, before: File, declared: Collection[str], is_ours: Callable[[Imported], bool]) -> File:
    """`declared` are the names of the arrays and the components of the loops that went."""
    while True:
        script = file.script
        unused = [name for name, times in file.mentions.items() if times == 1 < before.mentions[name]]
        splices = [
            _unimporting(file, script.imports[name])
            for name in unused
            if name in script.imports and is_ours(script.imports[name])
        ]
        for name in (each for each in unused if each in script.declared):
            statement = script.declared[name].statement
            is_plain = statement.type != "export_statement" and all(
                each.type != "comment" for each in descendants(statement)
            )
            if is_plain and (name in declared or (declared and statement.type in TYPES)):
                splices.append(_removing(file, statement))
        if not splices:
            is_emptied = file.is_vue and not EMPTY_SCRIPT.match(before.text)
            return parsed_file(file.path, EMPTY_SCRIPT.sub("", file.text, 1)) if is_emptied else file
        file = parsed_file(file.path, spliced(file.text, splices[:1]))


def _modules(file: File) -> list[str]:
    return [*map(file.script.module_of, file.script.import_statements)]


def _importing(file: File, wanted: Need) -> Splice:
    script, end = file.script, line_end_of(file.text)
    specifier = wanted.name if wanted.name == wanted.exported else f"{wanted.exported} as {wanted.name}"
    beside = [each for each in script.imports.values() if each.source == wanted.source and each.exported != DEFAULT]
    if (
        beside
        and wanted.name
        and wanted.exported != DEFAULT
        and "import type" not in script.source(beside[-1].statement)
    ):
        return Splice(Span(beside[-1].node.end_byte, beside[-1].node.end_byte), f", {specifier}")
    last = script.import_statements[-1] if script.import_statements else None
    like = script.source(last) if last else '"";'
    quote = "'" if like.rstrip(";").endswith("'") and "'" not in wanted.source else '"'
    names = f"{wanted.name if wanted.exported == DEFAULT else f'{{ {specifier} }}'} from " * bool(wanted.name)
    line = f"import {names}{quote}{wanted.source}{quote}{';' * like.endswith(';')}"
    if file.is_vue and not SETUP_SCRIPT.search(file.text):
        language = ' lang="ts"' * (not scripts_in(file.text) or 'lang="ts"' in file.text)
        at = int(file.text.startswith("\ufeff"))
        return Splice(Span(at, at), f"<script setup{language}>{end}{line}{end}</script>{end}{end}")
    folder = wanted.source.rpartition("/")[0]
    alike = [each for each in script.import_statements if folder and script.module_of(each).startswith(f"{folder}/")]
    last = next((each for each in reversed(alike) if script.module_of(each) < wanted.source), last)
    if alike and wanted.source < script.module_of(alike[0]):
        last = next(reversed(script.import_statements[: script.import_statements.index(alike[0])]), None)
    if last:
        at = (
            len(file.text[: file.text.find("\n", last.end_byte)].rstrip("\r"))
            if "\n" in file.text[last.end_byte :]
            else last.end_byte
        )
        return Splice(Span(at, at), end + line)
    # After "use client", and above a comment, which is about what follows it.
    prologue = [each for each in named_children(script.root)[:1] if script.source(each).startswith(("'", '"'))]
    if prologue or file.is_vue:
        at = prologue[0].end_byte if prologue else scripts_in(file.text)[-1].start
        return Splice(Span(at, at), end * (1 + bool(prologue)) + line)
    at = int(file.text.startswith("\ufeff"))
    return Splice(Span(at, at), line + end * (1 if script.import_statements else 2))


def _unimporting(file: File, imported: Imported) -> Splice:
    others = [
        each for each in file.script.imports.values() if each.statement == imported.statement and each != imported
    ]
    if not others:
        return _removing(file, imported.statement)
    span = span_of(imported.node)
    if comma := re.match(r"\s*,\s*(?=[\w{])", file.text[span.end :]):
        return Splice(Span(span.start, span.end + comma.end()), "")
    return Splice(Span(len(file.text[: span.start].rstrip().removesuffix(",")), span.end), "")


def _removing(file: File, statement: Node) -> Splice:
    """With the blank line after it, if another stands before."""
    span = replacing(file.text, span_of(statement), []).span
    before = file.text[: span.start]
    is_apart = not before.strip() or before.replace("\r", "").endswith(("\n\n", ">\n"))
    blank = FOLLOWING_SPACE.match(file.text, span.end)
    return Splice(Span(span.start, blank.end() if blank and is_apart and "\n" in blank[0] else span.end), "")
