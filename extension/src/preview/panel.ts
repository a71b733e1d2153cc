import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import {
  Disposable,
  type FileRenameEvent,
  languages,
  RelativePattern,
  Selection,
  type TextEditor,
  TextEditorRevealType,
  TextEditorSelectionChangeKind,
  Uri,
  type WebviewPanel,
  window,
  workspace,
} from "vscode";
import { DESIGN_EXTENSIONS } from "../designs/images";
import { changePage } from "../editing/change";
import { editorRange, flash } from "../editing/highlight";
import { editorsOf, focusPage, isPageEditor } from "../editing/page";
import { messageOf } from "../failure";
import { STYLESHEETS } from "../server/client";
import type { Preview, Range } from "../server/protocol";
import { ask } from "../server/requests";
import type { Server } from "../server/server";
import { coalesced } from "./coalesce";
import type { FromWebview, ToWebview } from "./messages";
import { shellHtml } from "./shell";

const PAUSE_BETWEEN_UPDATES_MS = 100;
const PAGE_FILES_GLOB = `**/*.{${[...DESIGN_EXTENSIONS, "css", "woff", "woff2", "ttf", "otf"].join(",")}}`;

export interface Surroundings {
  readonly server: Server;
  /** The folder of the webview's script and stylesheet. */
  readonly dist: Uri;
  reportingFailure(work: () => unknown): Promise<void>;
}

/** Keeps a webview showing the HTML file that was last active. */
export class PreviewPanel {
  private root: { uri: string; watcher: Disposable } | undefined;
  /** What the webview's messages are about: it lags behind `page` until that has rendered. */
  private rendered: Uri | undefined;
  private filesVersion = 0;
  private versionAtLastCursor: number | undefined;
  private isClosed = false;
  private readonly refresh = coalesced(async () => {
    await this.update().catch((error) => this.post({ type: "failure", message: messageOf(error) }));
    await delay(PAUSE_BETWEEN_UPDATES_MS);
  });

  constructor(
    readonly panel: WebviewPanel,
    private page: Uri,
    private readonly surroundings: Surroundings,
  ) {
    const { server, dist, reportingFailure } = surroundings;
    const listeners = Disposable.from(
      panel.webview.onDidReceiveMessage((message) => reportingFailure(() => this.receive(message))),
      panel.onDidChangeViewState(this.refresh),
      server.onDidChange(() => this.reloadFiles()),
      workspace.onDidChangeTextDocument(({ document }) => {
        if (this.shows(document.uri) || languages.match(STYLESHEETS, document)) void this.refresh();
      }),
      workspace.onDidRenameFiles((rename) => this.followRename(rename)),
      window.onDidChangeActiveTextEditor((editor) => isPageEditor(editor) && this.follow(editor.document.uri)),
      window.onDidChangeTextEditorSelection(({ textEditor, kind }) => this.moveCursor(textEditor, kind)),
    );
    panel.onDidDispose(() => {
      this.isClosed = true;
      listeners.dispose();
      this.root?.watcher.dispose();
    });
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    panel.webview.html = shellHtml(panel.webview, dist);
  }

  follow(page: Uri): void {
    if (this.shows(page)) return;
    this.page = page;
    this.versionAtLastCursor = undefined;
    void this.refresh();
  }

  private followRename({ files }: FileRenameEvent): void {
    for (const { oldUri, newUri } of files) {
      if (!`${this.page.path}/`.startsWith(`${oldUri.path}/`)) continue;
      this.follow(newUri.with({ path: newUri.path + this.page.path.slice(oldUri.path.length) }));
    }
  }

  private shows(uri: Uri): boolean {
    return uri.toString() === this.page.toString();
  }

