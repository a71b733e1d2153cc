import path from "node:path";
import { commands, Uri, window, workspace } from "vscode";
import { pickDesign } from "../designs/picker";
import { Cancelled } from "../failure";
import { execute, NeedsForce } from "../server/requests";
import type { Server } from "../server/server";
import { plainText } from "../ui/plainText";
import { withProgress } from "../ui/progress";
import { requireTrust } from "../ui/trust";

interface Destination {
  readonly output?: string;
  readonly force?: boolean;
}

const REPLACE = "Replace";
const RENAME = "Choose another name…";

export async function generate(server: Server, image?: Uri): Promise<void> {
  requireTrust();
  const design = image ?? (await pickDesign("Generate from design", "Pick a picture of a page"));
  if (design.scheme !== "file") {
    throw new Error(`${path.basename(design.path)} is not a file on disk. Save a copy and generate from that.`);
  }
  const { page, summary } = await generateAskingToReplace(server, design);
  await openAndSave(Uri.parse(page));
  void commands.executeCommand("setContext", "tracewind.hasGenerated", true);
  void window.showInformationMessage(plainText(summary));
}

async function generateAskingToReplace(server: Server, design: Uri) {
  const title = plainText(`Generating from ${path.basename(design.fsPath)}`);
  let destination: Destination = {};
  while (true) {
    const client = await server.connect();
    const argument = { design: design.toString(), ...destination };
    try {
      return await withProgress(title, (progress) => execute(client, "tracewind.generate", argument, progress));
    } catch (error) {
      if (!(error instanceof NeedsForce)) throw error;
      destination = await askWhereToWrite(error.message, design, destination);
    }
  }
}

async function askWhereToWrite(refusal: string, design: Uri, refused: Destination): Promise<Destination> {
  const options = { modal: true, detail: plainText(refusal) };
  const answer = await window.showWarningMessage("Replace the existing page?", options, RENAME, REPLACE);
  if (answer === REPLACE) return { ...refused, force: true };
  if (answer !== RENAME) throw new Cancelled();
  const defaultUri = Uri.joinPath(design, "..", `${path.parse(design.fsPath).name}-2.html`);
  const output = await window.showSaveDialog({ title: "Name the new page", defaultUri, filters: { HTML: ["html"] } });
  if (!output) throw new Cancelled();
  return { output: output.toString() };
}

/** An edit leaves the page unsaved. Format-on-save would make the fresh page look edited by the user. */
async function openAndSave(page: Uri): Promise<void> {
  const { document } = await window.showTextDocument(page, { preview: false });
  // The editor guessed a new page's indentation while it was still empty.
  if (workspace.getConfiguration("editor", document).get("detectIndentation")) {
    await commands.executeCommand("editor.action.detectIndentation");
  }
  await commands.executeCommand("workbench.action.files.saveWithoutFormatting");
  if (document.isDirty && !(await document.save())) {
    throw new Error(`${page.fsPath} could not be saved. Check its folder's permissions, then save it yourself.`);
  }
}
