import { type Disposable, Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import { PreviewPanel, type Surroundings, titleFor } from "./panel";

const VIEW_TYPE = "tracewind.preview";

/** The window's one preview: opened on request, and again after a reload. */
export class Previews implements Disposable {
  private current: PreviewPanel | undefined;
  private readonly serializer: Disposable;

  constructor(private readonly surroundings: Surroundings) {
    this.serializer = window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: async (panel, state: { page?: string } | undefined) => this.restore(panel, state?.page),
    });
  }

  open(page: Uri): void {
    if (this.current) {
      this.current.follow(page);
      this.current.panel.reveal(ViewColumn.Beside, true);
      return;
    }
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    this.adopt(window.createWebviewPanel(VIEW_TYPE, titleFor(page), place, { retainContextWhenHidden: true }), page);
  }

  dispose(): void {
    this.serializer.dispose();
  }

  private restore(panel: WebviewPanel, page: string | undefined): void {
    if (this.current || !page) {
      panel.dispose();
      return;
    }
    this.adopt(panel, Uri.parse(page));
    if (workspace.isTrusted) void this.surroundings.server.startQuietly();
  }

  private adopt(panel: WebviewPanel, page: Uri): void {
    this.current = new PreviewPanel(panel, page, this.surroundings);
    panel.onDidDispose(() => {
      this.current = undefined;
    });
  }
}
