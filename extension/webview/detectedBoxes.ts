import type { Detected, Detection } from "../src/server/protocol";
import { create, place } from "./elements";
import { area, onPage, type Piece } from "./pieces";

/** A labelled outline for each thing that the detectors found, where its design lies on the page. */
export function outlinesOf({ designs, colours }: Detected, pieces: readonly Piece[]): HTMLElement[] {
  const outline = (design: number, kind: string, { label, score, box }: Detection) => {
    const shown = onPage(design, box, pieces);
    if (!shown) return [];
    const title = `${label} ${Math.round(score * 100)}%`;
    const element = create("div", { className: `detection ${kind}`, title }, create("span", {}, label));
    element.style.setProperty("--colour", colours[label] ?? null);
    place(element, shown);
    return [element];
  };
  return designs.flatMap(({ regions, elements }, design) => [
    ...regions.flatMap((item) => outline(design, "region", item)),
    // Small things lie on top, where the pointer reaches them.
    ...[...elements].sort((a, b) => area(b.box) - area(a.box)).flatMap((item) => outline(design, "element", item)),
  ]);
}
