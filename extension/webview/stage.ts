import type { FromWebview } from "../src/preview/messages";
import type { Box, CorrectionKind, Position } from "../src/server/protocol";
import type { Point } from "./boxes";
import { BoxTool } from "./boxTool";
import { DesignSheet } from "./designSheet";
import { create } from "./elements";
import { describe, Mark } from "./marks";
import { PageFrame } from "./pageFrame";
import { onDesign } from "./pieces";
import { rangeOf } from "./sourceRanges";
import { FIRST_VIEW, showsDesign, type View } from "./view";

const MARGIN_PX = 12;

export interface Fit {
  readonly width: number;
  readonly scale: number;
  /** How far the page reaches past its window's right edge. */
  readonly overflow: number;
}

interface Listeners {
  send(message: FromWebview): void;
  onFit(fit: Fit): void;
  announce(text: string): void;
}

/** The page and its design, scaled to fit the panel and scrolled as one. Lengths are the page's unless named otherwise. */
export class Stage {
  readonly element = create("main", {
    tabIndex: 0,
    ariaLabel: "Preview. Left and right pick an element, Enter goes to it",
  });
  readonly frame = new PageFrame({
    onPoint: (element) => this.point(element),
    onClick: (element) => this.reveal(element),
    onShift: () => this.layOut(),
  });
  readonly designs = new DesignSheet((correction) => this.listeners.send({ type: "forget", correction }));
  readonly boxTool: BoxTool;
  private readonly cursor = new Mark("cursor");
  private readonly pointer = new Mark("pointer");
  private readonly track = create("div", { className: "track" });
  private readonly designPane = create("div", { className: "pane design" }, this.designs.element);
  private view = FIRST_VIEW;
  private width = 0;
  private greatestHeight = 0;
  private scale = 1;

  constructor(private readonly listeners: Listeners) {
    this.boxTool = new BoxTool({
      pane: this.designPane,
      pointAt: (event) => this.pointAt(event),
      onCorrect: (kind, box) => this.correct(kind, box),
      onDone: () => this.element.focus(),
    });
    this.designs.element.append(this.boxTool.outline);
    const scaled = create("div", { className: "window" }, this.frame.element);
    const pagePane = create("div", { className: "pane page" }, scaled);
    const marks = create("div", { className: "sheet" }, this.cursor.outline, this.pointer.outline);
    const panes = [pagePane, this.designPane, create("div", { className: "pane marks" }, marks)];
    this.track.append(create("div", { className: "panes" }, ...panes));
    this.element.append(this.track);
    this.element.addEventListener("scroll", () => this.followScroll());
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    new ResizeObserver(() => this.layOut()).observe(this.element);
  }

  arrange(view: View, width: number, greatestHeight: number): void {
    if (!view.isCorrecting) this.boxTool.clear();
    this.view = view;
    this.width = width;
    this.greatestHeight = greatestHeight;
    this.element.dataset.mode = view.mode;
    this.element.classList.toggle("correcting", view.isCorrecting);
    this.layOut();
  }

  showCursor(position: Position, scrollsToIt: boolean): void {
    // Every update repeats the editor's cursor, which must not take away what the arrow keys picked.
    if (!scrollsToIt && document.hasFocus() && this.cursor.target?.isConnected) return;
    this.cursor.target = this.frame.elementAt(position);
    this.cursor.layOut(this.frame);
    if (scrollsToIt && this.cursor.target) this.bringIntoView(this.cursor.target);
  }

  startOver(): void {
    this.cursor.target = this.pointer.target = undefined;
    this.boxTool.clear();
    this.element.scrollTop = 0;
  }

  private get top(): number {
    return this.element.scrollTop / this.scale;
  }

  private get height(): number {
    return Math.min(this.greatestHeight, Math.round((this.element.clientHeight - 2 * MARGIN_PX) / this.scale));
  }

  private layOut(): void {
    const { clientWidth, clientHeight } = this.element;
    const columns = this.view.mode === "beside" ? 2 : 1;
    const room = (clientWidth - (columns + 1) * MARGIN_PX) / columns;
    if (!this.width || room <= 0) return;
    const { top, scale: earlierScale } = this;
    this.scale = Math.min(1, room / this.width);
    this.setVariables({
      scale: this.scale,
      opacity: this.view.opacity,
      margin: `${MARGIN_PX}px`,
      width: `${this.width}px`,
      height: `${this.height}px`,
    });
    this.designs.layOut(this.frame);
    const { size } = this.frame;
    const bottom = Math.max(size.height, showsDesign(this.view) ? this.designs.bottom : 0);
    const comparedHeight = Math.max(this.frame.contentHeight, this.designs.bottom);
    this.setVariables({ shown: `${Math.min(this.height, showsDesign(this.view) ? comparedHeight : bottom)}px` });
    this.track.style.height = `${clientHeight + (bottom - this.height) * this.scale}px`;
    if (this.scale !== earlierScale) this.element.scrollTop = top * this.scale;
    this.followScroll();
    this.listeners.onFit({ width: this.width, scale: this.scale, overflow: size.width - this.width });
  }

  private followScroll(): void {
    this.setVariables({ scrolled: `${this.top}px` });
    this.frame.scrollTo(this.top);
    this.cursor.layOut(this.frame);
    this.pointer.layOut(this.frame);
    this.boxTool.placeMenu();
  }

  private setVariables(variables: Record<string, string | number>): void {
    for (const [name, value] of Object.entries(variables)) this.element.style.setProperty(`--${name}`, String(value));
  }

  private bringIntoView(element: Element): void {
    const [, top, , bottom] = this.frame.boxOf(element);
    const [viewTop, viewBottom] = [this.top, this.top + this.height];
    const isInView =
      bottom - top < this.height ? top >= viewTop && bottom <= viewBottom : top < viewBottom && bottom > viewTop;
    if (!isInView) this.element.scrollTop = (top - Math.max(0, (this.height - (bottom - top)) / 2)) * this.scale;
  }

  private point(element: Element | undefined): void {
    this.pointer.target = element;
    this.pointer.layOut(this.frame);
  }

  private pointAt({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = this.designPane.getBoundingClientRect();
    return { x: (clientX - left) / this.scale, y: (clientY - top) / this.scale + this.top };
  }

  private reveal(element: Element): void {
    const range = rangeOf(element);
    if (range) this.listeners.send({ type: "reveal", range });
  }

  private correct(kind: CorrectionKind, drawn: Box): void {
    const part = onDesign(drawn, this.designs.pieces);
    if (part) this.listeners.send({ type: "correct", kind, ...part });
    else this.listeners.announce("That box is outside the design. Draw it on the design.");
  }

  private onKey(event: KeyboardEvent): void {
    if (event.target !== this.element || event.ctrlKey || event.metaKey || event.altKey) return;
    const { target } = this.cursor;
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      const elements = this.frame.visibleElements;
      const index = (target ? elements.indexOf(target) : -1) + (event.key === "ArrowLeft" ? -1 : 1);
      this.pick(elements[Math.max(index, 0)] ?? target);
    } else if (event.key === "Enter" && this.view.isCorrecting) {
      if (target) this.bringIntoView(target);
      this.boxTool.startAt(
        target ? this.frame.boxOf(target) : [0, this.top, this.width / 2, this.top + this.height / 4],
      );
    } else if (event.key === "Enter" && target) {
      this.reveal(target);
    }
  }

  private pick(element: Element | undefined): void {
    if (!element) return;
    this.cursor.target = element;
    this.cursor.layOut(this.frame);
    this.bringIntoView(element);
    this.listeners.announce(`${describe(element)} ${element.textContent.trim()}`);
  }
}
