import { type LogOutputChannel, window } from "vscode";
import { Cancelled, messageOf } from "../failure";
import { plainText } from "./plainText";

const SHOW_LOG = "Show log";

export function showFailure(error: unknown, log: LogOutputChannel): void {
  if (error instanceof Cancelled) return;
  log.error(messageOf(error));
  void window.showErrorMessage(plainText(messageOf(error)), SHOW_LOG).then((choice) => {
    if (choice === SHOW_LOG) log.show();
  });
}
