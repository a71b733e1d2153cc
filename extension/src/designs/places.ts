import path from "node:path";
import { type QuickPickItem, ThemeIcon, Uri, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { Cancelled } from "../failure";
import type { Proposal } from "../server/protocol";
import { ask } from "../server/requests";
import { plainText } from "../ui/plainText";

interface Item extends QuickPickItem {
  readonly uri?: string;
}

const FRAMEWORKS = { next: "Next.js", nuxt: "Nuxt", react: "React", vue: "Vue" };
const FILTERS: Record<string, string> = { ".html": "HTML", ".tsx": "React", ".vue": "Vue" };
const ELSEWHERE: Item = { label: "Choose another place…", iconPath: new ThemeIcon("folder-opened"), alwaysShow: true };

/** In a React or Vue project, its own stack is offered first. Anywhere else there is nothing to ask. */
export async function pickPlace(client: LanguageClient, design: Uri): Promise<string | undefined> {
  const { pages } = await ask(client, "tracewind/propose", { design: design.toString() });
  if (!pages[0] || pages.length === 1) return undefined;
  const options = { title: "Generate from design", placeHolder: "What should it become?", matchOnDescription: true };
  const item = await window.showQuickPick([...pages.map(itemFor), ELSEWHERE], options);
  if (!item) throw new Cancelled();
  return item.uri ?? askForPlace(Uri.parse(pages[0].uri));
}

/** For a page like this one. */
export async function askForPlace(defaultUri: Uri): Promise<string> {
  const extension = path.extname(defaultUri.path);
  const filters = { [FILTERS[extension] ?? "Page"]: [extension.slice(1)] };
  const output = await window.showSaveDialog({ title: "Name the new page", defaultUri, filters });
  if (!output) throw new Cancelled();
  return output.toString();
}

/** Beside a page that is taken. Where its folder names the route, it is the folder that gets another name. */
export function besideTaken(page: Uri): Uri {
  const { dir, name, ext } = path.posix.parse(page.path);
  const isRoute = name === "page" && ext === ".tsx";
  if (!isRoute) return page.with({ path: `${dir}/${name}-2${ext}` });
  return page.with({ path: `${path.posix.basename(dir) === "app" ? `${dir}/home` : dir}-2/page.tsx` });
}

function itemFor({ uri, framework, route }: Proposal): Item {
  const label = framework ? `${FRAMEWORKS[framework]} ${route ? `route ${route}` : "components"}` : "HTML page";
  const description = plainText(workspace.asRelativePath(Uri.parse(uri)));
  return { label: plainText(label), description, iconPath: new ThemeIcon("file-code"), uri };
}
