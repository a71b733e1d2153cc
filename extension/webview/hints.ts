import type { Link } from "../src/server/protocol";
import type { Mode, View } from "./view";

const BY_MODE: Record<Mode, string> = {
  page: "Click an element to reach its code.",
  overlay: "Design opacity",
  beside: "The page is on the left, the design on the right.",
  difference: "Black is where the page and the design agree.",
  detected: "What the detectors find in the design. Point at a box for its score.",
};

/** One line on what to do, or on what is amiss. */
export function hintFor(view: View, link: Link | null, overflow: number): string {
  if (view.isCorrecting) return "Drag a box on the design, or press Enter. Escape leaves.";
  if (view.mode !== "page") return BY_MODE[view.mode];
  if (overflow > 0) return `The page is ${overflow} px wider than this window.`;
  if (link?.designs.some(({ uri }) => !uri)) return "A design's file is missing. Put it back to compare.";
  return BY_MODE.page;
}
