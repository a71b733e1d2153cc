import assert from "node:assert/strict";
import { test } from "node:test";
import { greatestWindowHeight } from "../webview/windowHeight";

test("a page that measures its window's height gets a device's", () => {
  assert.equal(greatestWindowHeight(".h-screen{height:100vh}", 1280), 900);
  assert.equal(greatestWindowHeight("min-height: 50dvh", 390), 844);
  assert.equal(greatestWindowHeight("@media (orientation: portrait){a{color:red}}", 768), 1024);
});

test("any other page may fill the panel", () => {
  const css = "@media (width >= 64rem){a{height:4rem;width:50vw;aspect-ratio:1}}";
  assert.equal(greatestWindowHeight(css, 1280), Number.POSITIVE_INFINITY);
});
