import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { Cancelled, messageOf } from "../failure";
import { probe } from "./python";
import type { Task } from "./task";
import { venvPython } from "./venv";

const READY_MARK = "ready";
const CLAIM_PREFIX = "used-by-";
const LOCK_POLL_MS = 500;
/** A live window renews its lock at half this interval, so an older lock is a dead window's. */
const LOCK_STALE_MS = 20_000;

/**
 * The private environments, which all windows share. Each attempt builds in a folder of its own and marks it ready
 * last, so neither a kill nor a second window can leave a half-built one in use.
 */
export class Environments {
  /** `recipe` names what an environment is built from; one from another recipe is outdated. */
  constructor(
    private readonly root: string,
    private readonly recipe: string,
  ) {}

  /** The interpreter of a finished, current environment that still runs. */
  async find(task: Task): Promise<string | undefined> {
    for (const folder of await this.current()) {
      if ((await probe(venvPython(folder), task))?.hasTracewind) return this.claim(folder);
    }
    return undefined;
  }

  async wasEverBuilt(): Promise<boolean> {
    return (await this.folders()).some(isReady);
  }

  /** Has `fill` make an environment in an empty folder, unless another window finishes one first. */
  async build(task: Task, fill: (folder: string) => Promise<void>): Promise<string> {
    const unlock = await this.lock(task);
    try {
      return (await this.find(task)) ?? (await this.create(task, fill));
    } finally {
      await unlock().catch((error) => task.log.info(`The set-up lock was not released: ${messageOf(error)}`));
    }
  }

  /** Makes the next start build anew. The files stay until then, as another window may be running from them. */
  async retire(): Promise<void> {
    for (const folder of await this.current()) await rm(path.join(folder, READY_MARK), { force: true });
  }

  private async create(task: Task, fill: (folder: string) => Promise<void>): Promise<string> {
    const folder = await mkdtemp(path.join(this.root, `${this.recipe}-`));
    try {
      const python = await this.claim(folder);
      await fill(folder);
      await writeFile(path.join(folder, READY_MARK), "");
      for (const other of await this.folders()) {
        if (other !== folder && !(await isUsedByAnotherWindow(other))) await remove(other, task);
      }
      return python;
    } catch (error) {
      await remove(folder, task);
      throw error;
    }
  }

  private async claim(folder: string): Promise<string> {
    await writeFile(path.join(folder, `${CLAIM_PREFIX}${process.pid}`), "");
    return venvPython(folder);
  }

  private async lock(task: Task): Promise<() => Promise<void>> {
    await mkdir(this.root, { recursive: true });
    // Losing the lock, as when a laptop sleeps, costs a second download and nothing else.
    const onCompromised = (error: Error) => task.log.info(`The set-up lock was lost: ${error.message}`);
    while (!task.signal?.aborted) {
      try {
        return await lock(this.root, { stale: LOCK_STALE_MS, onCompromised });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      }
      task.report?.("Waiting for another window's set-up");
      await sleep(LOCK_POLL_MS);
    }
    throw new Cancelled();
  }

  private async current(): Promise<string[]> {
    const folders = await this.folders();
    return folders.filter((folder) => path.basename(folder).startsWith(`${this.recipe}-`) && isReady(folder));
  }

  private async folders(): Promise<string[]> {
    const entries = existsSync(this.root) ? await readdir(this.root, { withFileTypes: true }) : [];
    return entries.filter((entry) => entry.isDirectory()).map((entry) => path.join(this.root, entry.name));
  }
}

function isReady(folder: string): boolean {
  return existsSync(path.join(folder, READY_MARK));
}

async function isUsedByAnotherWindow(folder: string): Promise<boolean> {
  const claims = (await readdir(folder)).filter((name) => name.startsWith(CLAIM_PREFIX));
  return claims.map((name) => Number(name.slice(CLAIM_PREFIX.length))).some((id) => id !== process.pid && isAlive(id));
}

function isAlive(processId: number): boolean {
  try {
    return process.kill(processId, 0); // Signal 0 only asks.
  } catch {
    return false;
  }
}

/** Windows refuses to delete files that are in use; the next build tries again. */
async function remove(folder: string, task: Task): Promise<void> {
  try {
    await rm(path.join(folder, READY_MARK), { force: true });
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    task.log.info(`${folder} was not removed: ${messageOf(error)}`);
  }
}
