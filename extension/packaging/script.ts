import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

/** Bundles the extension into one script, with the licences of the packages inside it. */
export async function writeScript(project: string, folder: string): Promise<void> {
  const { metafile } = await build({
    absWorkingDir: project,
    entryPoints: ["extension/src/extension.ts"],
    outdir: folder,
    bundle: true,
    external: ["vscode"],
    platform: "node",
    target: "node20",
    metafile: true,
  });
  const inputs = Object.keys(metafile.inputs);
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = await Promise.all([...packages].map((name) => licenceOf(path.join(project, name))));
  await writeFile(path.join(folder, "third-party-licenses.txt"), notices.join("\n\n"));
}

async function licenceOf(folder: string): Promise<string> {
  const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file to ship with it.`);
  return `=== ${path.basename(folder)} ===\n\n${await readFile(path.join(folder, file), "utf8")}`;
}
