import assert from "node:assert/strict";
import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { devNull, tmpdir } from "node:os";
import path from "node:path";
import type { TestContext } from "node:test";
import { findPython } from "../src/install/discovery";
import { run } from "../src/install/process";
import type { Task } from "../src/install/task";
import { venvPython } from "../src/install/venv";

export interface Sandbox extends Task {
  readonly logged: string[];
  /** A real interpreter from the PATH. */
  readonly python: string;
}

/** A task in an empty folder, cut off from this machine's package index and proxy. */
export async function sandbox(test: TestContext): Promise<Sandbox> {
  const cwd = await realpath(await mkdtemp(path.join(tmpdir(), "tracewind ü ")));
  test.after(() => rm(cwd, { recursive: true, force: true }));
  const inherited = Object.entries(process.env).filter(([name]) => !/^(pip|uv)_|_proxy$/i.test(name));
  const env = { ...Object.fromEntries(inherited), PIP_CONFIG_FILE: devNull, PIP_RETRIES: "1" };
  const logged: string[] = [];
  const task = { cwd, env, logged, log: { info: (line: string) => logged.push(line) } };
  const python = await findPython([], task);
  assert.ok(python, "These tests need Python on the PATH.");
  return { ...task, python: python.executable };
}

/** Makes an environment without pip, which is quick, holding empty packages of the given names. */
export async function makeEnvironment(folder: string, packages: string[], box: Sandbox): Promise<string> {
  await run(box.python, ["-m", "venv", "--without-pip", folder], box);
  const site = await run(
    venvPython(folder),
    ["-X", "utf8", "-c", "import sysconfig as s; print(s.get_path('purelib'))"],
    box,
  );
  for (const name of packages) await mkdir(path.join(site, name));
  return venvPython(folder);
}

/** A local server that has nothing, and notes what it was asked for. */
export async function emptyServer(test: TestContext): Promise<{ address: string; requests: string[] }> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? "");
    response.writeHead(404).end();
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  test.after(() => server.close());
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
