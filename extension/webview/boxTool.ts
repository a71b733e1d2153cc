import { CORRECTIONS } from "../src/editing/kinds";
import type { Box, CorrectionKind } from "../src/server/protocol";
import { boxBetween, moved, type Point, resized } from "./boxes";
import { create, place } from "./elements";

const STEP_PX = 8;
const LEAST_DRAG_SCREEN_PX = 4;
const MENU_GAP_PX = 6;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -STEP_PX, y: 0 },
  ArrowRight: { x: STEP_PX, y: 0 },
  ArrowUp: { x: 0, y: -STEP_PX },
  ArrowDown: { x: 0, y: STEP_PX },
};

interface Surface {
  readonly pane: HTMLElement;
  /** The point of the page that is under the pointer. */
  pointAt(event: PointerEvent): Point;
  onCorrect(kind: CorrectionKind, box: Box): void;
  onDone(): void;
}

/** Lets the user draw a box on the design, by pointer or by keyboard, and say how to read it. */
export class BoxTool {
  readonly outline = create("div", { className: "drawn", hidden: true, tabIndex: 0, role: "application" });
  readonly menu = create("div", { className: "kinds", hidden: true, role: "menu", ariaLabel: "How to read this box" });
  private box: Box | undefined;
  private drag: { from: Point; press: PointerEvent } | undefined;
  private readonly choices = CORRECTIONS.map(({ kind, label, hint }) =>
    create("button", { role: "menuitem", title: hint, onclick: () => this.choose(kind) }, label),
  );

  constructor(private readonly surface: Surface) {
    this.outline.ariaLabel = "The box. Arrow keys move it, with Shift they resize it, and Enter offers the corrections";
    this.menu.append(...this.choices);
    surface.pane.addEventListener("pointerdown", (event) => this.press(event));
    surface.pane.addEventListener("pointermove", (event) => this.stretch(event));
    surface.pane.addEventListener("pointerup", (event) => this.release(event));
    surface.pane.addEventListener("pointercancel", () => this.clear());
    this.outline.addEventListener("keydown", (event) => this.adjust(event));
    this.menu.addEventListener("keydown", (event) => this.stepThroughMenu(event));
  }

  get hasBox(): boolean {
    return this.box !== undefined;
  }

  startAt(box: Box): void {
    this.draw(box);
    this.outline.focus({ preventScroll: true });
  }

  clear(): void {
    this.box = this.drag = undefined;
    this.outline.hidden = this.menu.hidden = true;
  }

  finish(): void {
    this.clear();
    this.surface.onDone();
  }

  /** Below the box if there is room, else above it, and always inside the panel. */
  placeMenu(): void {
    if (this.menu.hidden) return;
    const { left, top, bottom } = this.outline.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.menu;
    const fitsBelow = bottom + height + 2 * MENU_GAP_PX < window.innerHeight;
    const within = (wanted: number, most: number) => `${Math.max(MENU_GAP_PX, Math.min(wanted, most - MENU_GAP_PX))}px`;
    this.menu.style.left = within(left, window.innerWidth - width);
    this.menu.style.top = within(
      fitsBelow ? bottom + MENU_GAP_PX : top - height - MENU_GAP_PX,
      window.innerHeight - height,
    );
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0 || (event.target as Element).closest("button")) return;
    this.clear();
    this.drag = { from: this.surface.pointAt(event), press: event };
    this.surface.pane.setPointerCapture(event.pointerId);
  }

  private stretch(event: PointerEvent): void {
    if (this.drag) this.draw(boxBetween(this.drag.from, this.surface.pointAt(event)));
  }

  private release(event: PointerEvent): void {
    if (!this.drag) return;
    const { clientX, clientY } = this.drag.press;
    this.stretch(event);
    this.drag = undefined;
    const shortestSide = Math.min(Math.abs(event.clientX - clientX), Math.abs(event.clientY - clientY));
    if (shortestSide < LEAST_DRAG_SCREEN_PX) this.clear();
    else this.openMenu();
  }

  private adjust(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (!this.box || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) this.draw(event.shiftKey ? resized(this.box, step, STEP_PX) : moved(this.box, step));
    else this.openMenu();
  }

  private stepThroughMenu(event: KeyboardEvent): void {
    const direction = Math.sign(ARROWS[event.key]?.y ?? 0);
    if (!direction) return;
    event.preventDefault();
    const current = this.choices.indexOf(event.target as HTMLButtonElement);
    this.choices.at((current + direction) % this.choices.length)?.focus();
  }

  private draw(box: Box): void {
    this.box = box;
    this.outline.hidden = false;
    place(this.outline, box);
    this.placeMenu();
  }

  private openMenu(): void {
    this.menu.hidden = false;
    this.placeMenu();
    this.choices[0]?.focus();
  }

  private choose(kind: CorrectionKind): void {
    if (this.box) this.surface.onCorrect(kind, this.box);
    this.finish();
  }
}
