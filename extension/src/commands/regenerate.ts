import { changePage } from "../editing/change";
import { type Page, selectionOf } from "../editing/page";

export function regenerate(page: Page): Promise<void> {
  const argument = { uri: page.uri, range: selectionOf(page) };
  return changePage(page.client, { command: "tracewind.regenerate", argument });
}
