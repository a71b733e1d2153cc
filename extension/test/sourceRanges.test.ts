import assert from "node:assert/strict";
import { test } from "node:test";
import { innermostAt } from "../webview/sourceRanges";

function at(line: number, character: number, ...ranges: (string | null)[]): string | null | undefined {
  const elements = ranges.map((range) => ({ getAttribute: () => range }));
  return innermostAt(elements, { line, character })?.getAttribute();
}

test("the cursor belongs to the innermost element around it", () => {
  const page = ["2:0-12:10", "3:2-3:20", "3:5-3:11", "10:2-10:9"];
  assert.equal(at(3, 7, ...page), "3:5-3:11");
  assert.equal(at(3, 12, ...page), "3:2-3:20");
  assert.equal(at(9, 0, ...page), "2:0-12:10");
  assert.equal(at(13, 0, ...page), undefined);
});

test("at an element's end it is that element's, unless the next starts there", () => {
  assert.equal(at(0, 9, "0:0-0:30", "0:3-0:9"), "0:3-0:9");
  assert.equal(at(0, 9, "0:0-0:30", "0:3-0:9", "0:9-0:15"), "0:9-0:15");
});

test("an element that the browser moved out of its table is still the inner one", () => {
  assert.equal(at(2, 4, "2:2-2:9", "1:0-5:8"), "2:2-2:9");
});

test("elements without a range are passed over", () => {
  assert.equal(at(0, 1, "0:0-0:9", null, "nonsense"), "0:0-0:9");
});
