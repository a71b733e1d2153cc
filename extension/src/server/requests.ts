import { randomUUID } from "node:crypto";
import {
  ExecuteCommandRequest,
  type LanguageClient,
  LSPErrorCodes,
  ResponseError,
  WorkDoneProgress,
} from "vscode-languageclient/node";
import { Cancelled, messageOf } from "../failure";
import type { Progress } from "../ui/progress";
import type { Commands, Requests } from "./protocol";

/** The server refused to overwrite the user's work, and would if forced. */
export class NeedsForce extends Error {}

export async function execute<Name extends keyof Commands>(
  client: LanguageClient,
  command: Name,
  argument: Commands[Name]["argument"],
  progress: Progress,
): Promise<Commands[Name]["result"]> {
  const workDoneToken = randomUUID();
  const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (step) => {
    if (step.kind !== "end") progress.report(step.message, step.percentage);
  });
  try {
    const request = { command, arguments: [argument], workDoneToken };
    return await client.sendRequest(ExecuteCommandRequest.type, request, progress.token);
  } catch (error) {
    throw progress.token.isCancellationRequested ? new Cancelled() : explained(error);
  } finally {
    listener.dispose();
  }
}

export async function ask<Name extends keyof Requests>(
  client: LanguageClient,
  method: Name,
  params: Requests[Name]["params"],
): Promise<Requests[Name]["result"]> {
  try {
    return await client.sendRequest(method, params);
  } catch (error) {
    throw explained(error);
  }
}

function explained(error: unknown): Error {
  if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled) return new Cancelled();
  if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed) {
    return ["exists", "edited"].includes(error.data?.reason) ? new NeedsForce(error.message) : error;
  }
  return new Error(`Tracewind's server did not finish (${messageOf(error)}). See the log, then try again.`);
}
