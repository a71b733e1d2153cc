import path from "node:path";
import { commands, type TextDocument, Uri, window, workspace } from "vscode";
import { askForInstruction } from "../claude/wishes";
import { pickDesign, pickPage } from "../designs/picker";
import { askForPlace, besideTaken, pickPlace } from "../designs/places";
import { Cancelled } from "../failure";
import type { GenerateOptions } from "../server/protocol";
import { ask, execute, NeedsForce } from "../server/requests";
import type { Server } from "../server/server";
import { chosenEngine, chosenLayout, claudeLabels, claudeSettings, wantsRefining } from "../settings";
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
  const design = await chosen(image, "Generate from design", "Pick a picture of a page");
  await generateFrom(server, design, chosenEngine() === "claude" ? await forClaude(server) : {});
}

/** Two designs that are selected together show one page, on a desktop and on a phone. */
export async function generateFromSelection(server: Server, image?: Uri, selected: readonly Uri[] = []): Promise<void> {
  if (selected.length < 2) return generate(server, image);
  if (selected.length > 2) throw new Error("Select one design, or a desktop and a phone design of the same page.");
  await generateFromPair(server, selected[0], selected[1]);
}

export async function generateFromPair(server: Server, one?: Uri, other?: Uri): Promise<void> {
  const title = "Generate from desktop and phone designs";
  const first = (await chosen(one, title, "Pick the desktop design")).toString();
  const second = (await chosen(other, title, "Pick the phone design of the same page")).toString();
  const { design, mobile } = await ask(await server.connect(), "tracewind/pair", { first, second });
  await generateFrom(server, Uri.parse(design), { mobile });
}

export async function generateWithClaude(server: Server, image?: Uri): Promise<void> {
  const title = "Generate with Claude";
  const design = await chosen(image, title, "Pick a picture of a page");
  const instruction = await askForInstruction(title);
  await generateFrom(server, design, { ...(await forClaude(server)), instruction });
}

export async function generateFromSketch(server: Server, image?: Uri): Promise<void> {
  const title = "Generate from sketch";
  const design = await chosen(image, title, "Pick a drawing or a wireframe");
  const instruction = await askForInstruction(title);
  await generateFrom(server, design, { ...(await forClaude(server)), instruction, sketch: true });
}

async function chosen(image: Uri | undefined, title: string, hint: string): Promise<Uri> {
  requireTrust();
  const design = image ?? (await pickDesign(title, hint));
  if (design.scheme === "file") return design;
  throw new Error(`${path.basename(design.path)} is not a file on disk. Save a copy and generate from that.`);
}

async function forClaude(server: Server): Promise<GenerateOptions> {
  await server.claude.account.prepareToSend();
  return { engine: "claude", claude: claudeSettings(), labels: claudeLabels() };
}

/** With Claude, the draft opens first, and its sections change while the user may be working. */
async function generateFrom(server: Server, design: Uri, options: GenerateOptions): Promise<void> {
  const page = await pickPage(design);
  let draft: Promise<TextDocument> | undefined;
  const listener = server.onDidDraft((drafted) => {
    if (drafted.design === design.toString()) draft = openAndSave(Uri.parse(drafted.uri));
  });
  const all = { ...options, ...page, layout: chosenLayout(), refine: wantsRefining() };
  let result: { page: string; summary: string };
  try {
    result = await generateAskingToReplace(server, design, all);
  } finally {
    listener.dispose();
    const document = await draft;
    // Only the active editor can be saved unformatted, and taking the focus now could catch the user's typing.
    if (document && document === window.activeTextEditor?.document) await saveActive(document);
  }
  if (!draft) await openAndSave(Uri.parse(result.page));
  void commands.executeCommand("setContext", "tracewind.hasGenerated", true);
  void window.showInformationMessage(plainText(result.summary));
}

async function generateAskingToReplace(server: Server, design: Uri, options: GenerateOptions) {
  const title = plainText(`Generating from ${path.basename(design.fsPath)}`);
  let destination: Destination = { output: await pickPlace(await server.connect(), design) };
  while (true) {
    const client = await server.connect();
    const argument = { design: design.toString(), ...options, ...destination };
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
  const taken = refused.output
    ? Uri.parse(refused.output)
    : Uri.joinPath(design, "..", `${path.parse(design.fsPath).name}.html`);
  return { output: await askForPlace(besideTaken(taken)) };
}

async function openAndSave(page: Uri): Promise<TextDocument> {
  const { document } = await window.showTextDocument(page, { preview: false });
  // The editor guessed a new page's indentation while it was still empty.
  if (workspace.getConfiguration("editor", document).get("detectIndentation")) {
    await commands.executeCommand("editor.action.detectIndentation");
  }
  await saveActive(document);
  return document;
}

/** An edit leaves the page unsaved. Format-on-save would make the fresh page look edited by the user. */
async function saveActive(document: TextDocument): Promise<void> {
  await commands.executeCommand("workbench.action.files.saveWithoutFormatting");
  if (document.isDirty && !(await document.save())) {
    throw new Error(`${document.fileName} could not be saved. Check its folder's permissions, then save it yourself.`);
  }
}
