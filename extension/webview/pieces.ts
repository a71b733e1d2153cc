import type { Box, Link, Position } from "../src/server/protocol";
import { moved, type Point } from "./boxes";
import { order } from "./sourceRanges";

/** A band of a design, and the shift that lays it on the page. */
export interface Piece {
  readonly design: number;
  readonly band: Box;
  readonly shift: Point;
}

/**
 * A page's own design starts at its corner, so that the overlay shows any drift. An inserted design lies on its section,
 * and the page's own design is cut there and goes on below it.
 */
export function piecesOf(link: Link, boxAt: (start: Position) => Box | undefined): Piece[] {
  const placed = link.sections
    .flatMap(({ design, box, range }) => {
      const onPage = range && boxAt(range.start);
      return onPage
        ? [{ design, box, start: range.start, shift: { x: onPage[0] - box[0], y: onPage[1] - box[1] } }]
        : [];
    })
    .sort((a, b) => order(a.start, b.start));
  return link.designs.flatMap(({ uri, width, height }, design): Piece[] => {
    if (!uri) return [];
    if (design > 0 || !link.configurable) {
      const section = placed.find((candidate) => candidate.design === design);
      return section ? [{ design, band: [0, 0, width, height], shift: section.shift }] : [];
    }
    const afterInserts = placed.filter(
      (section, index) => section.design === 0 && (placed[index - 1]?.design ?? 0) > 0,
    );
    const cuts = [{ top: 0, y: 0 }, ...afterInserts.map(({ box, shift }) => ({ top: box[1], y: shift.y }))];
    return cuts
      .sort((a, b) => a.top - b.top)
      .map(
        ({ top, y }, index): Piece => ({
          design,
          band: [0, top, width, cuts[index + 1]?.top ?? height],
          shift: { x: 0, y },
        }),
      )
      .filter(({ band }) => area(band) > 0);
  });
}

/** The design under most of a box on the page, and that part of the box in the design's own whole pixels. */
export function onDesign(box: Box, pieces: readonly Piece[]): { design: number; box: Box } | undefined {
  const parts = pieces
    .map(({ design, band, shift }) => ({ design, box: overlap(moved(box, { x: -shift.x, y: -shift.y }), band) }))
    .filter((part) => area(part.box) > 0);
  // A later piece lies over an earlier one, so it wins once it holds half of the box.
  return (
    parts.findLast((part) => 2 * area(part.box) >= area(box)) ?? parts.sort((a, b) => area(b.box) - area(a.box))[0]
  );
}

export function onPage(design: number, box: Box, pieces: readonly Piece[]): Box | undefined {
  const piece = pieces.find((candidate) => candidate.design === design && area(overlap(box, candidate.band)) > 0);
  return piece && moved(box, piece.shift);
}

function overlap(a: Box, b: Box): Box {
  const { round, max, min } = Math;
  return [round(max(a[0], b[0])), round(max(a[1], b[1])), round(min(a[2], b[2])), round(min(a[3], b[3]))];
}

export function area([left, top, right, bottom]: Box): number {
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}
