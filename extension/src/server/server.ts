import { isDeepStrictEqual } from "node:util";
import { EventEmitter, type LogOutputChannel } from "vscode";
import type { ExecuteCommandMiddleware, LanguageClient } from "vscode-languageclient/node";
import type { Claude } from "../claude/claude";
import { Cancelled } from "../failure";
import type { NeedsSetUp } from "../install/interpreter";
import { showFailure } from "../ui/failures";
import type { Status } from "../ui/status";
import { requireTrust } from "../ui/trust";
import { startClient } from "./client";
import { Crashes } from "./crashes";
import type { Installation } from "./installation";
import type { Drafted } from "./protocol";

/** The language server's life: one for the window, started when first needed and again after a crash. */
export class Server {
  private client: LanguageClient | undefined;
  private variables: NodeJS.ProcessEnv = {};
  private wasNeeded = false;
  private lastChange: Promise<unknown> = Promise.resolve();
  private readonly crashes = new Crashes();
  private readonly changes = new EventEmitter<void>();
  /** Fires when the server may answer differently about the same text: it has started, or changed a page's files. */
  readonly onDidChange = this.changes.event;
  private readonly drafts = new EventEmitter<Drafted>();
  readonly onDidDraft = this.drafts.event;

  constructor(
    private readonly installation: Installation,
    private readonly status: Status,
    private readonly log: LogOutputChannel,
    readonly claude: Claude,
    private readonly middleware: ExecuteCommandMiddleware,
  ) {}

  get running(): LanguageClient | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** The running server, for a command of the user's. Offers the set-up if that is needed. */
  connect(): Promise<LanguageClient> {
    return this.start((plan) => {
      this.status.show("settingUp");
      return this.installation.askAndSetUp(plan);
    });
  }

  /** Starts the server unasked, so without a dialog or a notification: only the status bar tells of trouble. */
  async startQuietly(): Promise<LanguageClient | undefined> {
    try {
      return await this.start(() => Promise.reject(new Cancelled()));
    } catch (error) {
      if (!(error instanceof Cancelled)) this.log.error(error as Error);
      return undefined;
    }
  }

  async restartIfNeeded(): Promise<void> {
    if (!this.wasNeeded) return;
    await this.stop();
    await this.startQuietly();
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.end());
  }

  private async end(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // The client kills a server that does not answer.
    await client?.dispose().catch((error) => this.log.warn(`The server did not stop by itself: ${error}`));
  }

  private start(setUp: (plan: NeedsSetUp) => Promise<string>): Promise<LanguageClient> {
    requireTrust();
    this.wasNeeded = true;
    return this.inTurn(async () => {
      const variables = await this.claude.account.variables();
      if (this.running && !isDeepStrictEqual(variables, this.variables)) await this.end();
      if (this.running) return this.running;
      this.variables = variables;
      try {
        this.status.show("starting");
        const choice = await this.installation.choose();
        const python = choice.kind === "ready" ? choice.python : await setUp(choice);
        this.status.show("starting");
        this.client = await startClient({
          python,
          cwd: this.installation.storage,
          variables,
          log: this.log,
          middleware: this.middleware,
          onDidChangeLink: () => this.changes.fire(),
          onDidDraft: (draft) => this.drafts.fire(draft),
          onReview: (review) => this.claude.reviews.show(review),
          onCrash: () => this.recover(),
        });
        this.status.show("running");
        this.changes.fire();
        return this.client;
      } catch (error) {
        this.status.show(error instanceof Cancelled ? "needsSetUp" : "stopped");
        throw error;
      }
    });
  }

  private recover(): void {
    this.client = undefined;
    if (this.crashes.allowsRestartAt(Date.now())) {
      this.log.warn("The server crashed. Restarting it.");
      void this.startQuietly();
      return;
    }
    this.status.show("stopped");
    const advice = 'See the log, then run "Tracewind: Restart server".';
    showFailure(new Error(`Tracewind's server keeps crashing. ${advice}`), this.log);
  }

  /** Starts and stops run one at a time, so that two commands never make two servers. */
  private inTurn<T>(change: () => Promise<T>): Promise<T> {
    const result = this.lastChange.then(change);
    this.lastChange = result.catch(() => undefined);
    return result;
  }
}
