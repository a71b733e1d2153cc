import type { Disposable, ExtensionContext } from "vscode";
import { Account } from "./account";
import { Reviews } from "./reviews";

/** What the editor keeps for the Claude engine. */
export class Claude implements Disposable {
  readonly account: Account;
  readonly reviews = new Reviews();

  constructor(context: ExtensionContext) {
    this.account = new Account(context);
  }

  dispose(): void {
    this.reviews.dispose();
  }
}
