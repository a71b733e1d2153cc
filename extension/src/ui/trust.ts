import { commands, window, workspace } from "vscode";
import { Cancelled } from "../failure";

export function requireTrust(): void {
  if (workspace.isTrusted) return;
  const message = "Tracewind runs only in a trusted workspace. Trust this one, then try again.";
  void window.showWarningMessage(message, "Manage workspace trust").then((choice) => {
    if (choice) void commands.executeCommand("workbench.trust.manage");
  });
  throw new Cancelled();
}
