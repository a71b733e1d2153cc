"""An open file in the test editor: its text, its positions and its undo."""

import re

import pytest
from lsprotocol import types

both_encodings = pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
LINES = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")


def capabilities(encoding, markup=types.MarkupKind.Markdown):
    return types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=[encoding]),
        window=types.WindowClientCapabilities(True, types.ShowMessageRequestClientCapabilities()),
        text_document=types.TextDocumentClientCapabilities(
            hover=types.HoverClientCapabilities(content_format=[markup])
        ),
        workspace=types.WorkspaceClientCapabilities(
            file_operations=types.FileOperationClientCapabilities(did_rename=True), workspace_folders=True
        ),
    )


class Buffer:
    def __init__(self, editor, path):
        self.editor, self.path, self.uri = editor, path, path.as_uri()
        self.text, self.version, self._earlier = path.read_bytes().decode(), 1, []
        self.id = types.TextDocumentIdentifier(self.uri)
        editor.buffers[self.uri] = self
        editor.open(self.uri, self.text)

    def type(self, text):
        self._earlier.append(self.text)
        self._set(text)

    def replace(self, old, new):
        assert old in self.text
        self.type(self.text.replace(old, new, 1))

    def undo(self):
        self._set(self._earlier.pop())

    def save(self):
        self.path.write_bytes(self.text.encode())
        self.editor.client.text_document_did_save(types.DidSaveTextDocumentParams(self.id))

    def close(self):
        del self.editor.buffers[self.uri]
        self.editor.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    def apply(self, change):
        if change.text_document.version != self.version:
            return False
        text = self.text
        for edit in reversed(change.edits):
            start, end = (self.offset(each.line, each.character) for each in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        self.type(text)
        return True

    def position(self, offset):
        lines = re.split(r"\r\n|\r|\n", self.text[:offset])
        return {"line": len(lines) - 1, "character": self._units(lines[-1])}

    def offset(self, line, character):
        lines = LINES.findall(self.text)
        column = next(at for at in range(len(lines[line]) + 1) if self._units(lines[line][:at]) == character)
        return sum(map(len, lines[:line])) + column

    def range(self, first, last=None):
        """From the start of one piece of text to the end of the next `last`."""
        start = self.text.index(first)
        end = self.text.index(last, start) + len(last) if last else start + len(first)
        return {"start": self.position(start), "end": self.position(end)}

    def cursor(self, at):
        return dict.fromkeys(("start", "end"), self.position(self.text.index(at)))

    def within(self, chosen):
        if isinstance(chosen, types.Range):
            return self.text[slice(*(self.offset(each.line, each.character) for each in (chosen.start, chosen.end)))]
        return self.text[self.offset(**chosen["start"]) : self.offset(**chosen["end"])]

    async def run(self, command, **arguments):
        return await self.editor.execute(f"tracewind.{command}", {"uri": self.uri, **arguments})

    async def ask(self, request, **arguments):
        return await self.editor.request(f"tracewind/{request}", {"uri": self.uri, **arguments})

    async def hover(self, at):
        position = types.Position(**self.position(self.text.index(at) + 1))
        return await self.editor.request(types.TEXT_DOCUMENT_HOVER, types.HoverParams(self.id, position))

    def _set(self, text):
        self.text, self.version = text, self.version + 1
        self.editor.change(self.uri, text, self.version)

    def _units(self, text):
        if self.editor.initialized.capabilities.position_encoding == "utf-8":
            return len(text.encode())
        return len(text.encode("utf-16-le")) // 2
