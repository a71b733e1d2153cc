import path from "node:path";
import { type Position, type Uri, workspace } from "vscode";
import { pickDesign } from "../designs/picker";
import { changePage } from "../editing/change";
import type { Page } from "../editing/page";
import type { DesignSource } from "../server/protocol";
import type { Server } from "../server/server";

export async function insertPicked(server: Server, { editor }: Page): Promise<void> {
  const design = await pickDesign("Insert from design", "Pick a picture of a section or a component");
  await insert(server, editor.document.uri, editor.selection.active, await sourceOfFile(design));
}

export async function insert(server: Server, page: Uri, at: Position, source: DesignSource): Promise<void> {
  const argument = { uri: page.toString(), position: { line: at.line, character: at.character }, ...source };
  await changePage(await server.connect(), { command: "tracewind.insert", argument });
}

export function sourceOfBytes(name: string, bytes: Uint8Array): DesignSource {
  return { name, data: Buffer.from(bytes).toString("base64") };
}

/** The server can read only its own disk, which in a remote window is not the user's. */
export async function sourceOfFile(image: Uri): Promise<DesignSource> {
  if (image.scheme === "file") return { design: image.toString() };
  return sourceOfBytes(path.posix.basename(image.path), await workspace.fs.readFile(image));
}
