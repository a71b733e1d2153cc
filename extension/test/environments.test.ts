import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mkdir, readdir, rm, utimes, writeFile } from "node:fs/promises";
import path from "node:path";
import { type TestContext, test } from "node:test";
import { Cancelled } from "../src/failure";
import { Environments } from "../src/install/environments";
import { run } from "../src/install/process";
import { makeEnvironment, sandbox } from "./sandbox";

async function storage(t: TestContext) {
  const box = await sandbox(t);
  const root = path.join(box.cwd, "envs");
  const filled: string[] = [];
  const fill = async (folder: string) => {
    filled.push(folder);
    await makeEnvironment(folder, ["tracewind"], box);
  };
  return { box, root, filled, fill, of: (recipe: string) => new Environments(root, recipe) };
}

test("two windows that set up at once share one build", async (t) => {
  const { box, filled, fill, of } = await storage(t);
  const [first, second] = await Promise.all([of("a").build(box, fill), of("a").build(box, fill)]);
  assert.equal(filled.length, 1);
  assert.equal(second, first);
  assert.equal(await of("a").find(box), first);
});

test("what a killed window left, lock included, is not used and is cleared away", async (t) => {
  const { box, root, fill, of } = await storage(t);
  const interrupted = await makeEnvironment(path.join(root, "a-killed"), ["tracewind"], box);
  await mkdir(`${root}.lock`);
  await utimes(`${root}.lock`, 0, 0);
  assert.equal(await of("a").find(box), undefined);
  assert.notEqual(await of("a").build(box, fill), interrupted);
  assert.ok(!existsSync(interrupted));
});

test("an outdated environment is replaced, but stays while another window runs from it", async (t) => {
  const { box, filled, fill, of } = await storage(t);
  const inUse = await of("a").build(box, fill);
  await writeFile(path.join(filled[0] ?? "", `used-by-${process.ppid}`), "");
  assert.equal(await of("b").find(box), undefined);
  const unused = await of("b").build(box, fill);
  await of("c").build(box, fill);
  assert.deepEqual([inUse, unused].map(existsSync), [true, false]);
});

test("an environment is rebuilt once its Python is gone, and once it is retired", async (t) => {
  const { box, filled, fill, of } = await storage(t);
  await rm(await of("a").build(box, fill));
  await of("a").build(box, fill);
  await of("a").retire();
  await of("a").build(box, fill);
  assert.equal(filled.length, 3);
});

test("cancelling stops the running step, leaves nothing and frees the lock", async (t) => {
  const { box, root, of } = await storage(t);
  const abort = new AbortController();
  const task = { ...box, signal: abort.signal };
  const endless = async () => {
    await run(box.python, ["-u", "-c", "import time; print('begun'); time.sleep(600)"], task, () => abort.abort());
  };
  await assert.rejects(of("a").build(task, endless), Cancelled);
  assert.deepEqual(await readdir(root), []);
  assert.deepEqual(await readdir(box.cwd), ["envs"]);
});
