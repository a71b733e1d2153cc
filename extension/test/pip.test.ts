import assert from "node:assert/strict";
import { test } from "node:test";
import { installerVariables } from "../src/install/network";
import { ProcessFailed } from "../src/install/process";
import { explainPipFailure, pipStep } from "../src/install/venv";

test("pip's output becomes progress messages", () => {
  const steps = {
    "Collecting mini-racer>=0.14 (from tracewind==0.1.0)": "Looking up mini-racer",
    "  Downloading numpy-2.4.6-cp311-cp311-win_amd64.whl.metadata (6.6 kB)": undefined,
    "Downloading numpy-2.4.6-cp311-cp311-win_amd64.whl (16.9 MB)": "Downloading numpy (16.9 MB)",
    "  Using cached https://me:****@my-index.test/a-b/rich-15.0-py3-none-any.whl (310 kB)": "Downloading rich (310 kB)",
    "Installing collected packages: six, numpy": "Installing the packages",
  };
  assert.deepEqual(Object.keys(steps).map(pipStep), Object.values(steps));
});

test("a failure is explained by its cause, not by pip's last line", () => {
  const last = "ERROR: No matching distribution found for numpy";
  const explain = (cause: string) => explainPipFailure(new ProcessFailed(last, `${cause}\n${last}`));
  assert.match(explain("ProxyError('Cannot connect to proxy.', NewConnectionError())"), /the proxy/);
  assert.match(explain("NewConnectionError('Failed to establish a new connection')"), /cannot be reached/);
  assert.match(explain("SSLError('[SSL: CERTIFICATE_VERIFY_FAILED]')"), /PIP_CERT/);
  assert.match(explainPipFailure(new ProcessFailed("ERROR: odd", "ERROR: odd")), /ERROR: odd/);
});

test("the index comes from the setting, then pip's variable, then uv's", () => {
  const index = (env: NodeJS.ProcessEnv, packageIndex = "") =>
    installerVariables(env, { packageIndex, proxy: "", noProxy: [] }).PIP_INDEX_URL;
  assert.equal(index({ PIP_INDEX_URL: "pip", UV_DEFAULT_INDEX: "uv" }, "setting"), "setting");
  assert.equal(index({ PIP_INDEX_URL: "pip", UV_DEFAULT_INDEX: "uv" }), "pip");
  assert.equal(index({ UV_DEFAULT_INDEX: "uv" }), "uv");
});

test("without settings, the user's own variables and pip configuration stay in charge", () => {
  const own = { https_proxy: "proxy", NO_PROXY: "intranet" };
  assert.deepEqual(installerVariables(own, { packageIndex: "", proxy: "", noProxy: [] }), own);
});
