import { commands, type Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";

const SHOW_COMMANDS = { command: "workbench.action.quickOpen", arguments: [">Tracewind: "] };

const STATES = {
  needsSetUp: { text: "$(cloud-download) Tracewind: set up", tooltip: "Set Tracewind up", command: "tracewind.setUp" },
  settingUp: { text: "$(sync~spin) Tracewind: setting up", tooltip: "Show the log", command: "tracewind.showLog" },
  starting: { text: "$(sync~spin) Tracewind: starting", tooltip: "Show the log", command: "tracewind.showLog" },
  running: { text: "$(check) Tracewind", tooltip: "Tracewind is running. Show its commands", ...SHOW_COMMANDS },
  stopped: { text: "$(error) Tracewind: stopped", tooltip: "Show Tracewind's commands", ...SHOW_COMMANDS },
};

export type State = keyof typeof STATES;

/** The server's state in the status bar. Hidden until Tracewind is first needed. */
export class Status implements Disposable {
  private readonly item = window.createStatusBarItem("server", StatusBarAlignment.Right);

  constructor() {
    this.item.name = "Tracewind";
  }

  show(state: State): void {
    const { text, tooltip, ...command } = STATES[state];
    this.item.text = text;
    this.item.tooltip = tooltip;
    this.item.command = { title: tooltip, ...command };
    this.item.backgroundColor = state === "stopped" ? new ThemeColor("statusBarItem.errorBackground") : undefined;
    this.item.show();
    void commands.executeCommand("setContext", "tracewind.isRunning", state === "running");
  }

  dispose(): void {
    this.item.dispose();
  }
}
