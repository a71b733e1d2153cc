import { type CancellationToken, ProgressLocation, window } from "vscode";

export interface Progress {
  readonly token: CancellationToken;
  report(message: string | undefined, percent?: number): void;
}

/** Shows work in a notification with a cancel button. */
export async function withProgress<T>(title: string, work: (progress: Progress) => Promise<T>): Promise<T> {
  return window.withProgress({ title, location: ProgressLocation.Notification, cancellable: true }, (bar, token) => {
    let shownPercent = 0;
    return work({
      token,
      report(message, percent = shownPercent) {
        bar.report({ message, increment: percent > shownPercent ? percent - shownPercent : undefined });
        shownPercent = Math.max(shownPercent, percent);
      },
    });
  });
}
