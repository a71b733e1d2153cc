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

/** The design that holds most of a box, and that part of the box in the design's own whole pixels. */
export function onDesign(box: Box, designs: readonly (Box | undefined)[]): { design: number; box: Box } | undefined {
  const parts = designs.flatMap((place, design) => {
    if (!place) return [];
    const [left, top, right, bottom] = moved(box, { x: -place[0], y: -place[1] });
    const part: Box = [
      Math.round(Math.max(left, 0)),
      Math.round(Math.max(top, 0)),
      Math.round(Math.min(right, place[2] - place[0])),
      Math.round(Math.min(bottom, place[3] - place[1])),
    ];
    return part[2] > part[0] && part[3] > part[1] ? [{ design, box: part }] : [];
  });
  // A later design lies over an earlier one, so it wins once it holds half of the box.
  return (
    parts.findLast((part) => 2 * area(part.box) >= area(box)) ?? parts.sort((a, b) => area(b.box) - area(a.box))[0]
  );
}

function area([left, top, right, bottom]: Box): number {
  return (right - left) * (bottom - top);
}
