import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { candidatePaths } from "../src/install/discovery";
import { objectionTo } from "../src/install/python";

test("PATH entries that are relative or inside any workspace folder are left out", () => {
  const searchPath = "/a/.venv/bin::.:bin:/b:/a-tools:/usr/bin";
  const folders = new Set(candidatePaths(searchPath, ["/a", "/b"], "linux").map(path.posix.dirname));
  assert.deepEqual([...folders], ["/a-tools", "/usr/bin"]);
});

test("a version with wheels for everything comes before whatever python3 is", () => {
  const candidates = candidatePaths("/first:/second", [], "linux");
  assert.ok(candidates.indexOf("/second/python3.12") < candidates.indexOf("/first/python3"));
});

test("Windows paths may be quoted, differ in case, or be on another drive", () => {
  const searchPath = 'C:\\Site\\bin;"C:\\Program Files\\Python";D:\\site';
  const launchers = candidatePaths(searchPath, ["c:\\site"], "win32").filter((file) => file.endsWith("\\py.exe"));
  assert.deepEqual(launchers, ["C:\\Program Files\\Python\\py.exe", "D:\\site\\py.exe"]);
});

test("macOS looks in Homebrew, and never runs Apple's stub", () => {
  const candidates = candidatePaths("/usr/bin", [], "darwin");
  assert.ok(candidates.includes("/opt/homebrew/bin/python3"));
  assert.ok(!candidates.includes("/usr/bin/python3"));
});

test("each kind of unsuitable Python has its own reason", () => {
  const good = { executable: "", minor: 11, isStandardBuild: true, canMakeVenv: true, hasTracewind: false };
  assert.equal(objectionTo(good), undefined);
  assert.equal(objectionTo({ ...good, minor: 10 }), "it is Python 3.10");
  assert.equal(objectionTo({ ...good, minor: 99 }), "it is Python 3.99");
  assert.match(objectionTo({ ...good, isStandardBuild: false }) ?? "", /64-bit/);
  assert.match(objectionTo({ ...good, canMakeVenv: false }) ?? "", /python3-venv/);
});
