import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { coalesced } from "../src/preview/coalesce";

test("a burst of changes costs two runs, and the second sees the last change", async () => {
  let text = "";
  const seen: string[] = [];
  const refresh = coalesced(async () => {
    seen.push(text);
    await setImmediate();
  });
  await Promise.all(
    ["a", "ab", "abc"].map((typed) => {
      text = typed;
      return refresh();
    }),
  );
  assert.deepEqual(seen, ["a", "abc"]);
});

test("a failed run does not block the next", async () => {
  const refresh = coalesced(() => Promise.reject(new Error("broken")));
  await assert.rejects(refresh, /broken/);
  await assert.rejects(refresh, /broken/);
});
