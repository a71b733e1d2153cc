import type { CorrectionKind } from "../server/protocol";

interface Choice {
  readonly kind: CorrectionKind;
  readonly label: string;
  readonly hint: string;
  readonly codicon: string;
}

/** What the user can say about a misread area, in the editor and in the preview. */
export const CORRECTIONS: readonly Choice[] = [
  { kind: "picture", label: "Keep as one picture", hint: "A logo, a chart, a product shot", codicon: "file-media" },
  { kind: "read", label: "Read as text and boxes", hint: "It was taken for a picture", codicon: "symbol-text" },
  { kind: "grid", label: "Make it a grid", hint: "Like items in rows and columns", codicon: "extensions" },
  { kind: "list", label: "Make it a list", hint: "Like items, one after another", codicon: "list-unordered" },
  { kind: "table", label: "Make it a table", hint: "Rows of cells", codicon: "table" },
  { kind: "ignore", label: "Ignore it", hint: "A cookie banner, a mouse pointer", codicon: "eye-closed" },
];
