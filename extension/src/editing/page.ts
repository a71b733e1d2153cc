import path from "node:path";
import {
  commands,
  languages,
  TabInputText,
  type TextDocument,
  type TextEditor,
  type Uri,
  ViewColumn,
  window,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { PAGE_FILES } from "../server/client";
import type { Link, Range } from "../server/protocol";
import { ask } from "../server/requests";
import type { Server } from "../server/server";
import { requireTrust } from "../ui/trust";

/** The page or component that a command was run on. */
export interface Page {
  readonly client: LanguageClient;
  readonly editor: TextEditor;
  readonly uri: string;
}

export function isPageEditor(editor: TextEditor | undefined): editor is TextEditor {
  return editor !== undefined && languages.match(PAGE_FILES, editor.document) > 0;
}

export async function activePage(server: Server): Promise<Page> {
  requireTrust();
  // While the preview has the focus, no text editor is active.
  const editor = window.activeTextEditor ?? window.visibleTextEditors.find(isPageEditor);
  if (editor?.document.isUntitled)
    throw new Error("This file is not on disk yet. Save it as .html, .tsx or .vue, then try again.");
  if (!isPageEditor(editor))
    throw new Error("This command works on an HTML, React or Vue file. Open one, then try again.");
  return { client: await server.connect(), editor, uri: editor.document.uri.toString() };
}

/** Shows an open page if none is visible: the walkthrough covers the page that it speaks of. */
export async function uncoverPage(): Promise<void> {
  if (window.activeTextEditor || window.visibleTextEditors.some(isPageEditor)) return;
  for (const { input, group } of window.tabGroups.all.flatMap(({ tabs }) => tabs).reverse()) {
    if (!(input instanceof TabInputText && /\.(html?|tsx|vue)$/i.test(input.uri.path))) continue;
    await window.showTextDocument(input.uri, { viewColumn: group.viewColumn });
    return;
  }
}

export function selectionOf({ client, editor }: Page): Range {
  return client.code2ProtocolConverter.asRange(editor.selection);
}

export async function linkOf({ client, editor, uri }: Page): Promise<Link> {
  const link = await ask(client, "tracewind/link", { uri });
  if (link) return link;
  const name = path.basename(editor.document.fileName);
  throw new Error(`${name} is not linked to a design. Run "Tracewind: Generate from design" first.`);
}

export function editorsOf(page: Uri): TextEditor[] {
  return window.visibleTextEditors.filter(({ document }) => document.uri.toString() === page.toString());
}

/** Focuses the page where it is visible, so that it never covers the preview. */
export async function focusPage(page: Uri): Promise<TextEditor> {
  return window.showTextDocument(page, { viewColumn: editorsOf(page)[0]?.viewColumn ?? ViewColumn.One });
}

/** Undoes the edit that led to `version`, and tells whether it could: not if anything has followed that edit. */
export async function undoVersion(page: TextDocument, version: number): Promise<boolean> {
  await focusPage(page.uri);
  const isLatest = page.version === version && !page.isClosed;
  if (isLatest) await commands.executeCommand("undo");
  return isLatest;
}
