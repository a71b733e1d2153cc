import { Uri, workspace } from "vscode";
import { askForWish } from "../claude/wishes";
import { changePage } from "../editing/change";
import { type Page, selectionOf } from "../editing/page";
import type { Change, Commands, Engine } from "../server/protocol";
import type { Server } from "../server/server";
import { chosenEngine, claudeSettings } from "../settings";
import { choosePicture } from "./choosePicture";

type Part = Commands["tracewind.regenerate"]["argument"];

export function regenerateSelection(server: Server, page: Page, engine = chosenEngine()): Promise<void> {
  return regenerate(server, { uri: page.uri, range: selectionOf(page) }, engine);
}

/** For the change that a lens or a code action carries. Those know nothing of the chosen engine. */
export async function changeAsOffered(server: Server, change: Change): Promise<void> {
  if (change.command === "tracewind.regenerate") return regenerate(server, change.argument, chosenEngine());
  if (change.command === "tracewind.choosePicture") return choosePicture(await server.connect(), change.argument);
  return changePage(await server.connect(), change);
}

async function regenerate(server: Server, part: Part, engine: Engine): Promise<void> {
  const document = await workspace.openTextDocument(Uri.parse(part.uri));
  const version = document.version;
  const argument = engine === "claude" ? await asWished(server, part) : part;
  const client = await server.connect();
  if (document.version !== version && "range" in part) {
    throw new Error("The page changed meanwhile, so the selection may have moved. Try again.");
  }
  try {
    await changePage(client, { command: "tracewind.regenerate", argument });
  } finally {
    if (argument.instruction) server.claude.reviews.discardFor(document.uri);
  }
}

async function asWished(server: Server, part: Part): Promise<Part> {
  const { instruction, model } = await askForWish();
  if (!model) return { ...part, instruction };
  await server.claude.account.prepareToSend();
  return { ...part, engine: "claude", instruction, claude: { ...claudeSettings(), model } };
}
