// Builds dist/tracewind-TARGET.vsix. Usage: npm run package -- [--target TARGET] [--out FILE]
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { messageOf } from "../src/failure";
import { writePayload } from "./payload";
import { writeScripts } from "./script";
import { PIP_PLATFORMS } from "./targets";

const PROJECT = path.resolve(__dirname, "../..");

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { target: { type: "string" }, out: { type: "string" } } });
  const target = values.target ?? `${process.platform}-${process.arch}`;
  const pipPlatform = PIP_PLATFORMS[target];
  if (!pipPlatform) throw new Error(`Unknown target ${target}. Use one of ${Object.keys(PIP_PLATFORMS).join(", ")}.`);

  const scratch = await mkdtemp(path.join(tmpdir(), "tracewind-"));
  try {
    const task = { cwd: scratch, env: process.env, log: console };
    await writePayload(PROJECT, path.join(PROJECT, "extension/bundle"), pipPlatform, task);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  await writeScripts(PROJECT, path.join(PROJECT, "extension/dist"));
  const packagePath = path.resolve(PROJECT, values.out ?? `dist/tracewind-${target}.vsix`);
  await mkdir(path.dirname(packagePath), { recursive: true });
  await createVSIX({
    cwd: PROJECT,
    packagePath,
    target,
    readmePath: "docs/editor.md",
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}

main().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
