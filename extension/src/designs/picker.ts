import path from "node:path";
import { type QuickPickItem, TabInputCustom, ThemeIcon, type Uri, window, workspace } from "vscode";
import { Cancelled } from "../failure";
import { DESIGN_EXTENSIONS, DESIGN_GLOB, extensionOf, inPickerOrder, isDesign, NOT_DESIGNS_GLOB } from "./images";

interface Item extends QuickPickItem {
  readonly image?: Uri;
}

const BROWSE: Item = { label: "Browse…", iconPath: new ThemeIcon("folder-opened"), alwaysShow: true };

export async function pickDesign(title: string, placeHolder: string): Promise<Uri> {
  const item = await window.showQuickPick(items(), { title, placeHolder, matchOnDescription: true });
  const design = item && (item.image ?? (await browse()));
  if (!design) throw new Cancelled();
  return design;
}

async function items(): Promise<Item[]> {
  const images = inPickerOrder(await workspace.findFiles(DESIGN_GLOB, NOT_DESIGNS_GLOB), activeImage());
  return [...images.map(itemFor), BROWSE];
}

function itemFor(image: Uri): Item {
  const folder = path.dirname(workspace.asRelativePath(image));
  const description = folder === "." ? undefined : folder;
  return { label: path.basename(image.fsPath), description, iconPath: new ThemeIcon("file-media"), image };
}

function activeImage(): Uri | undefined {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof TabInputCustom && isDesign(input.uri.fsPath) ? input.uri : undefined;
}

async function browse(): Promise<Uri | undefined> {
  const extensions = DESIGN_EXTENSIONS.flatMap((extension) => [extension, extension.toUpperCase()]);
  const chosen = await window.showOpenDialog({ title: "Pick a design", filters: { Designs: extensions } });
  return chosen?.[0];
}

/** Of a PDF. Other designs have only one. */
export async function pickPage(design: Uri): Promise<{ page?: number }> {
  if (extensionOf(design.fsPath) !== "pdf") return {};
  const page = await window.showInputBox({
    title: "Which page of the PDF?",
    value: "1",
    validateInput: (text) => (/^\s*[1-9]\d{0,5}\s*$/.test(text) ? undefined : "Type a page number, such as 2."),
  });
  if (page === undefined) throw new Cancelled();
  return { page: Number(page) };
}
