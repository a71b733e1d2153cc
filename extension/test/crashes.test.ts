import assert from "node:assert/strict";
import { test } from "node:test";
import { Crashes } from "../src/server/crashes";

test("a run of crashes ends the restarts, and a quiet while allows them again", () => {
  const crashes = new Crashes();
  const restarts = [0, 1, 2, 3, 600].map((seconds) => crashes.allowsRestartAt(seconds * 1000));
  assert.deepEqual(restarts, [true, true, true, false, true]);
});
