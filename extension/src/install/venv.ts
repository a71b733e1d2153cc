import path from "node:path";
import { ProcessFailed, run } from "./process";
import type { Task } from "./task";

export function venvPython(folder: string): string {
  return path.join(folder, ...(process.platform === "win32" ? ["Scripts", "python.exe"] : ["bin", "python"]));
}

export async function createVenv(base: string, folder: string, task: Task): Promise<string> {
  await run(base, ["-I", "-m", "venv", folder], task);
  return venvPython(folder);
}

export function pip(python: string, args: string[], task: Task): Promise<string> {
  const options = ["--disable-pip-version-check", "--no-input"];
  return run(python, ["-I", "-u", "-X", "utf8", "-m", "pip", ...options, ...args], task, (line) => {
    const step = pipStep(line);
    if (step) task.report?.(step);
  });
}

/** Installs from the wheel's path, never by name: an index may hold a stranger's package of the same name. */
export async function installWheel(python: string, wheel: string, task: Task): Promise<void> {
  try {
    await pip(python, ["install", "--no-user", "--only-binary=:all:", "--no-compile", wheel], task);
  } catch (error) {
    throw error instanceof ProcessFailed ? new Error(explainPipFailure(error), { cause: error }) : error;
  }
}

/** A line of pip's output as a progress message, if it starts a step. */
export function pipStep(line: string): string | undefined {
  if (line.startsWith("Installing collected packages")) return "Installing the packages";
  const download = /^\s*(?:Downloading|Using cached) (?:\S*\/)?([\w.]+)-\S+\.whl \((.+)\)/.exec(line);
  if (download) return `Downloading ${download[1]} (${download[2]})`;
  const collected = /^Collecting ([\w.-]+)/.exec(line);
  return collected ? `Looking up ${collected[1]}` : undefined;
}

/** pip's last line is "No matching distribution" whatever went wrong, so the cause is looked for further up. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/No space left on device|not enough space/i, "the disk is full. Free some space"],
  [/CERTIFICATE_VERIFY_FAILED/, "the package index's certificate is not trusted. Point PIP_CERT at your CA bundle"],
  [/ProxyError/, 'the proxy did not let it through. Check the "http.proxy" setting'],
  [
    /NewConnectionError|NameResolutionError|TimeoutError|timed out/,
    'the package index cannot be reached. Check your connection and the "http.proxy" setting',
  ],
  [
    /No matching distribution/,
    'the package index lacks one for this machine, or refused it. Check the "tracewind.packageIndex" setting',
  ],
];

export function explainPipFailure(failure: ProcessFailed): string {
  const cause = CAUSES.find(([pattern]) => pattern.test(failure.output))?.[1];
  return `Tracewind could not install its packages: ${cause ?? `${failure.message}. See the log`}, then try again.`;
}
