import { randomUUID } from "node:crypto";
import path from "node:path";
import { commands, Disposable, Range, type Tab, TabInputTextDiff, Uri, window, workspace } from "vscode";
import type { Review } from "../server/protocol";
import { plainText } from "../ui/plainText";

const SCHEME = "tracewind-proposal";
const ACCEPT = "Accept";

interface Open {
  readonly page: Uri;
  readonly text: string;
  decide(isAccepted: boolean): void;
}

/** Shows a proposed text beside the page, until the user accepts it, discards it or closes the tab. */
export class Reviews implements Disposable {
  private readonly open = new Map<string, Open>();
  private readonly listeners = Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: (uri) => this.open.get(uri.query)?.text,
    }),
    window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const id of closed.map(idOf)) if (id && !tabsOf(id).length) this.open.get(id)?.decide(false);
    }),
  );

  async show({ uri, text, message }: Review): Promise<boolean> {
    const page = Uri.parse(uri);
    const selection = firstChange((await workspace.openTextDocument(page)).getText(), text);
    const id = randomUUID();
    const title = `${path.basename(page.fsPath)} ↔ Claude's change`;
    try {
      return await new Promise<boolean>((decide, fail) => {
        this.open.set(id, { page, text, decide });
        const proposal = page.with({ scheme: SCHEME, query: id });
        commands
          .executeCommand("vscode.diff", page, proposal, title, { preview: false, selection })
          .then(() => window.showInformationMessage(plainText(message), ACCEPT, "Discard"))
          // The tab has the same two buttons, so a dismissed message decides nothing.
          .then((answer) => answer && decide(answer === ACCEPT), fail);
      });
    } finally {
      this.open.delete(id);
      await window.tabGroups.close(tabsOf(id));
    }
  }

  decideActive(isAccepted: boolean): void {
    this.open.get(idOf(window.tabGroups.activeTabGroup.activeTab) ?? "")?.decide(isAccepted);
  }

  /** For a command that has ended, and no longer waits for the answer. */
  discardFor(page: Uri): void {
    for (const review of this.open.values()) if (review.page.fsPath === page.fsPath) review.decide(false);
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

/** The diff editor's own jump to it can leave the text unscrolled. */
function firstChange(before: string, after: string): Range {
  const old = before.split("\n");
  const changed = after.split("\n").findIndex((each, index) => each !== old[index]);
  const line = Math.max(changed, 0);
  return new Range(line, 0, line, 0);
}

function idOf(tab: Tab | undefined): string | undefined {
  const input = tab?.input;
  return input instanceof TabInputTextDiff && input.modified.scheme === SCHEME ? input.modified.query : undefined;
}

function tabsOf(id: string): Tab[] {
  return window.tabGroups.all.flatMap(({ tabs }) => tabs).filter((tab) => idOf(tab) === id);
}
