import assert from "node:assert/strict";
import { test } from "node:test";
import type { Link } from "../src/server/protocol";
import { afterChoosing, FIRST_VIEW, possibleView, type View, windowWidth } from "../webview/view";

const DESIGN = { uri: "file:///home.png", width: 1280, height: 900 };
const GENERATED: Link = { designs: [DESIGN], sections: [], corrections: [], configurable: true, font: null, fonts: [] };

function after(link: Link | null, ...choices: Partial<View>[]): [string, number] {
  const chosen = choices.reduce<View>((view, choice) => afterChoosing(view, choice, link), FIRST_VIEW);
  const view = possibleView(chosen, link);
  return [view.isCorrecting ? "correcting" : view.mode, windowWidth(view, link)];
}

test("a generated page opens at its design's width, and any other at a desktop's", () => {
  assert.deepEqual(after(GENERATED), ["page", 1280]);
  assert.deepEqual(after(null), ["page", 1440]);
});

test("comparing and correcting happen at the design's width, and the chosen width then returns", () => {
  assert.deepEqual(after(GENERATED, { width: "phone" }, { mode: "difference" }), ["difference", 1280]);
  assert.deepEqual(after(GENERATED, { width: "phone" }, { isCorrecting: true }), ["correcting", 1280]);
  assert.deepEqual(after(GENERATED, { width: "phone" }, { mode: "overlay" }, { mode: "page" }), ["page", 390]);
});

test("choosing a device ends the comparison", () => {
  assert.deepEqual(after(GENERATED, { mode: "overlay" }, { isCorrecting: true }, { width: "tablet" }), ["page", 768]);
});

test("an inserted design can be compared at any width", () => {
  assert.deepEqual(after({ ...GENERATED, configurable: false }, { mode: "overlay" }, { width: "phone" }), [
    "overlay",
    390,
  ]);
});

test("without the design's file there is only the page", () => {
  const lost = { ...GENERATED, designs: [{ ...DESIGN, uri: null }] };
  assert.deepEqual(after(lost, { mode: "beside" }, { isCorrecting: true }), ["page", 1280]);
});
