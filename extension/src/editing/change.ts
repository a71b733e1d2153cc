import { commands, type TextDocument, Uri, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { Cancelled } from "../failure";
import type { Change } from "../server/protocol";
import { execute, NeedsForce } from "../server/requests";
import { plainText } from "../ui/plainText";
import { withProgress } from "../ui/progress";
import { flash, reveal, whileMarked } from "./highlight";
import { undoVersion } from "./page";
import { targetOf } from "./targets";

const REPLACE = "Replace my edits";
const UNDO = "Undo";

/** Has the server change a page, showing what it works on, its progress and the result. */
export async function changePage(client: LanguageClient, change: Change): Promise<void> {
  const document = await workspace.openTextDocument(Uri.parse(change.argument.uri));
  const version = document.version;
  const target = await targetOf(client, change);
  const attempt = (force: boolean) => {
    if (document.version !== version && ("range" in change.argument || "position" in change.argument)) {
      throw new Error("The page changed meanwhile, so the selection may have moved. Try again.");
    }
    return withProgress(plainText(target.title), (progress) =>
      execute(client, change.command, { ...change.argument, force }, progress),
    );
  };
  const { summary, changed, ranges, conflicts, files } = await whileMarked(document.uri, target.ranges, async () => {
    try {
      return await attempt(change.argument.force ?? false);
    } catch (error) {
      if (!(error instanceof NeedsForce)) throw error;
      await askToReplace(error.message);
      return attempt(true);
    }
  });
  flash(document.uri, ranges);
  if (ranges[0]) reveal(document.uri, ranges[0]);
  // A change to a page of components may leave the file that asked for it as it was.
  const edited = files?.[0] ? await workspace.openTextDocument(Uri.parse(files[0])) : document;
  if (changed) void offerUndo(edited, plainText(summary));
  else void window.showInformationMessage(plainText(summary));
  if (conflicts && change.command === "tracewind.sync") {
    await commands.executeCommand("tracewind.showConflicts", document.uri);
  }
}

async function askToReplace(refusal: string): Promise<void> {
  const options = { modal: true, detail: plainText(refusal) };
  if ((await window.showWarningMessage("Replace your edits?", options, REPLACE)) !== REPLACE) throw new Cancelled();
}

/** The keyboard's undo does not reach the page while the preview has the focus. */
async function offerUndo(document: TextDocument, summary: string): Promise<void> {
  const version = document.version;
  if ((await window.showInformationMessage(summary, UNDO)) !== UNDO) return;
  if (await undoVersion(document, version)) return;
  void window.showInformationMessage("The page has changed since. Use the editor's own Undo to step back.");
}
