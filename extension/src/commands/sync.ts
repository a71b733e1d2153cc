import path from "node:path";
import { type TextDocument, Uri, window } from "vscode";
import { pickDesign } from "../designs/picker";
import { changePage } from "../editing/change";
import { activePage, linkOf, type Page } from "../editing/page";
import { Cancelled } from "../failure";
import type { Server } from "../server/server";
import { plainText } from "../ui/plainText";

const RECORD = /\.tracewind\.json$/;
const STACK_PAGE = /"page": "([^"]+\.(?:tsx|vue))"/;

export async function updateFromDesign(page: Page): Promise<void> {
  const replaces = await designToReplace(page);
  const design = await pickDesign("Update from design", "Pick the design's new export");
  if (design.scheme !== "file") {
    throw new Error(`${path.basename(design.path)} is not a file on disk. Save a copy and update from that.`);
  }
  const argument = { uri: page.uri, design: design.toString(), replaces };
  await changePage(page.client, { command: "tracewind.sync", argument });
}

/** From the page, or from its record. */
export async function rebuildFromLayout(server: Server): Promise<void> {
  const record = window.activeTextEditor?.document;
  if (record && RECORD.test(record.uri.path)) {
    if (record.isDirty && !(await record.save())) throw new Cancelled();
    await window.showTextDocument(pageOf(record));
  }
  const { client, uri } = await activePage(server);
  await changePage(client, { command: "tracewind.sync", argument: { uri, layout: true } });
}

function pageOf(record: TextDocument): Uri {
  const page = STACK_PAGE.exec(record.getText())?.[1];
  return page
    ? Uri.joinPath(record.uri, "..", page)
    : record.uri.with({ path: record.uri.path.replace(RECORD, ".html") });
}

async function designToReplace(page: Page): Promise<number> {
  const { designs, sections } = await linkOf(page);
  if (designs.length === 1) return 0;
  const items = designs.map(({ uri }, index) => ({
    index,
    label: plainText(uri ? path.basename(Uri.parse(uri).fsPath) : "A design that is missing"),
    description: plainText(sections.flatMap(({ design, name }) => (design === index ? [name] : [])).join(", ")),
  }));
  const item = await window.showQuickPick(items, { title: "Update from design", placeHolder: "Which design changed?" });
  if (!item) throw new Cancelled();
  return item.index;
}
