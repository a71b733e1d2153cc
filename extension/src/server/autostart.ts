import { existsSync } from "node:fs";
import path from "node:path";
import { Disposable, type TextDocument, workspace } from "vscode";
import { PYTHON_SETTING } from "../settings";
import type { Server } from "./server";

/** Starts the server once a Tracewind page is open, and follows the interpreter setting. Other HTML starts nothing. */
export function autostart(server: Server): Disposable {
  const startFor = (documents: readonly TextDocument[]) => {
    if (workspace.isTrusted && documents.some(isTracewindPage)) void server.startQuietly();
  };
  startFor(workspace.textDocuments);
  return Disposable.from(
    workspace.onDidOpenTextDocument((document) => startFor([document])),
    workspace.onDidGrantWorkspaceTrust(() => startFor(workspace.textDocuments)),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(PYTHON_SETTING)) void server.restartIfNeeded();
    }),
  );
}

function isTracewindPage({ languageId, uri }: TextDocument): boolean {
  const { dir, name } = path.parse(uri.fsPath);
  return languageId === "html" && uri.scheme === "file" && existsSync(path.join(dir, `${name}.tracewind.json`));
}
