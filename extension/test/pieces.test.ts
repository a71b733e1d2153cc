import assert from "node:assert/strict";
import { test } from "node:test";
import type { Box, Link } from "../src/server/protocol";
import { onDesign, onPage, type Piece, piecesOf } from "../webview/pieces";

const DESIGNS = [
  { uri: "file:///home.png", width: 1280, height: 1000 },
  { uri: "file:///card.png", width: 400, height: 200 },
];
const HERO: Box = [0, 0, 1280, 600];
const FOOTER: Box = [0, 600, 1280, 1000];
const CARD: Box = [0, 0, 400, 200];

/** Each section is on its own line, and at the given corner of the page. */
function pieces(sections: [design: number, box: Box, left: number, top: number][], link: Partial<Link> = {}): Piece[] {
  const ranged = sections.map(([design, box], line) => {
    const start = { line, character: 0 };
    return { id: `${line}`, name: `${line}`, design, box, range: { start, end: start } };
  });
  const whole = {
    designs: DESIGNS,
    sections: ranged.reverse(),
    corrections: [],
    configurable: true,
    font: null,
    fonts: [],
  };
  return piecesOf({ ...whole, ...link }, ({ line }) => {
    const [, , left = 0, top = 0] = sections[line] ?? [];
    return [left, top, left + 1, top + 1];
  });
}

const WITH_CARD = pieces([
  [0, HERO, 0, 0],
  [1, CARD, 100, 600],
  [0, FOOTER, 0, 800],
]);

test("a page's own design stays whole at the corner, however its sections drift", () => {
  const drifted = pieces([
    [0, HERO, 0, 4],
    [0, FOOTER, 0, 630],
  ]);
  assert.deepEqual(drifted, [{ design: 0, band: [0, 0, 1280, 1000], shift: { x: 0, y: 0 } }]);
});

test("it makes room for an inserted design", () => {
  assert.deepEqual(WITH_CARD, [
    { design: 0, band: HERO, shift: { x: 0, y: 0 } },
    { design: 0, band: FOOTER, shift: { x: 0, y: 200 } },
    { design: 1, band: CARD, shift: { x: 100, y: 600 } },
  ]);
});

test("in the user's own page, the first design lies on its section too", () => {
  const [piece] = pieces([[0, HERO, 8, 50]], { configurable: false });
  assert.deepEqual(piece?.shift, { x: 8, y: 50 });
});

test("a drawn box counts from its design's corner, cut to the design and in whole pixels", () => {
  assert.deepEqual(onDesign([-20, 10.4, 1300, 99.6], WITH_CARD), { design: 0, box: [0, 10, 1280, 100] });
  assert.deepEqual(onDesign([90, 610, 300, 700], WITH_CARD), { design: 1, box: [0, 10, 200, 100] });
  assert.deepEqual(onDesign([0, 790, 300, 900], WITH_CARD), { design: 0, box: [0, 600, 300, 700] });
  assert.equal(onDesign([600, 620, 700, 780], WITH_CARD), undefined);
});

test("a stored correction shows where its part of the design now is", () => {
  assert.deepEqual(onPage(0, [0, 650, 300, 700], WITH_CARD), [0, 850, 300, 900]);
  assert.equal(onPage(2, CARD, WITH_CARD), undefined);
});
