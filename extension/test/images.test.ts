import assert from "node:assert/strict";
import { test } from "node:test";
import { contributes } from "../../package.json";
import { IMAGE_EXTENSIONS, inPickerOrder, isImage } from "../src/designs/images";

test("the picker lists the active image first and once, then the others in natural order", () => {
  const images = ["/z.png", "/page10.png", "/page2.png"].map((fsPath) => ({ fsPath }));
  const order = inPickerOrder(images, { fsPath: "/z.png" }).map((image) => image.fsPath);
  assert.deepEqual(order, ["/z.png", "/page2.png", "/page10.png"]);
});

test("the menus offer the command on the same files as the picker", () => {
  const extensions = [...IMAGE_EXTENSIONS, "PNG", "Jpeg", "svg", "html", "pngx"].map((name) => `.${name}`);
  for (const { when } of [...contributes.menus["explorer/context"], ...contributes.menus["editor/title"]]) {
    const [, source = "", flags] = /resourceExtname =~ \/(.*)\/(\w*)/.exec(when) ?? [];
    const offered = extensions.filter((extension) => new RegExp(source, flags).test(extension));
    assert.deepEqual(
      offered,
      extensions.filter((extension) => isImage(`design${extension}`)),
    );
  }
});
