export interface Log {
  info(message: string): void;
}

/** What every step of an installation runs with. */
export interface Task {
  /** Never a workspace folder: version managers and uv take instructions from files in the current folder. */
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly log: Log;
  readonly signal?: AbortSignal;
  report?(message: string): void;
}
