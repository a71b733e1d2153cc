import { window } from "vscode";
import { changePage } from "../editing/change";
import { linkOf, type Page } from "../editing/page";
import type { Link } from "../server/protocol";

const AUTOMATIC_FONT = { slug: "auto", name: "Automatic", generic: "the closest to the design" };

export async function setPageWidth(page: Page): Promise<void> {
  const { designs } = await configurableLink(page);
  const answer = await window.showInputBox({
    title: "Set the page's width",
    prompt: "How wide a window does the design show, in CSS pixels? Sections that you edited stay as they are.",
    value: designs[0] && String(Math.round(designs[0].width)),
    validateInput: (text) => (/^\s*[1-9]\d*\s*(px)?\s*$/.test(text) ? undefined : "Enter a number, such as 1440."),
  });
  if (!answer) return;
  const argument = { uri: page.uri, width: Number.parseInt(answer, 10) };
  await changePage(page.client, { command: "tracewind.configure", argument });
}

export async function setPageFont(page: Page): Promise<void> {
  const { font, fonts } = await configurableLink(page);
  const items = [AUTOMATIC_FONT, ...fonts].map(({ slug, name, generic }) => ({
    slug,
    label: name,
    description: slug === (font ?? AUTOMATIC_FONT.slug) ? `${generic} (current)` : generic,
  }));
  const item = await window.showQuickPick(items, {
    title: "Set the page's font",
    placeHolder: "Sections that you edited stay as they are",
    matchOnDescription: true,
  });
  if (!item) return;
  await changePage(page.client, { command: "tracewind.configure", argument: { uri: page.uri, font: item.slug } });
}

async function configurableLink(page: Page): Promise<Link> {
  const link = await linkOf(page);
  if (link.configurable) return link;
  throw new Error("Only a page that Tracewind generated whole has a width and a font. Edit this one's theme instead.");
}