  private async update(): Promise<void> {
    if (this.isClosed || !this.panel.visible) return;
    const page = this.page;
    this.panel.title = titleFor(page);
    if (!workspace.isTrusted) throw new Error("The preview works only in a trusted workspace.");
    const client = this.surroundings.server.running;
    if (!client) throw new Error("The preview is waiting for Tracewind's server. The status bar shows its state.");
    await workspace.openTextDocument(page);
    const preview = await ask(client, "tracewind/preview", { uri: page.toString() });
    if (this.isClosed || !this.shows(page)) return;
    this.allowFilesIn(preview.root);
    this.rendered = page;
    this.post({
      type: "show",
      page: page.toString(),
      preview: this.forWebview(preview),
      filesVersion: this.filesVersion,
    });
    const [editor] = editorsOf(page);
    if (editor) this.postCursor(editor, false);
  }

  private allowFilesIn(uri: string): void {
    if (uri === this.root?.uri) return;
    const { webview } = this.panel;
    webview.options = { ...webview.options, localResourceRoots: [this.surroundings.dist, Uri.parse(uri)] };
    const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.parse(uri), PAGE_FILES_GLOB));
    for (const on of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) on(() => this.reloadFiles());
    this.root?.watcher.dispose();
    this.root = { uri, watcher };
  }

  private reloadFiles(): void {
    this.filesVersion += 1;
    void this.refresh();
  }

  private forWebview({ base, root, link, ...rest }: Preview): Preview {
    const address = (uri: string) => this.panel.webview.asWebviewUri(Uri.parse(uri)).toString();
    const designs =
      link?.designs.map(({ picture, ...design }) => ({
        ...design,
        uri: picture ?? (design.uri && address(design.uri)),
      })) ?? [];
    return { ...rest, base: address(base), root: address(root), link: link && { ...link, designs } };
  }

  /** Typing moves the cursor too, but must leave the preview where the user scrolled it. */
  private moveCursor(editor: TextEditor, kind: TextEditorSelectionChangeKind | undefined): void {
    if (!this.shows(editor.document.uri)) return;
    const wasTyped =
      kind !== TextEditorSelectionChangeKind.Mouse && editor.document.version !== this.versionAtLastCursor;
    this.postCursor(editor, !wasTyped);
  }

  private postCursor({ document, selection }: TextEditor, scrollsToIt: boolean): void {
    this.versionAtLastCursor = document.version;
    const { line, character } = selection.active;
    // In a line's indentation, the user means what the line starts with.
    const position = { line, character: Math.max(character, document.lineAt(line).firstNonWhitespaceCharacterIndex) };
    this.post({ type: "cursor", position, scrollsToIt });
  }

  private post(message: ToWebview): void {
    if (!this.isClosed) void this.panel.webview.postMessage(message);
  }

  private async receive(message: FromWebview): Promise<void> {
    const { server } = this.surroundings;
    const page = this.rendered ?? this.page;
    const uri = page.toString();
    switch (message.type) {
      case "ready":
        return this.refresh();
      case "detect": {
        const detected = await ask(await server.connect(), "tracewind/detect", { uri });
        return this.post({ type: "detected", version: message.version, detected });
      }
      case "reveal":
        return revealCode(page, message.range);
      case "correct": {
        const { kind, design, box } = message;
        return changePage(await server.connect(), {
          command: "tracewind.correct",
          argument: { uri, kind, design, box },
        });
      }
      case "forget": {
        const argument = { uri, correction: message.correction };
        return changePage(await server.connect(), { command: "tracewind.forget", argument });
      }
    }
  }
}

/** Leaves the element unselected, so that a stray key cannot replace it. */
async function revealCode(page: Uri, range: Range): Promise<void> {
  const editor = await focusPage(page);
  const { start } = editorRange(range);
  editor.selection = new Selection(start, start);
  editor.revealRange(editor.selection, TextEditorRevealType.InCenterIfOutsideViewport);
  flash(page, [range]);
}

export function titleFor(page: Uri): string {
  return `Preview ${path.basename(page.fsPath)}`;
}
