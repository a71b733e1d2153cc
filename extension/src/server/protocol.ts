// The server's commands and requests, as docs/protocol.md describes them.
import type { Position, Range } from "vscode-languageclient";

export type { Position, Range };

export type Box = readonly [left: number, top: number, right: number, bottom: number];
export type CorrectionKind = "picture" | "read" | "grid" | "list" | "table" | "ignore";
export type DesignSource = { design: string } | { data: string; name?: string };
export type Engine = "local" | "claude";
export type Layout = "flow" | "pinned";

export interface ClaudeSettings {
  readonly model: string;
  readonly concurrency: number;
  readonly maxCost: number;
  readonly timeout: number;
  readonly cache: boolean;
}

export interface EngineChoice {
  readonly engine?: Engine;
  readonly claude?: ClaudeSettings;
  readonly instruction?: string;
}

export interface GenerateOptions extends EngineChoice {
  readonly layout?: Layout;
  readonly refine?: boolean;
  readonly mobile?: string;
  readonly page?: number;
  readonly labels?: string[];
  readonly sketch?: boolean;
}

/** The params of `tracewind/review`. */
export interface Review {
  readonly uri: string;
  readonly text: string;
  readonly message: string;
}

/** The params of `tracewind/didDraft`. */
export interface Drafted {
  readonly design: string;
  readonly uri: string;
}

/** Where a design's page could go. */
export interface Proposal {
  readonly uri: string;
  readonly framework: "next" | "nuxt" | "react" | "vue" | null;
  readonly route: string | null;
}

export interface Link {
  readonly designs: readonly { uri: string | null; picture?: string | null; width: number; height: number }[];
  readonly sections: readonly { id: string; name: string; design: number; box: Box; range: Range | null }[];
  readonly corrections: readonly { id: string; design: number; box: Box; label: string }[];
  readonly configurable: boolean;
  readonly font: string | null;
  readonly fonts: readonly { slug: string; name: string; generic: string }[];
}

export interface Preview {
  readonly html: string;
  readonly css: string;
  readonly base: string;
  readonly root: string;
  readonly problem: string | null;
  readonly link: Link | null;
}

export interface Detection {
  readonly label: string;
  readonly score: number;
  readonly box: Box;
}

export interface Detected {
  readonly designs: readonly { regions: readonly Detection[]; elements: readonly Detection[] }[];
  readonly colours: Readonly<Record<string, string>>;
}

interface PageCommandArguments {
  "tracewind.regenerate": ({ range: Range } | { section: string }) & EngineChoice;
  "tracewind.correct": { kind: CorrectionKind } & ({ range: Range } | { box: Box; design: number });
  "tracewind.choosePicture": { picture: string; file?: string; crop?: boolean };
  "tracewind.forget": { correction: string };
  "tracewind.configure": { width: number } | { font: string };
  "tracewind.sync": { design?: string; replaces?: number; layout?: boolean };
  "tracewind.settle": { side: "mine" | "design"; conflict?: string };
  "tracewind.useTokens": { added?: boolean };
  "tracewind.insert": { position: Position } & DesignSource;
}

type PageCommand = keyof PageCommandArguments;

type PageCommands = {
  [Name in PageCommand]: {
    argument: { uri: string; force?: boolean } & PageCommandArguments[Name];
    result: { summary: string; changed: boolean; ranges: Range[]; conflicts?: number; files?: string[] };
  };
};

/** A command that changes an open page, with its argument. */
export type Change = {
  [Name in PageCommand]: { command: Name; argument: PageCommands[Name]["argument"] };
}[PageCommand];

export interface Commands extends PageCommands {
  "tracewind.generate": {
    argument: { design: string; output?: string; force?: boolean } & GenerateOptions;
    result: { page: string; summary: string };
  };
  "tracewind.check": {
    argument: { uri: string };
    result: { summary: string; diff: string; sections: { weak: boolean; line: number | null }[]; notes: string[] };
  };
  "tracewind.checkConnection": { argument: ClaudeSettings; result: { summary: string } };
}

export interface Requests {
  "tracewind/resolve": {
    params: { uri: string; range: Range; cursor: "section" | "element" };
    result: { label: string; targets: { range: Range }[] };
  };
  "tracewind/alternatives": { params: { uri: string; picture: string }; result: { files: string[] } };
  "tracewind/link": { params: { uri: string }; result: Link | null };
  "tracewind/pair": { params: { first: string; second: string }; result: { design: string; mobile: string } };
  "tracewind/propose": { params: { design: string }; result: { pages: Proposal[] } };
  "tracewind/detect": { params: { uri: string }; result: Detected };
  "tracewind/conflicts": { params: { uri: string }; result: { problems: string[]; text: string } };
  "tracewind/preview": { params: { uri: string }; result: Preview };
}
