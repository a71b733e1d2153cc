import type { Position, Range } from "../src/server/protocol";

export const RANGE_ATTRIBUTE = "data-tracewind";

interface Marked {
  getAttribute(name: string): string | null;
}

export function rangeOf(element: Marked): Range | undefined {
  const numbers = /^(\d+):(\d+)-(\d+):(\d+)$/.exec(element.getAttribute(RANGE_ATTRIBUTE) ?? "");
  if (!numbers) return undefined;
  const at = (index: number) => ({ line: Number(numbers[index]), character: Number(numbers[index + 1]) });
  return { start: at(1), end: at(3) };
}

/** Of elements in document order, the innermost whose source holds the position. */
export function innermostAt<Element extends Marked>(elements: Element[], position: Position): Element | undefined {
  const holders = elements.flatMap((element) => {
    const range = rangeOf(element);
    return range && order(range.start, position) <= 0 && order(position, range.end) <= 0 ? [{ element, range }] : [];
  });
  // A browser moves misplaced elements, so the source decides what is inside what.
  return holders.sort((a, b) => order(a.range.start, b.range.start)).at(-1)?.element;
}

export function order(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}
