import path from "node:path";

export const IMAGE_EXTENSIONS = ["png", "jpg", "jpeg", "webp", "avif", "gif", "bmp", "tif", "tiff"];
/** A dropped SVG or PDF is seldom a design, so these are offered only where the user asks for one. */
export const DESIGN_EXTENSIONS = [...IMAGE_EXTENSIONS, "svg", "pdf"];

const inAnyCase = (word: string) => word.replace(/./g, (letter) => `[${letter}${letter.toUpperCase()}]`);

export const DESIGN_GLOB = `**/*.{${DESIGN_EXTENSIONS.map(inAnyCase).join(",")}}`;
export const NOT_DESIGNS_GLOB = "**/{node_modules,*.assets,.git,.venv}/**";

export const extensionOf = (file: string) => path.extname(file).slice(1).toLowerCase();

export function isImage(file: string): boolean {
  return IMAGE_EXTENSIONS.includes(extensionOf(file));
}

export function isDesign(file: string): boolean {
  return DESIGN_EXTENSIONS.includes(extensionOf(file));
}

/** The active image, then the others by path, each once. */
export function inPickerOrder<File extends { fsPath: string }>(images: File[], active: File | undefined): File[] {
  const others = images
    .filter((image) => image.fsPath !== active?.fsPath)
    .sort((a, b) => a.fsPath.localeCompare(b.fsPath, undefined, { numeric: true }));
  return active ? [active, ...others] : others;
}

/** The first image of a `text/uri-list` that the editor can read. Web addresses are never fetched. */
export function imageInUriList(list: string): string | undefined {
  return list.split(/\r?\n/).find((uri) => /^(file|vscode-[a-z]+):/.test(uri) && isImage(uri));
}
