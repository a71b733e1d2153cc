import { createHash } from "node:crypto";
import { homedir } from "node:os";
import path from "node:path";
import type { Bundle } from "./bundle";
import { findPython } from "./discovery";
import { Environments } from "./environments";
import { objectionTo, type Python, probe, SUPPORTED_PYTHONS } from "./python";
import type { Task } from "./task";
import { downloadPython } from "./uv";
import { createVenv, installWheel } from "./venv";

/** All that the choice of an interpreter may depend on. */
export interface Machine {
  readonly storage: string;
  readonly bundle: Bundle;
  /** The "tracewind.python" setting, or empty. */
  readonly configuredPython: string;
  /** Known only so that interpreters inside them are left out. */
  readonly workspaces: readonly string[];
}

export interface NeedsSetUp {
  readonly kind: "needsSetUp";
  /** The interpreter to build on. Without one, a Python is downloaded. */
  readonly base: string | undefined;
  readonly isUpdate: boolean;
}

export type Choice = { readonly kind: "ready"; readonly python: string } | NeedsSetUp;

/** The one place that decides which Python runs the server. It downloads nothing. */
export async function chooseInterpreter(machine: Machine, task: Task): Promise<Choice> {
  const configured = machine.configuredPython ? await probeConfigured(machine.configuredPython, task) : undefined;
  if (configured?.hasTracewind) {
    task.log.info(`Using ${configured.executable}: "tracewind.python" names it, and it has Tracewind installed.`);
    return { kind: "ready", python: configured.executable };
  }

  const environments = environmentsOf(machine);
  const python = await environments.find(task);
  if (python) {
    task.log.info(`Using ${python}: the private environment is complete and up to date.`);
    return { kind: "ready", python };
  }

  const base = configured ?? (await findPython(machine.workspaces, task));
  const reason = configured ? '"tracewind.python" names it' : "it is the best on the PATH";
  task.log.info(
    base
      ? `The private environment will be built on ${base.executable}: ${reason}.`
      : `The private environment will be built on a downloaded Python: the PATH has no ${SUPPORTED_PYTHONS}.`,
  );
  return { kind: "needsSetUp", base: base?.executable, isUpdate: await environments.wasEverBuilt() };
}

export function setUp(machine: Machine, plan: NeedsSetUp, task: Task): Promise<string> {
  return environmentsOf(machine).build(task, async (folder) => {
    const base = plan.base ?? (await downloadPython(machine.bundle.uv, path.join(machine.storage, "python"), task));
    task.report?.("Creating a private environment");
    await installWheel(await createVenv(base, folder, task), machine.bundle.wheel, task);
  });
}

export function environmentsOf({ storage, bundle, configuredPython }: Machine): Environments {
  // Names are short because Windows limits a path to 260 characters.
  const recipe = createHash("sha256").update(bundle.wheelSha256).update(configuredPython).digest("hex").slice(0, 8);
  return new Environments(path.join(storage, "envs"), recipe);
}

async function probeConfigured(setting: string, task: Task): Promise<Python> {
  const refusal = (reason: string) =>
    new Error(
      `Tracewind cannot use ${setting}: ${reason}. Set "tracewind.python" to a ${SUPPORTED_PYTHONS}, or clear it.`,
    );
  const program = setting.replace(/^~(?=[/\\])/, homedir);
  if (!path.isAbsolute(program)) throw refusal("it is not a full path");
  const python = await probe(program, task);
  if (!python) throw refusal("it does not run as Python 3");
  const objection = python.hasTracewind ? undefined : objectionTo(python);
  if (objection) throw refusal(objection);
  return python;
}
