import assert from "node:assert/strict";
import { test } from "node:test";
import type { Box } from "../src/server/protocol";
import { boxBetween, onDesign, resized } from "../webview/boxes";

const PAGE: Box = [0, 0, 1280, 1500];
const INSERTED: Box = [100, 1000, 500, 1200];

test("a box may be drawn in any direction", () => {
  assert.deepEqual(boxBetween({ x: 50, y: 10 }, { x: 20, y: 40 }), [20, 10, 50, 40]);
});

test("resizing never turns a box inside out", () => {
  assert.deepEqual(resized([10, 10, 20, 40], { x: -30, y: -8 }, 8), [10, 10, 18, 32]);
});

test("a box is cut to the design, in whole pixels", () => {
  assert.deepEqual(onDesign([-20, 10.4, 1300, 99.6], [PAGE]), { design: 0, box: [0, 10, 1280, 100] });
});

test("a box mostly on an inserted design counts from that design's corner", () => {
  assert.deepEqual(onDesign([90, 1010, 300, 1100], [PAGE, INSERTED]), { design: 1, box: [0, 10, 200, 100] });
  assert.deepEqual(onDesign([0, 800, 300, 1010], [PAGE, INSERTED]), { design: 0, box: [0, 800, 300, 1010] });
});

test("a design without a place keeps its index, and a box beside every design is none", () => {
  assert.equal(onDesign([0, 0, 1280, 1500], [undefined, INSERTED])?.design, 1);
  assert.equal(onDesign([0, 1500, 100, 1600], [PAGE, INSERTED]), undefined);
});
