import type { Box } from "../src/server/protocol";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export function boxBetween(a: Point, b: Point): Box {
  return [Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y)];
}

export function moved([left, top, right, bottom]: Box, { x, y }: Point): Box {
  return [left + x, top + y, right + x, bottom + y];
}

/** Moves the bottom right corner, keeping each side at least `least` long. */
export function resized([left, top, right, bottom]: Box, { x, y }: Point, least: number): Box {
  return [left, top, Math.max(right + x, left + least), Math.max(bottom + y, top + least)];
}
