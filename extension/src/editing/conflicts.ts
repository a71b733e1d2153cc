import path from "node:path";
import { commands, Disposable, EventEmitter, type Uri, window, workspace } from "vscode";
import { ask } from "../server/requests";
import type { Server } from "../server/server";
import { activePage } from "./page";

const SCHEME = "tracewind-design";

/** Shows a page beside what it would be if the design won each conflict. The diff follows the user's typing. */
export class Conflicts implements Disposable {
  private readonly changed = new EventEmitter<Uri>();
  private readonly listeners = Disposable.from(
    this.changed,
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: async (uri) => (await this.of(uri.with({ scheme: "file" }))).text,
    }),
    workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme === "file") this.changed.fire(document.uri.with({ scheme: SCHEME }));
    }),
  );

  constructor(private readonly server: Server) {}

  async show(given?: Uri): Promise<void> {
    const page = given ?? (await activePage(this.server)).editor.document.uri;
    const name = path.basename(page.fsPath);
    const { problems, text } = await this.of(page);
    if (!problems.length) return void window.showInformationMessage("The page has no conflict with its design.");
    // One in the theme has no place in the page's diff.
    if (text === (await workspace.openTextDocument(page)).getText()) {
      return commands.executeCommand("workbench.actions.view.problems");
    }
    const theirs = page.with({ scheme: SCHEME });
    this.changed.fire(theirs);
    await commands.executeCommand("vscode.diff", theirs, page, `${name}: the design's ↔ yours`, { preview: false });
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private async of(page: Uri) {
    return ask(await this.server.connect(), "tracewind/conflicts", { uri: page.toString() });
  }
}
