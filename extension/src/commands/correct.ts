import { ThemeIcon, window } from "vscode";
import { changePage } from "../editing/change";
import { whileMarked } from "../editing/highlight";
import { CORRECTIONS } from "../editing/kinds";
import { linkOf, type Page, selectionOf } from "../editing/page";
import { correctionTarget } from "../editing/targets";

export async function correct(page: Page): Promise<void> {
  const { client, editor, uri } = page;
  const range = selectionOf(page);
  const { title, ranges } = await correctionTarget(client, uri, range);
  const items = CORRECTIONS.map(({ kind, label, hint, codicon }) => ({
    label,
    description: hint,
    iconPath: new ThemeIcon(codicon),
    correction: kind,
  }));
  const item = await whileMarked(editor.document.uri, ranges, () =>
    window.showQuickPick(items, { title, placeHolder: "How should this part of the design be read?" }),
  );
  if (item) await changePage(client, { command: "tracewind.correct", argument: { uri, range, kind: item.correction } });
}

export async function removeCorrection(page: Page): Promise<void> {
  const { corrections } = await linkOf(page);
  if (!corrections.length) {
    void window.showInformationMessage("This page has no stored corrections.");
    return;
  }
  const items = corrections.map(({ id, label }) => ({ id, label }));
  const options = { title: "Remove a correction", placeHolder: "Its area will be read again without it" };
  const item = await window.showQuickPick(items, options);
  if (!item) return;
  await changePage(page.client, { command: "tracewind.forget", argument: { uri: page.uri, correction: item.id } });
}
