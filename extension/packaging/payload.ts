import { createHash } from "node:crypto";
import { chmod, cp, mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { type Bundle, MANIFEST_NAME } from "../src/install/bundle";
import { findPython } from "../src/install/discovery";
import { run } from "../src/install/process";
import { SUPPORTED_PYTHONS } from "../src/install/python";
import type { Task } from "../src/install/task";
import { createVenv, pip } from "../src/install/venv";

/** Fills `folder` with what the installer needs: our wheel, uv and the manifest. Scratch files go in `task.cwd`. */
export async function writePayload(project: string, folder: string, pipPlatform: string, task: Task): Promise<void> {
  const base = await findPython([], task);
  if (!base) throw new Error(`Packaging needs a ${SUPPORTED_PYTHONS} on the PATH. Install one.`);
  const python = await createVenv(base.executable, path.join(task.cwd, "venv"), task);

  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  await pip(python, ["wheel", "--quiet", "--no-deps", "--wheel-dir", folder, project], task);
  const wheel = await findFile(folder, /^tracewind-.*\.whl$/);
  const bundle: Bundle = {
    wheel: path.basename(wheel),
    wheelSha256: createHash("sha256")
      .update(await readFile(wheel))
      .digest("hex"),
    uv: await addUv(python, folder, pipPlatform, task),
    downloadBytes: await measureDependencies(python, wheel, task),
  };
  await writeFile(path.join(folder, MANIFEST_NAME), JSON.stringify(bundle, undefined, 2));
}

/** Takes uv and its licences from its own wheel, which pip checks against the pinned hashes. */
async function addUv(python: string, folder: string, pipPlatform: string, task: Task): Promise<string> {
  const scratch = path.join(task.cwd, "uv");
  const pinned = ["--require-hashes", "--requirement", path.join(__dirname, "uv-requirement.txt")];
  await download(python, scratch, ["--platform", pipPlatform, ...pinned], task);
  await run(python, ["-m", "zipfile", "--extract", await findFile(scratch, /\.whl$/), scratch], task);
  await cp(await findFile(scratch, /[/\\]licenses$/), path.join(folder, "uv-licenses"), { recursive: true });
  const program = await findFile(scratch, /scripts[/\\]uv(\.exe)?$/);
  await chmod(program, 0o755);
  await cp(program, path.join(folder, path.basename(program)));
  return path.basename(program);
}

/** Measured for the packaging machine, whatever the target: the user is told "about". */
async function measureDependencies(python: string, wheel: string, task: Task): Promise<number> {
  const scratch = path.join(task.cwd, "dependencies");
  await download(python, scratch, [wheel], task);
  const names = (await readdir(scratch)).filter((name) => name !== path.basename(wheel));
  const files = await Promise.all(names.map((name) => stat(path.join(scratch, name))));
  return files.reduce((total, file) => total + file.size, 0);
}

function download(python: string, folder: string, what: string[], task: Task): Promise<string> {
  return pip(python, ["download", "--quiet", "--only-binary=:all:", "--dest", folder, ...what], task);
}

async function findFile(folder: string, pattern: RegExp): Promise<string> {
  const name = (await readdir(folder, { recursive: true })).find((entry) => pattern.test(entry));
  if (!name) throw new Error(`Nothing in ${folder} matches ${pattern}.`);
  return path.join(folder, name);
}
