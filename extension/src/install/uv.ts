import { access, chmod, constants } from "node:fs/promises";
import { ProcessFailed, run } from "./process";
import { MINOR_VERSIONS, SUPPORTED_PYTHONS } from "./python";
import type { Task } from "./task";

const VERSION = `3.${MINOR_VERSIONS[0]}`;

/** Puts a Python into a private folder, unless it is there already. uv checks the download against its own hashes. */
export async function downloadPython(uv: string, folder: string, task: Task): Promise<string> {
  task.report?.(`Downloading Python ${VERSION}`);
  // A .vsix that was packed on Windows has no executable bits.
  await access(uv, constants.X_OK).catch(() => chmod(uv, 0o755));
  // A company's proxy is usually trusted through the system's certificates.
  const uvTask = { ...task, env: { UV_SYSTEM_CERTS: "true", ...task.env, UV_PYTHON_INSTALL_DIR: folder } };
  try {
    await run(uv, ["python", "install", VERSION, "--no-bin", "--no-registry", "--no-cache"], uvTask);
    return await run(uv, ["python", "find", VERSION, "--managed-python", "--system", "--no-project"], uvTask);
  } catch (error) {
    if (!(error instanceof ProcessFailed)) throw error;
    throw new Error(
      `Tracewind found no ${SUPPORTED_PYTHONS} and could not download one. ${howToInstall(process.platform)}, ` +
        "restart the editor and try again.",
      { cause: error },
    );
  }
}

function howToInstall(platform: NodeJS.Platform): string {
  const installer = `Install Python ${VERSION} from python.org or with`;
  if (platform === "win32") return `${installer} "winget install Python.Python.${VERSION}"`;
  if (platform === "darwin") return `${installer} "brew install python@${VERSION}"`;
  return 'Install one with its venv package ("sudo apt install python3 python3-venv" on Debian 12 or Ubuntu 24.04)';
}
