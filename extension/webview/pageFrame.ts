import morphdom from "morphdom";
import type { Box, Position } from "../src/server/protocol";
import { create } from "./elements";
import { innermostAt, RANGE_ATTRIBUTE } from "./sourceRanges";

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline' data:; img-src blob: data:; font-src blob: data:; media-src blob: data:";
const MARKED = `body [${RANGE_ATTRIBUTE}]`;

interface Listeners {
  onPoint(element: Element | undefined): void;
  onClick(element: Element): void;
  /** Elements may have moved: a picture or a font has loaded, or an area has scrolled. */
  onShift(): void;
}

/** The user's page in a window of its own, where it runs no script and can load only what it is handed. */
export class PageFrame {
  readonly element = create("iframe", {
    title: "The page",
    tabIndex: -1,
    // The stage scrolls it, together with the design. A scrollbar here would also narrow the window.
    scrolling: "no",
    srcdoc: `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
  });
  private page: Document | undefined;
  private readonly loaded: Promise<Document>;

  constructor(listeners: Listeners) {
    this.element.sandbox.add("allow-same-origin");
    this.loaded = new Promise((resolve) => {
      this.element.addEventListener("load", () => {
        this.page = this.element.contentDocument ?? undefined;
        if (!this.page) return;
        listen(this.page, listeners);
        resolve(this.page);
      });
    });
  }

  /** Changes only what differs, so that pictures do not flicker and scrolled areas stay put. */
  async show(next: Document): Promise<void> {
    // Not matched by id: a page that is being edited often has one twice.
    morphdom((await this.loaded).documentElement, next.documentElement, { getNodeKey: () => undefined });
  }

  get size(): { width: number; height: number } {
    const { scrollWidth = 0, scrollHeight = 0 } = this.page?.documentElement ?? {};
    return { width: scrollWidth, height: scrollHeight };
  }

  /** Where the page's content ends, which may be above its window's bottom. */
  get contentHeight(): number {
    return Math.max(this.page?.documentElement.offsetHeight ?? 0, this.page?.body?.scrollHeight ?? 0);
  }

  /** The frame itself moves by what the page cannot: the design may be longer. */
  scrollTo(top: number): void {
    const root = this.page?.documentElement;
    root?.scrollTo({ top, behavior: "instant" });
    this.element.style.translate = `0 ${(root?.scrollTop ?? 0) - top}px`;
  }

  /** The elements that have code and take up room, in document order. */
  get visibleElements(): Element[] {
    return [...(this.page?.querySelectorAll(MARKED) ?? [])].filter((element) => element.getClientRects().length);
  }

  elementAt(position: Position): Element | undefined {
    return innermostAt(this.visibleElements, position);
  }

  /** The box of the element whose source starts exactly there. */
  boxAt({ line, character }: Position): Box | undefined {
    const element = this.page?.querySelector(`[${RANGE_ATTRIBUTE}^="${line}:${character}-"]`);
    return element?.getClientRects().length ? this.boxOf(element) : undefined;
  }

  /** Measured from the page's top, however it is scrolled. */
  boxOf(element: Element): Box {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const scrolled = this.page?.documentElement.scrollTop ?? 0;
    return [left, top + scrolled, right, bottom + scrolled];
  }
}

function listen(page: Document, { onPoint, onClick, onShift }: Listeners): void {
  const marked = ({ target }: Event) => (target as Element).closest(`[${RANGE_ATTRIBUTE}]`) ?? undefined;
  page.addEventListener("mouseover", (event) => onPoint(marked(event)?.closest(MARKED) ?? undefined));
  page.documentElement.addEventListener("mouseleave", () => onPoint(undefined));
  // With the focus in here, the editor's shortcuts would stop working.
  for (const type of ["mousedown", "auxclick", "contextmenu", "dragstart"]) {
    page.addEventListener(type, (event) => event.preventDefault());
  }
  page.addEventListener("click", (event) => {
    event.preventDefault();
    const element = marked(event);
    if (element) onClick(element);
  });
  new ResizeObserver(onShift).observe(page.documentElement);
  page.fonts.addEventListener("loadingdone", onShift);
  for (const type of ["load", "scroll"]) page.addEventListener(type, onShift, { capture: true });
}
