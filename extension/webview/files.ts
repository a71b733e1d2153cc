import { replaceInCss } from "./urls";

const NOTHING = "data:,";

interface Loaded {
  readonly blob: Blob;
  readonly url: string;
  readonly etag: string | null;
}

/**
 * The workspace's files as `blob:` addresses. The editor serves files to the webview but not to a frame inside it,
 * and this way the frame's policy need name no host at all.
 */
export class Files {
  private readonly cache = new Map<string, Promise<Loaded | undefined>>();
  private root = "";
  private version = 0;

  /** A file that has not changed keeps its address, so the page does not flicker. */
  use(root: string, version: number): void {
    const isSameRoot = asFolder(root) === this.root;
    if (isSameRoot && version === this.version) return;
    this.root = asFolder(root);
    this.version = version;
    for (const [address, earlier] of this.cache) {
      if (isSameRoot) {
        this.cache.set(address, reload(address, earlier));
      } else {
        this.cache.delete(address);
        void earlier.then(release);
      }
    }
  }

  async url(address: string, base: string): Promise<string> {
    if (/^\s*(#|data:)/i.test(address)) return address;
    const url = resolve(address, base);
    const loaded = url && (await this.load(url));
    return loaded ? loaded.url + url.hash : NOTHING;
  }

  async stylesheet(address: string, base: string, importers: string[] = []): Promise<string> {
    const url = resolve(address, base);
    const loaded = url && !importers.includes(url.href) && (await this.load(url));
    return loaded ? this.css(await loaded.blob.text(), url.href, [...importers, url.href]) : "";
  }

  css(text: string, base: string, importers: string[] = []): Promise<string> {
    return replaceInCss(text, async (address, isImport) =>
      isImport
        ? `data:text/css;charset=utf-8,${encodeURIComponent(await this.stylesheet(address, base, importers))}`
        : this.url(address, base),
    );
  }

  private async load({ origin, pathname }: URL): Promise<Loaded | undefined> {
    const address = origin + pathname;
    if (!plainPath(address).startsWith(plainPath(this.root))) return undefined;
    if (!this.cache.has(address)) this.cache.set(address, fetchFile(address));
    return this.cache.get(address);
  }
}

export function asFolder(address: string): string {
  return new URL(address.endsWith("/") ? address : `${address}/`).href;
}

function resolve(address: string, base: string): URL | undefined {
  return URL.canParse(address, base) ? new URL(address, base) : undefined;
}

/** The editor escapes more characters than a browser does. */
function plainPath(address: string): string {
  return address.replace(/%(?!2f|5c)([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

async function fetchFile(address: string): Promise<Loaded | undefined> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) return undefined;
  const blob = await response.blob().catch(() => undefined);
  return blob && { blob, url: URL.createObjectURL(blob), etag: response.headers.get("ETag") };
}

async function reload(address: string, earlier: Promise<Loaded | undefined>): Promise<Loaded | undefined> {
  const [old, fresh] = await Promise.all([earlier, fetchFile(address)]);
  const isSame = old?.etag && old.etag === fresh?.etag;
  release(isSame ? fresh : old);
  return isSame ? old : fresh;
}

function release(file: Loaded | undefined): void {
  if (file) URL.revokeObjectURL(file.url);
}
