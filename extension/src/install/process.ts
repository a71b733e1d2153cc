import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Cancelled } from "../failure";
import type { Task } from "./task";

export class ProcessFailed extends Error {
  constructor(
    reason: string,
    readonly output: string,
  ) {
    super(reason);
  }
}

/** Runs a program without a shell, logs all that it prints, and returns its standard output. */
export function run(program: string, args: string[], task: Task, onLine?: (line: string) => void): Promise<string> {
  const { cwd, env, log, signal } = task;
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd, env, signal, windowsHide: true, stdio: ["ignore", "pipe", "pipe"] });
    const results: string[] = [];
    const output: string[] = [];
    let spawnError: Error | undefined;
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        log.info(line);
        output.push(line);
        onLine?.(line);
        if (input === child.stdout) results.push(line);
      });
    }
    child.on("error", (error) => {
      spawnError = error;
    });
    child.on("close", (status, killedBy) => {
      if (signal?.aborted) return reject(new Cancelled());
      if (status === 0) return resolve(results.join("\n").trim());
      const lastLine = output.findLast((line) => line.trim())?.trim();
      const reason = spawnError?.message ?? lastLine ?? `it ended with ${killedBy ?? `status ${status}`}`;
      reject(new ProcessFailed(reason, output.join("\n")));
    });
  });
}
