const MOST_RESTARTS = 3;
const PERIOD_MS = 3 * 60_000;

/** Allows a few restarts in a while, so that a server that cannot stay up is not started for ever. */
export class Crashes {
  private recent: number[] = [];

  allowsRestartAt(timeMs: number): boolean {
    this.recent = [...this.recent.filter((earlier) => timeMs - earlier < PERIOD_MS), timeMs];
    return this.recent.length <= MOST_RESTARTS;
  }
}
