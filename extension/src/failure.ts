/** The user stopped the work or declined it, so there is nothing to report. */
export class Cancelled extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
