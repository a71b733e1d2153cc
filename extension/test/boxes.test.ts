import assert from "node:assert/strict";
import { test } from "node:test";
import { boxBetween, resized } from "../webview/boxes";

test("a box may be drawn in any direction", () => {
  assert.deepEqual(boxBetween({ x: 50, y: 10 }, { x: 20, y: 40 }), [20, 10, 50, 40]);
});

test("resizing never turns a box inside out", () => {
  assert.deepEqual(resized([10, 10, 20, 40], { x: -30, y: -8 }, 8), [10, 10, 18, 32]);
});
