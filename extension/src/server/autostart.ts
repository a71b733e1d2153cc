import { existsSync } from "node:fs";
import path from "node:path";
import { Disposable, type FileRenameEvent, languages, type TextDocument, workspace } from "vscode";
import { DidRenameFilesNotification } from "vscode-languageclient/node";
import { isDesign } from "../designs/images";
import { PYTHON_SETTING } from "../settings";
import { COMPONENT_FILES, HTML_FILES, THEME_FILES } from "./client";
import type { Server } from "./server";

const RELATIVE_IMPORT = /from ["'](\.[^"']*)\/[^"'/]+["']/g;

/** Starts the server once Tracewind's files are opened or renamed, and follows the interpreter setting. */
export function autostart(server: Server): Disposable {
  const startFor = (documents: readonly TextDocument[]) => {
    if (workspace.isTrusted && documents.some(isOurs)) void server.startQuietly();
  };
  startFor(workspace.textDocuments);
  return Disposable.from(
    workspace.onDidOpenTextDocument((document) => startFor([document])),
    workspace.onDidGrantWorkspaceTrust(() => startFor(workspace.textDocuments)),
    workspace.onDidRenameFiles((rename) => startForRename(server, rename)),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(PYTHON_SETTING)) void server.restartIfNeeded();
    }),
  );
}

function isOurs(document: TextDocument): boolean {
  if (languages.match(THEME_FILES, document)) return true;
  if (languages.match(COMPONENT_FILES, document)) return isBesideRecord(document);
  if (!languages.match(HTML_FILES, document)) return false;
  const { dir, name } = path.parse(document.uri.fsPath);
  // A page that was renamed has left its record behind, but still names its stylesheet.
  return existsSync(path.join(dir, `${name}.tracewind.json`)) || document.getText().includes(".assets/styles.css");
}

/** A record lies among its page's components, and is named for their folder. The page imports from there. */
function isBesideRecord(component: TextDocument): boolean {
  const own = path.dirname(component.uri.fsPath);
  const imported = [...component.getText().matchAll(RELATIVE_IMPORT)].map(([, folder]) => path.join(own, folder ?? ""));
  return [own, ...imported].some((folder) => existsSync(path.join(folder, `${path.basename(folder)}.tracewind.json`)));
}

/** The language client passes renames on only while it runs. */
async function startForRename(server: Server, { files }: FileRenameEvent): Promise<void> {
  if (server.running || !workspace.isTrusted || !files.some(({ oldUri }) => mayBeLinked(oldUri.fsPath))) return;
  const records = await workspace.findFiles("**/*.tracewind.json", "**/node_modules/**", 1);
  if (!records.length) return;
  const client = await server.startQuietly();
  const renames = files.map(({ oldUri, newUri }) => ({ oldUri: oldUri.toString(), newUri: newUri.toString() }));
  await client?.sendNotification(DidRenameFilesNotification.type, { files: renames });
}

function mayBeLinked(file: string): boolean {
  return isDesign(file) || !path.extname(file) || /\.(html?|assets|designs|tracewind\.json)$/i.test(file);
}
