import type { Preview } from "../src/server/protocol";
import { asFolder, type Files } from "./files";
import { replaceInSrcset } from "./urls";

const ATTRIBUTE_NAME = /^[a-z_][\w:.-]*$/i;

/** The page as an inert document that refers to its files by `blob:` addresses. */
export async function pageDocument(preview: Preview, files: Files): Promise<Document> {
  const page = new DOMParser().parseFromString(preview.html, "text/html");
  const base = asFolder(preview.base);
  const compiled = page.createElement("style");
  compiled.textContent = preview.css;
  page.head.prepend(compiled);
  await Promise.all([...page.querySelectorAll("*")].map((element) => adapt(element, base, files)));
  return page;
}

export function cssOf(page: Document): string {
  const sheets = [...page.querySelectorAll("style")].map((style) => style.textContent);
  return [...sheets, ...[...page.querySelectorAll("[style]")].map((element) => element.getAttribute("style"))].join(
    "\n",
  );
}

async function adapt(element: Element, base: string, files: Files): Promise<void> {
  if (element instanceof HTMLLinkElement) return inlineStylesheet(element, base, files);
  if (element.localName === "style") element.textContent = await files.css(element.textContent, base);
  for (const attribute of [...element.attributes]) {
    const { name, value } = attribute;
    // A half-typed tag has attributes such as `<p`, which parse but cannot be set.
    if (!ATTRIBUTE_NAME.test(name)) element.removeAttributeNode(attribute);
    else if (name === "style") attribute.value = await files.css(value, base);
    else if (name === "srcset") attribute.value = await replaceInSrcset(value, (address) => files.url(address, base));
    else if (namesFile(element, attribute)) attribute.value = await files.url(value, base);
  }
}

function namesFile({ localName: tag }: Element, { localName }: Attr): boolean {
  return ["src", "poster"].includes(localName) || (localName === "href" && ["image", "use"].includes(tag));
}

async function inlineStylesheet(link: HTMLLinkElement, base: string, files: Files): Promise<void> {
  if (!link.relList.contains("stylesheet") || link.relList.contains("alternate")) return link.remove();
  const style = link.ownerDocument.createElement("style");
  style.media = link.media;
  link.replaceWith(style);
  style.textContent = await files.stylesheet(link.getAttribute("href") ?? "", base);
}
