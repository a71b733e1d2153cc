import { Cancelled, messageOf } from "../failure";
import { run } from "./process";
import type { Task } from "./task";

/** Python 3 versions for which every dependency has a wheel, the most widely covered first. */
export const MINOR_VERSIONS = [13, 12, 11, 14] as const;
const OLDEST = Math.min(...MINOR_VERSIONS);
const NEWEST = Math.max(...MINOR_VERSIONS);
export const SUPPORTED_PYTHONS = `64-bit Python 3.${OLDEST} to 3.${NEWEST}`;

export interface Python {
  readonly executable: string;
  readonly minor: number;
  readonly isStandardBuild: boolean;
  readonly canMakeVenv: boolean;
  readonly hasTracewind: boolean;
}

const PROBE = `
import importlib.util, json, sys, sysconfig
print(json.dumps({
    "executable": sys.executable,
    "minor": sys.version_info[1],
    "isStandardBuild": sys.implementation.name == "cpython" and sys.maxsize > 2**32
        and not sysconfig.get_config_var("Py_GIL_DISABLED"),
    "canMakeVenv": bool(importlib.util.find_spec("ensurepip")),
    "hasTracewind": bool(importlib.util.find_spec("tracewind")),
}))`;

/** Asks an interpreter what it is. Logs why, and gives nothing, if it does not run. */
export async function probe(program: string, task: Task): Promise<Python | undefined> {
  try {
    const printed = await run(program, ["-I", "-c", PROBE], { ...task, log: { info() {} } });
    // A wrapper script may print a greeting first.
    return JSON.parse(printed.slice(printed.lastIndexOf("\n") + 1)) as Python;
  } catch (error) {
    if (error instanceof Cancelled) throw error;
    task.log.info(`${program} does not run as Python 3: ${messageOf(error)}`);
    return undefined;
  }
}

/** Why the private environment cannot be built on this interpreter, if it cannot. */
export function objectionTo(python: Python): string | undefined {
  if (python.minor < OLDEST || python.minor > NEWEST) return `it is Python 3.${python.minor}`;
  if (!python.isStandardBuild) return "it is not a standard 64-bit build";
  if (!python.canMakeVenv) return "it lacks the venv package (python3-venv on Debian and Ubuntu)";
  return undefined;
}
