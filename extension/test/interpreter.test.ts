import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { chooseInterpreter, type Machine, setUp } from "../src/install/interpreter";
import { installerVariables } from "../src/install/network";
import { run } from "../src/install/process";
import { emptyServer, makeEnvironment, type Sandbox, sandbox } from "./sandbox";

const WRITE_WHEEL = `
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as wheel:
    wheel.writestr("tracewind/module.py", "")
    wheel.writestr("tracewind-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tracewind\\nVersion: 1\\n" + sys.argv[2])
    wheel.writestr("tracewind-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
    wheel.writestr("tracewind-1.dist-info/RECORD", "")`;

function machineIn(box: Sandbox, configuredPython = "", wheelSha256 = "1"): Machine {
  const wheel = path.join(box.cwd, "tracewind-1-py3-none-any.whl");
  const bundle = { wheel, wheelSha256, uv: "", downloadBytes: 0 };
  return { storage: box.cwd, bundle, configuredPython, workspaces: [] };
}

test("set-up makes the interpreter that is chosen from then on, until the wheel changes", async (t) => {
  const box = await sandbox(t);
  const machine = machineIn(box);
  await run(box.python, ["-c", WRITE_WHEEL, machine.bundle.wheel, ""], box);
  const plan = { kind: "needsSetUp", base: box.python, isUpdate: false } as const;
  assert.deepEqual(await chooseInterpreter(machine, box), plan);
  const python = await setUp(machine, plan, { ...box, env: { ...box.env, PIP_NO_INDEX: "1", PIP_USER: "1" } });
  assert.deepEqual(await chooseInterpreter(machine, box), { kind: "ready", python });
  assert.deepEqual(await chooseInterpreter(machineIn(box, "", "2"), box), { ...plan, isUpdate: true });
});

test("set-up asks the user's index, through their proxy, for dependencies and never for tracewind", async (t) => {
  const box = await sandbox(t);
  const [index, proxy] = [await emptyServer(t), await emptyServer(t)];
  const machine = machineIn(box);
  await run(box.python, ["-c", WRITE_WHEEL, machine.bundle.wheel, "Requires-Dist: needed"], box);
  const env = installerVariables(box.env, { packageIndex: `${index.address}/own`, proxy: proxy.address, noProxy: [] });
  const plan = { kind: "needsSetUp", base: box.python, isUpdate: false } as const;
  await assert.rejects(setUp(machine, plan, { ...box, env }), /lacks one.*tracewind\.packageIndex/);
  assert.deepEqual(proxy.requests, [`${index.address}/own/needed/`]);
  assert.deepEqual(index.requests, []);
});

test("a configured interpreter runs the server if it has Tracewind, and is built on if not", async (t) => {
  const box = await sandbox(t);
  const full = await makeEnvironment(path.join(box.cwd, "full"), ["tracewind"], box);
  const bare = await makeEnvironment(path.join(box.cwd, "bare"), [], box);
  await writeFile(path.join(box.cwd, "tracewind.py"), "");
  assert.deepEqual(await chooseInterpreter(machineIn(box, full), box), { kind: "ready", python: full });
  assert.match(box.logged.at(-1) ?? "", /"tracewind.python" names it/);
  const choice = await chooseInterpreter(machineIn(box, bare), box);
  assert.deepEqual(choice, { kind: "needsSetUp", base: bare, isUpdate: false });
});

test("a wrong setting is an error, not a silent fall-back", async (t) => {
  const box = await sandbox(t);
  await assert.rejects(chooseInterpreter(machineIn(box, ".venv/bin/python"), box), /not a full path/);
  await assert.rejects(chooseInterpreter(machineIn(box, path.join(box.cwd, "gone")), box), /does not run/);
  await assert.rejects(chooseInterpreter(machineIn(box, process.execPath), box), /does not run/);
});
