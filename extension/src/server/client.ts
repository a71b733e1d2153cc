import { type LogOutputChannel, window } from "vscode";
import {
  CloseAction,
  ErrorAction,
  type ExecuteCommandMiddleware,
  LanguageClient,
  MessageType,
  RequestType,
  RevealOutputChannelOn,
  ShowMessageNotification,
} from "vscode-languageclient/node";
import { showFailure } from "../ui/failures";
import { plainText } from "../ui/plainText";
import type { Drafted, Review } from "./protocol";

/** Only logs its errors: we show our own, with a next step and a button to the log. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export const THEME_FILES = { scheme: "file", pattern: "**/{*.assets,assets/*}/theme.css" };
// Any of them may be a project's theme, to which the server offers edits.
export const STYLESHEETS = { scheme: "file", pattern: "**/*.css" };
export const HTML_FILES = { scheme: "file", language: "html" };
// By their names, since Vue is a language only where its extension is installed.
export const COMPONENT_FILES = { scheme: "file", pattern: "**/*.{tsx,vue}" };
// A component may take its data from one, which the server must then see as it is typed.
const SCRIPTS = { scheme: "file", pattern: "**/*.ts" };
export const PAGE_FILES = [HTML_FILES, COMPONENT_FILES];

export interface Launch {
  readonly python: string;
  readonly cwd: string;
  readonly variables: NodeJS.ProcessEnv;
  readonly log: LogOutputChannel;
  readonly middleware: ExecuteCommandMiddleware;
  onDidChangeLink(): void;
  onDidDraft(draft: Drafted): void;
  onReview(review: Review): Promise<boolean>;
  /** Called when a server that had started ends unasked. */
  onCrash(): void;
}

export async function startClient(launch: Launch): Promise<LanguageClient> {
  const { python, cwd, variables, log, middleware, onDidChangeLink, onDidDraft, onReview, onCrash } = launch;
  let hasStarted = false;
  const client = new QuietClient(
    "tracewind",
    "Tracewind",
    // Without -I, a file in the current folder could run in place of the package.
    {
      command: python,
      args: ["-I", "-m", "tracewind", "serve"],
      options: { cwd, env: { ...process.env, ...variables } },
    },
    {
      documentSelector: [...PAGE_FILES, STYLESHEETS, SCRIPTS],
      initializationOptions: { hoverImages: true, reviewsChanges: true },
      middleware,
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue }),
        closed() {
          // The client frees its commands only after this returns, and its successor registers the same ones.
          if (hasStarted) setTimeout(onCrash);
          return { action: CloseAction.DoNotRestart, message: "The server's process ended." };
        },
      },
    },
  );
  client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
    if (type === MessageType.Error) showFailure(message, log);
    else if (type === MessageType.Warning) void window.showWarningMessage(plainText(message));
    else void window.showInformationMessage(plainText(message));
  });
  client.onNotification("tracewind/didChangeLink", onDidChangeLink);
  client.onNotification("tracewind/didDraft", onDidDraft);
  client.onRequest(new RequestType<Review, boolean, void>("tracewind/review"), onReview);
  await client.start().catch((error) => log.error(error));
  hasStarted = client.isRunning();
  if (!hasStarted) {
    throw new Error(`Tracewind's server did not start. See the log, or run "Tracewind: Reinstall Python environment".`);
  }
  return client;
}
