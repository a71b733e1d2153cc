import { createElement, X } from "lucide";
import type { Detected, Link } from "../src/server/protocol";
import { moved } from "./boxes";
import { outlinesOf } from "./detectedBoxes";
import { create, place } from "./elements";
import type { Files } from "./files";
import type { PageFrame } from "./pageFrame";
import { onPage, type Piece, piecesOf } from "./pieces";

/** The page's designs, each where it belongs on the page, with the detections and stored corrections drawn on them. */
export class DesignSheet {
  readonly element = create("div", { className: "sheet" });
  pieces: Piece[] = [];
  detected: Detected | undefined;
  private link: Link | null = null;
  private urls: string[] = [];
  private drawn = "";
  private readonly drawing = create("div");

  constructor(private readonly onForget: (correction: string) => void) {
    this.element.append(this.drawing);
  }

  async show(link: Link | null, files: Files): Promise<void> {
    this.urls = await Promise.all((link?.designs ?? []).map(({ uri }) => (uri ? files.url(uri, uri) : "")));
    this.link = link;
  }

  layOut(frame: PageFrame): void {
    const { link } = this;
    this.pieces = link ? piecesOf(link, (start) => frame.boxAt(start)) : [];
    // Drawing it all again at each keystroke would flicker, and take the focus from a button.
    const drawn = JSON.stringify([this.urls, this.pieces, link?.corrections, this.detected]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const corrections = link?.corrections.flatMap((correction) => this.outlineOf(correction)) ?? [];
    const detections = this.detected ? outlinesOf(this.detected, this.pieces) : [];
    this.drawing.replaceChildren(...this.pieces.map((piece) => this.pictureOf(piece)), ...detections, ...corrections);
  }

  /** Changes when a design's file does. */
  get version(): string {
    return this.urls.join();
  }

  get bottom(): number {
    return Math.max(0, ...this.pieces.map(({ band, shift }) => band[3] + shift.y));
  }

  private pictureOf({ design, band, shift }: Piece): HTMLElement {
    const picture = create("img", { src: this.urls[design], alt: "The design", draggable: false });
    place(picture, moved(band, shift));
    picture.style.objectPosition = `0 ${-band[1]}px`;
    return picture;
  }

  private outlineOf({ id, design, box, label }: Link["corrections"][number]): HTMLElement[] {
    const shown = onPage(design, box, this.pieces);
    if (!shown) return [];
    const title = `Remove the correction "${label}"`;
    const [what = label] = label.split(":");
    const remove = create(
      "button",
      { title, ariaLabel: title, onclick: () => this.onForget(id) },
      what,
      createElement(X),
    );
    const outline = create("div", { className: "correction" }, remove);
    place(outline, shown);
    return [outline];
  }
}
