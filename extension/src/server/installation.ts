import { mkdir } from "node:fs/promises";
import { type ExtensionContext, type LogOutputChannel, window, workspace } from "vscode";
import { Cancelled } from "../failure";
import { readBundle } from "../install/bundle";
import {
  type Choice,
  chooseInterpreter,
  environmentsOf,
  type Machine,
  type NeedsSetUp,
  setUp,
} from "../install/interpreter";
import { installerVariables } from "../install/network";
import type { Task } from "../install/task";
import { configuredPython, networkSettings } from "../settings";
import { withProgress } from "../ui/progress";

/** Joins the installer, which knows nothing of the editor, to the editor's settings and dialogs. */
export class Installation {
  readonly storage: string;

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
  }

  async choose(): Promise<Choice> {
    await mkdir(this.storage, { recursive: true });
    return chooseInterpreter(await this.machine(), this.task());
  }

  async askAndSetUp(plan: NeedsSetUp): Promise<string> {
    const machine = await this.machine();
    await askToDownload(plan, machine.bundle.downloadBytes);
    return withProgress("Setting up Tracewind", ({ token, report }) => {
      const abort = new AbortController();
      token.onCancellationRequested(() => abort.abort());
      return setUp(machine, plan, { ...this.task(), report, signal: abort.signal });
    });
  }

  async retire(): Promise<void> {
    await environmentsOf(await this.machine()).retire();
  }

  private async machine(): Promise<Machine> {
    return {
      storage: this.storage,
      bundle: await readBundle(this.context.asAbsolutePath("extension/bundle")),
      configuredPython: configuredPython(),
      workspaces: (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
    };
  }

  private task(): Task {
    return { cwd: this.storage, env: installerVariables(process.env, networkSettings()), log: this.log };
  }
}

async function askToDownload(plan: NeedsSetUp, bytes: number): Promise<void> {
  const question = plan.isUpdate ? "Update Tracewind's Python packages?" : "Set up Tracewind?";
  const python = plan.base ? "" : ", and Python itself (about 30 MB more),";
  const detail =
    `This downloads about ${Math.round(bytes / 1e6)} MB of Python packages${python} into a private folder. ` +
    "After that, Tracewind works offline.";
  if (!(await window.showInformationMessage(question, { modal: true, detail }, "Download"))) throw new Cancelled();
}
