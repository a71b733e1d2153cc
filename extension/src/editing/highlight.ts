import { type Disposable, OverviewRulerLane, Range, TextEditorRevealType, ThemeColor, type Uri, window } from "vscode";
import type * as protocol from "../server/protocol";
import { editorsOf } from "./page";

const FLASH_MS = 2500;

export function editorRange({ start, end }: protocol.Range): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/** Marks the elements that are about to change, for as long as `work` takes. */
export async function whileMarked<T>(page: Uri, ranges: protocol.Range[], work: () => Thenable<T>): Promise<T> {
  const marks = mark(page, ranges, "editor.findMatchHighlightBackground");
  try {
    return await work();
  } finally {
    marks.dispose();
  }
}

/** Marks new markup for a moment. */
export function flash(page: Uri, ranges: protocol.Range[]): void {
  const marks = mark(page, ranges, "diffEditor.insertedTextBackground");
  setTimeout(() => marks.dispose(), FLASH_MS);
}

export function reveal(page: Uri, range: protocol.Range): void {
  for (const editor of editorsOf(page)) {
    const isInView = editor.visibleRanges.some((visible) => visible.intersection(editorRange(range)));
    if (!isInView) editor.revealRange(editorRange(range), TextEditorRevealType.InCenter);
  }
}

function mark(page: Uri, ranges: protocol.Range[], colourId: string): Disposable {
  const colour = new ThemeColor(colourId);
  const decoration = window.createTextEditorDecorationType({
    backgroundColor: colour,
    overviewRulerColor: colour,
    overviewRulerLane: OverviewRulerLane.Full,
    // High-contrast themes have no background colours, only this.
    outline: "1px dotted transparent",
    outlineColor: new ThemeColor("contrastActiveBorder"),
  });
  for (const editor of editorsOf(page)) editor.setDecorations(decoration, ranges.map(editorRange));
  return decoration;
}
