import { create, place } from "./elements";
import type { PageFrame } from "./pageFrame";

/** An outline around one of the page's elements, drawn outside the page so that it changes nothing there. */
export class Mark {
  private readonly label = create("span", { className: "tag" });
  readonly outline: HTMLElement;
  target: Element | undefined;

  constructor(purpose: "cursor" | "pointer") {
    this.outline = create("div", { className: `mark ${purpose}`, hidden: true }, this.label);
  }

  layOut(frame: PageFrame): void {
    const target = this.target?.isConnected ? this.target : undefined;
    this.outline.hidden = !target;
    if (!target) return;
    const box = frame.boxOf(target);
    place(this.outline, box);
    this.outline.style.setProperty("--top", `${box[1]}px`);
    this.label.textContent = describe(target);
  }
}

export function describe(element: Element): string {
  return [...new Set([element.localName, element.getAttribute("data-region")])].filter(Boolean).join(" · ");
}
