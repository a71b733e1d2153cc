import { type QuickPickItem, QuickPickItemKind, window } from "vscode";
import { changePage } from "../editing/change";
import { whileMarked } from "../editing/highlight";
import { CORRECTIONS } from "../editing/kinds";
import { linkOf, type Page, selectionOf } from "../editing/page";
import { correctionTarget } from "../editing/targets";
import { setPageFont, setPageWidth } from "./configure";

interface Item extends QuickPickItem {
  run?(): Promise<void>;
}

export async function correct(page: Page): Promise<void> {
  const { client, editor, uri } = page;
  const range = selectionOf(page);
  const { title, ranges } = await correctionTarget(client, uri, range);
  const items: Item[] = [
    ...CORRECTIONS.map(({ kind, label, hint, codicon }) => ({
      label: `$(${codicon}) ${label}`,
      description: hint,
      run: () => changePage(client, { command: "tracewind.correct", argument: { uri, range, kind } }),
    })),
    { label: "whole page", kind: QuickPickItemKind.Separator },
    { label: "$(arrow-both) Set its width…", run: () => setPageWidth(page) },
    { label: "$(text-size) Set its font…", run: () => setPageFont(page) },
    { label: "$(trash) Remove a correction…", run: () => removeCorrection(page) },
  ];
  const item = await whileMarked(editor.document.uri, ranges, () => window.showQuickPick(items, { title }));
  await item?.run?.();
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
