import assert from "node:assert/strict";
import { test } from "node:test";
import { ANTHROPIC_ADDRESS, endpointOf } from "../src/claude/address";

const KEY = { ANTHROPIC_API_KEY: " dummy " };

test("the environment's key goes only to the environment's address", () => {
  assert.deepEqual(endpointOf("", KEY), {
    address: ANTHROPIC_ADDRESS,
    origin: ANTHROPIC_ADDRESS,
    inheritedKey: "dummy",
  });
  assert.equal(endpointOf("http://127.0.0.1:8080", KEY).inheritedKey, "");
  assert.equal(endpointOf("", { ...KEY, ANTHROPIC_BASE_URL: "http://127.0.0.1:8080" }).inheritedKey, "dummy");
});

test("an origin holds no password, and only a web address has one", () => {
  assert.equal(endpointOf("https://me:secret@gateway.example/claude", {}).origin, "https://gateway.example");
  assert.equal(endpointOf("localhost:8080", {}).origin, "");
});
