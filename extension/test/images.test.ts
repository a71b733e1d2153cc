import assert from "node:assert/strict";
import { test } from "node:test";
import { contributes } from "../../package.json";
import { DESIGN_EXTENSIONS, imageInUriList, inPickerOrder, isDesign } from "../src/designs/images";

test("the picker lists the active image first and once, then the others in natural order", () => {
  const images = ["/z.png", "/page10.png", "/page2.png"].map((fsPath) => ({ fsPath }));
  const order = inPickerOrder(images, { fsPath: "/z.png" }).map((image) => image.fsPath);
  assert.deepEqual(order, ["/z.png", "/page2.png", "/page10.png"]);
});

test("the menus offer the command on the same files as the picker", () => {
  const extensions = [...DESIGN_EXTENSIONS, "PNG", "Jpeg", "fig", "html", "pngx"].map((name) => `.${name}`);
  for (const menu of ["explorer/context", "editor/title"] as const) {
    const { when = "" } = contributes.menus[menu].find(({ command }) => command.endsWith("generateFromImage")) ?? {};
    const [, source = "", flags] = /resourceExtname =~ \/(.*)\/(\w*)/.exec(when) ?? [];
    const offered = extensions.filter((extension) => new RegExp(source, flags).test(extension));
    assert.deepEqual(
      offered,
      extensions.filter((extension) => isDesign(`design${extension}`)),
    );
  }
});

test("a dropped list gives its first image that is a file", () => {
  const list = ["# file:///note.png", "https://example.test/a.png", "file:///a.html", "file:///my%20card.PNG"];
  assert.equal(imageInUriList(list.join("\r\n")), "file:///my%20card.PNG");
  assert.equal(imageInUriList(list.slice(0, -1).join("\r\n")), undefined);
});
