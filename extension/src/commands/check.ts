import path from "node:path";
import { commands, ViewColumn, window } from "vscode";
import type { Page } from "../editing/page";
import { execute } from "../server/requests";
import { plainText } from "../ui/plainText";
import { withProgress } from "../ui/progress";

const DIFFERENCE = "Show the difference";
const WEAK_SECTIONS = "List weak sections";

export async function checkPage({ client, editor, uri }: Page): Promise<void> {
  const title = plainText(`Checking ${path.basename(editor.document.fileName)}`);
  const { summary, diff, sections, notes } = await withProgress(title, (progress) =>
    execute(client, "tracewind.check", { uri }, progress),
  );
  // A section that is not in the page has no place for a hint.
  const isListed = sections.some(({ weak, line }) => weak && line !== null);
  const buttons = isListed ? [DIFFERENCE, WEAK_SECTIONS] : [DIFFERENCE];
  const message = plainText([`${summary}.`, ...notes].join(" "));
  void window.showInformationMessage(message, ...buttons).then((answer) => {
    const picture = client.protocol2CodeConverter.asUri(diff);
    if (answer === DIFFERENCE) void commands.executeCommand("vscode.open", picture, ViewColumn.Beside);
    if (answer === WEAK_SECTIONS) void commands.executeCommand("workbench.actions.view.problems");
  });
}
