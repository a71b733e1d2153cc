import { readFile } from "node:fs/promises";
import path from "node:path";

export const MANIFEST_NAME = "bundle.json";

/** What packaging puts into the .vsix for the installer. On disk, paths are relative to the manifest. */
export interface Bundle {
  readonly wheel: string;
  readonly wheelSha256: string;
  readonly uv: string;
  /** The wheel's dependencies, as measured while packaging. */
  readonly downloadBytes: number;
}

export async function readBundle(folder: string): Promise<Bundle> {
  const bundle = JSON.parse(await readFile(path.join(folder, MANIFEST_NAME), "utf8")) as Bundle;
  return { ...bundle, wheel: path.join(folder, bundle.wheel), uv: path.join(folder, bundle.uv) };
}
