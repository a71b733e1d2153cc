// What the extension and the preview's webview say to each other.
import type { Box, CorrectionKind, Detected, Position, Preview, Range } from "../server/protocol";

/** The URIs in `preview` are the webview's own. */
export interface Shown {
  readonly type: "show";
  readonly page: string;
  readonly preview: Preview;
  /** Grows whenever a file that the page may use changes on disk. */
  readonly filesVersion: number;
}

export type ToWebview =
  | Shown
  | { type: "cursor"; position: Position; scrollsToIt: boolean }
  | { type: "detected"; version: string; detected: Detected }
  | { type: "failure"; message: string };

export type FromWebview =
  | { type: "ready" }
  | { type: "detect"; version: string }
  | { type: "reveal"; range: Range }
  | { type: "correct"; kind: CorrectionKind; design: number; box: Box }
  | { type: "forget"; correction: string };
