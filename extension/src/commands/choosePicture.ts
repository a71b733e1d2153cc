import path from "node:path";
import { ProgressLocation, type QuickPickItem, ThemeIcon, Uri, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { changePage } from "../editing/change";
import { Cancelled } from "../failure";
import type { Commands } from "../server/protocol";
import { ask } from "../server/requests";

type Choice = Commands["tracewind.choosePicture"]["argument"];

interface Item extends QuickPickItem {
  readonly file?: Uri;
}

const BROWSE: Item = { label: "Browse…", iconPath: new ThemeIcon("folder-opened"), alwaysShow: true };
const PICTURES = ["svg", "png", "jpg", "jpeg", "webp", "avif", "gif"];

export async function choosePicture(client: LanguageClient, choice: Choice): Promise<void> {
  const argument = choice.crop ? choice : { ...choice, file: (await pickFile(client, choice)).toString() };
  await changePage(client, { command: "tracewind.choosePicture", argument });
}

async function pickFile(client: LanguageClient, { uri, picture }: Choice): Promise<Uri> {
  const title = "Choose a file for this picture";
  const { files } = await window.withProgress({ location: ProgressLocation.Window, title: "Finding pictures" }, () =>
    ask(client, "tracewind/alternatives", { uri, picture }),
  );
  const options = { title, placeHolder: "The most alike come first", matchOnDescription: true };
  const item = await window.showQuickPick([...files.map((file) => itemFor(Uri.parse(file))), BROWSE], options);
  const browsing = { title, defaultUri: Uri.joinPath(Uri.parse(uri), ".."), filters: { Pictures: PICTURES } };
  const file = item && (item.file ?? (await window.showOpenDialog(browsing))?.[0]);
  if (!file) throw new Cancelled();
  return file;
}

function itemFor(file: Uri): Item {
  const description = path.dirname(workspace.asRelativePath(file));
  return { label: path.basename(file.fsPath), description, iconPath: file, file };
}
