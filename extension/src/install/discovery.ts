import { existsSync } from "node:fs";
import path from "node:path";
import { MINOR_VERSIONS, objectionTo, type Python, probe } from "./python";
import type { Task } from "./task";

/** An editor started from the Dock may lack these on its PATH. */
const HOMEBREW_FOLDERS = ["/opt/homebrew/bin", "/usr/local/bin"];
/** Too old, and running it opens a dialog that offers Xcode's tools. */
const APPLE_STUB = "/usr/bin/python3";

/** Where an interpreter may be, best first. Nothing inside a workspace counts, even when PATH leads there. */
export function candidatePaths(searchPath: string, workspaces: readonly string[], platform: NodeJS.Platform): string[] {
  const paths = platform === "win32" ? path.win32 : path.posix;
  const isInside = (folder: string, workspace: string) => {
    const route = paths.relative(workspace, folder);
    return route.split(paths.sep)[0] !== ".." && !paths.isAbsolute(route);
  };
  const folders = [...searchPath.split(paths.delimiter), ...(platform === "darwin" ? HOMEBREW_FOLDERS : [])]
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => paths.isAbsolute(folder) && !workspaces.some((workspace) => isInside(folder, workspace)));
  const names = [...MINOR_VERSIONS.map((minor) => `python3.${minor}`), "python3", "python"];
  const files = platform === "win32" ? [...names, "py"].map((name) => `${name}.exe`) : names;
  const candidates = new Set(files.flatMap((file) => folders.map((folder) => paths.join(folder, file))));
  if (platform === "darwin") candidates.delete(APPLE_STUB);
  return [...candidates];
}

export async function findPython(workspaces: readonly string[], task: Task): Promise<Python | undefined> {
  const searchPath = Object.entries(task.env).find(([name]) => name.toUpperCase() === "PATH")?.[1] ?? "";
  for (const candidate of candidatePaths(searchPath, workspaces, process.platform).filter(existsSync)) {
    const python = await probe(candidate, task);
    if (!python) continue;
    const objection = objectionTo(python);
    if (!objection) return python;
    task.log.info(`Passing over ${candidate}: ${objection}.`);
  }
  return undefined;
}
