import { type QuickPickItem, window } from "vscode";
import { Cancelled } from "../failure";
import { claudeSettings } from "../settings";

const MODELS: Record<string, string> = {
  "claude-sonnet-5-6": "",
  "claude-opus-5-6": "stronger, and costs more",
  "claude-haiku-5-5": "faster, and costs less",
};

/** What to do with a section. Without a model, the local engine measures it again. */
export interface Wish {
  readonly instruction: string;
  readonly model?: string;
}

interface Item extends QuickPickItem {
  readonly model?: string;
}

const LOCAL: Item = {
  label: "Measure it again",
  description: "the local engine, without an instruction",
  alwaysShow: true,
};

/** One box for both: the text is the instruction, and the row is who follows it. */
export function askForWish(): Promise<Wish> {
  const usual = claudeSettings().model;
  const models = [...new Set([usual, ...Object.keys(MODELS)])].map((model) => ({
    model,
    label: model,
    description: model === usual ? "your usual model" : MODELS[model],
    alwaysShow: true,
  }));
  const box = window.createQuickPick<Item>();
  box.title = "Regenerate with Claude";
  box.placeholder = 'An instruction, such as "two columns and dark", or none to rewrite it';
  box.ignoreFocusOut = true;
  box.items = [...models, LOCAL];
  return new Promise<Wish>((resolve, reject) => {
    box.onDidAccept(() => {
      const [row] = box.selectedItems;
      if (row) resolve({ instruction: box.value.trim(), model: row.model });
    });
    box.onDidHide(() => reject(new Cancelled()));
    box.show();
  }).finally(() => box.dispose());
}

export async function askForInstruction(title: string): Promise<string> {
  const answer = await window.showInputBox({
    title,
    prompt: "Anything that Claude should do otherwise? Leave it empty to follow the picture.",
    ignoreFocusOut: true,
  });
  if (answer === undefined) throw new Cancelled();
  return answer.trim();
}
