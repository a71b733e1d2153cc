import { workspace } from "vscode";
import type { NetworkSettings } from "./install/network";

export const PYTHON_SETTING = "tracewind.python";

export function configuredPython(): string {
  return userSetting(PYTHON_SETTING, "").trim();
}

export function networkSettings(): NetworkSettings {
  return {
    packageIndex: userSetting("tracewind.packageIndex", "").trim(),
    proxy: userSetting("http.proxy", "").trim(),
    noProxy: userSetting<string[]>("http.noProxy", []),
  };
}

/** Skips a workspace's value, since a repository must not choose what is run or where it is downloaded from. */
function userSetting<T>(name: string, unset: T): T {
  return workspace.getConfiguration().inspect<T>(name)?.globalValue ?? unset;
}
