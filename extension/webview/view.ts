import type { Link } from "../src/server/protocol";

export const DEVICE_WIDTHS = { phone: 390, tablet: 768, desktop: 1440 } as const;

export type Mode = "page" | "overlay" | "beside" | "difference" | "detected";
export type Width = "design" | keyof typeof DEVICE_WIDTHS;

/** What the user chose in the toolbar. */
export interface View {
  readonly mode: Mode;
  readonly width: Width;
  /** The design's, in the overlay, from 0 to 1. */
  readonly opacity: number;
  readonly isCorrecting: boolean;
}

export const FIRST_VIEW: View = { mode: "page", width: "design", opacity: 0.5, isCorrecting: false };

export function hasDesign(link: Link | null): boolean {
  return link?.designs.some(({ uri }) => uri) ?? false;
}

export function showsDesign({ mode, isCorrecting }: View): boolean {
  return mode !== "page" || isCorrecting;
}

/** A design of the whole page matches it only at its own width, so choosing another ends the comparison. */
export function afterChoosing(view: View, choice: Partial<View>, link: Link | null): View {
  const leavesDesignWidth = link?.configurable && choice.width && choice.width !== "design";
  return leavesDesignWidth ? { ...view, ...choice, mode: "page", isCorrecting: false } : { ...view, ...choice };
}

/** The view as far as this page allows it. The user's own is kept for the next page. */
export function possibleView(view: View, link: Link | null): View {
  const possible: View = hasDesign(link) ? view : { ...view, mode: "page", isCorrecting: false };
  if (link?.configurable) return showsDesign(possible) ? { ...possible, width: "design" } : possible;
  return possible.width === "design" ? { ...possible, width: "desktop" } : possible;
}

export function windowWidth({ width }: View, link: Link | null): number {
  return width === "design" ? Math.round(link?.designs[0]?.width ?? DEVICE_WIDTHS.desktop) : DEVICE_WIDTHS[width];
}
