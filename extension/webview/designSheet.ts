import { createElement, X } from "lucide";
import type { Box, Link } from "../src/server/protocol";
import { moved } from "./boxes";
import { create, place } from "./elements";
import type { Files } from "./files";
import type { PageFrame } from "./pageFrame";

/** The page's designs, each where it belongs on the page, with the stored corrections drawn on them. */
export class DesignSheet {
  readonly element = create("div", { className: "sheet" });
  /** For each design, its box on the page, if it has one. */
  places: (Box | undefined)[] = [];
  private link: Link | null = null;
  private shown = "";
  private pictures: HTMLElement[] = [];
  private corrections: HTMLElement[] = [];

  constructor(private readonly onForget: (correction: string) => void) {}

  async show(link: Link | null, files: Files): Promise<void> {
    const urls = await Promise.all((link?.designs ?? []).map(({ uri }) => (uri ? files.url(uri, uri) : "")));
    this.link = link;
    // Building them again at each keystroke would make the design flicker.
    const shown = JSON.stringify([urls, link?.corrections]);
    if (shown === this.shown) return;
    this.shown = shown;
    for (const old of [...this.pictures, ...this.corrections]) old.remove();
    this.pictures = urls.map((src) => create("img", { src, alt: "The design", draggable: false }));
    this.corrections = (link?.corrections ?? []).map(({ id, label }) => this.correction(id, label));
    this.element.prepend(...this.pictures, ...this.corrections);
  }

  layOut(frame: PageFrame): void {
    const link = this.link;
    this.places = link?.designs.map((_, index) => placeOf(link, index, frame)) ?? [];
    const corrected = link?.corrections.map(({ design, box }) => {
      const [x, y] = this.places[design] ?? [];
      return x === undefined || y === undefined ? undefined : moved(box, { x, y });
    });
    const boxes = [...this.places, ...(corrected ?? [])];
    for (const [index, element] of [...this.pictures, ...this.corrections].entries()) {
      const box = boxes[index];
      element.hidden = !box;
      if (box) place(element, box);
    }
  }

  get bottom(): number {
    return Math.max(0, ...this.places.map((box) => box?.[3] ?? 0));
  }

  private correction(id: string, label: string): HTMLElement {
    const title = `Remove the correction "${label}"`;
    const [what = label] = label.split(":");
    const remove = create(
      "button",
      { title, ariaLabel: title, onclick: () => this.onForget(id) },
      what,
      createElement(X),
    );
    return create("div", { className: "correction" }, remove);
  }
}

/** A page's own design starts at its corner. An inserted one lies on its section, wherever that now is. */
function placeOf(link: Link, index: number, frame: PageFrame): Box | undefined {
  const design = link.designs[index];
  if (!design?.uri) return undefined;
  const whole: Box = [0, 0, design.width, design.height];
  if (index === 0 && link.configurable) return whole;
  const section = link.sections.find((candidate) => candidate.design === index && candidate.range);
  const element = section?.range && frame.elementAt(section.range.start);
  if (!element) return undefined;
  const [left, top] = frame.boxOf(element);
  return moved(whole, { x: left - section.box[0], y: top - section.box[1] });
}
