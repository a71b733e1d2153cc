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

/** The server's commands, as docs/protocol.md describes them. */
interface Commands {
  "tracewind.generate": {
    argument: { design: string; output?: string; force?: boolean };
    result: { page: string; summary: string };
  };
}

/** The server refused to overwrite something, and would if forced. */
export class AlreadyExists extends Error {}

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

function explained(error: unknown): Error {
  if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed) {
    return error.data?.reason === "exists" ? new AlreadyExists(error.message) : error;
  }
  return new Error(`Tracewind's server did not finish (${messageOf(error)}). See the log, then try again.`);
}
