import { workspace } from "vscode";
import type { NetworkSettings } from "./install/network";
import type { ClaudeSettings, Engine, Layout } from "./server/protocol";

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

export function chosenEngine(): Engine {
  return userSetting<Engine>("tracewind.engine", "local");
}

/** Undefined keeps a page's earlier layout. */
export function chosenLayout(): Layout | undefined {
  const layout = workspace.getConfiguration().get("tracewind.layout");
  return layout === "flow" || layout === "pinned" ? layout : undefined;
}

export function wantsRefining(): boolean {
  return workspace.getConfiguration().get("tracewind.refine") === true;
}

export function claudeBaseUrl(): string {
  return userSetting("tracewind.claude.baseUrl", "").trim();
}

export function claudeLabels(): string[] {
  return userSetting<string[]>("tracewind.claude.labels", []);
}

export function claudeSettings(): ClaudeSettings {
  return {
    model: userSetting("tracewind.claude.model", "").trim() || "claude-sonnet-5-6",
    concurrency: userSetting("tracewind.claude.concurrency", 10),
    maxCost: userSetting("tracewind.claude.maxCost", 5),
    timeout: userSetting("tracewind.claude.timeout", 120),
    cache: userSetting("tracewind.claude.reuseReplies", true),
  };
}

/** Skips a workspace's value, since a repository must not choose what is run, what is sent where, or what is spent. */
function userSetting<T>(name: string, unset: T): T {
  return workspace.getConfiguration().inspect<T>(name)?.globalValue ?? unset;
}
