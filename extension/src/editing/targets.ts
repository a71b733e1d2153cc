import type { LanguageClient } from "vscode-languageclient/node";
import type { Change, Range, Requests } from "../server/protocol";
import { ask } from "../server/requests";

type Selection = Requests["tracewind/resolve"]["params"];

/** What a change is about to do, in words, and to which markup. */
export interface Target {
  readonly title: string;
  readonly ranges: Range[];
}

export async function targetOf(client: LanguageClient, { command, argument }: Change): Promise<Target> {
  switch (command) {
    case "tracewind.regenerate":
      // An instruction may name its own target.
      if (argument.instruction) return { title: "Following the instruction", ranges: [] };
      return "range" in argument
        ? resolved(client, "Regenerating", { uri: argument.uri, range: argument.range, cursor: "section" })
        : sectionTarget(client, argument.uri, argument.section);
    case "tracewind.correct":
      return "range" in argument
        ? correctionTarget(client, argument.uri, argument.range)
        : { title: "Correcting the box", ranges: [] };
    case "tracewind.choosePicture":
      return { title: "Changing the picture", ranges: [] };
    case "tracewind.forget":
      return { title: "Removing the correction", ranges: [] };
    case "tracewind.configure":
      return { title: "Converting the page again", ranges: [] };
    case "tracewind.sync":
      return { title: "Updating the page", ranges: [] };
    case "tracewind.settle":
      return { title: "Settling the conflict", ranges: [] };
    case "tracewind.useTokens":
      return { title: "Using the project's tokens", ranges: [] };
    case "tracewind.insert":
      return { title: "Generating from the design", ranges: [] };
  }
}

export function correctionTarget(client: LanguageClient, uri: string, range: Range): Promise<Target> {
  return resolved(client, "Correcting", { uri, range, cursor: "element" });
}

async function resolved(client: LanguageClient, verb: string, params: Selection): Promise<Target> {
  const { label, targets } = await ask(client, "tracewind/resolve", params);
  return { title: `${verb} ${label}`, ranges: targets.map(({ range }) => range) };
}

async function sectionTarget(client: LanguageClient, uri: string, id: string): Promise<Target> {
  const link = await ask(client, "tracewind/link", { uri });
  const section = link?.sections.find((candidate) => candidate.id === id);
  return { title: `Regenerating ${section?.name ?? "the section"}`, ranges: section?.range ? [section.range] : [] };
}
