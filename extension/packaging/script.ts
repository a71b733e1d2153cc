import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

/** Bundles the extension and its preview into a script each, with the licences of the packages inside them. */
export async function writeScripts(project: string, folder: string): Promise<void> {
  const shared = { absWorkingDir: project, outdir: folder, bundle: true, metafile: true } as const;
  const builds = await Promise.all([
    build({
      ...shared,
      entryPoints: ["extension/src/extension.ts"],
      external: ["vscode"],
      platform: "node",
      target: "node20",
    }),
    build({
      ...shared,
      entryPoints: ["extension/webview/main.ts", "extension/webview/preview.css"],
      entryNames: "preview",
      target: "es2023",
    }),
  ]);
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = await Promise.all([...packages].map((name) => licenceOf(path.join(project, name))));
  await writeFile(path.join(folder, "third-party-licenses.txt"), notices.join("\n\n"));
}

async function licenceOf(folder: string): Promise<string> {
  const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file to ship with it.`);
  return `=== ${path.basename(folder)} ===\n\n${await readFile(path.join(folder, file), "utf8")}`;
}
