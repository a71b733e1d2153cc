import assert from "node:assert/strict";
import { test } from "node:test";
import { type Replace, replaceInCss, replaceInSrcset } from "../webview/urls";

const tag: Replace = async (address, isImport) => `${isImport ? "import" : "file"}<${address}>`;

const CSS_CASES: [css: string, expected: string][] = [
  ["a{background:url(a.png),URL( 'b c.png' )}", 'a{background:url("file<a.png>"),url("file<b c.png>")}'],
  ['src:url("f(1).woff2") format("woff2")', 'src:url("file<f(1).woff2>") format("woff2")'],
  [String.raw`background:url(a\ \(1\).png)`, 'background:url("file<a (1).png>")'],
  ['@import "a.css";@import url(b.css) print;', '@import url("import<a.css>");@import url("import<b.css>") print;'],
  [
    String.raw`.bg-\[url\(\'a\.png\'\)\]{background:url('a.png')}`,
    String.raw`.bg-\[url\(\'a\.png\'\)\]{background:url("file<a.png>")}`,
  ],
  ["/* it's url(a.png) */a{content:'url(b.png)'}", "/* it's url(a.png) */a{content:'url(b.png)'}"],
];

for (const [css, expected] of CSS_CASES) {
  test(`addresses in ${css}`, async () => assert.equal(await replaceInCss(css, tag), expected));
}

test("an address that stays keeps its own quotes", async () => {
  const css = `a{background:url('data:image/svg+xml,<svg xmlns="x"/>')}`;
  assert.equal(await replaceInCss(css, async (address) => address), css);
});

test("addresses in srcset, whose descriptors and inner commas stay", async () => {
  const replaced = await replaceInSrcset(" a.png, b,c.png 2x,d.png 640w", tag);
  assert.equal(replaced, " file<a.png>, file<b,c.png> 2x,file<d.png> 640w");
});
