import { createElement, type IconNode, Image, Monitor, Smartphone, SquareDashedMousePointer, Tablet } from "lucide";
import type { Link } from "../src/server/protocol";
import { create } from "./elements";
import { DEVICE_WIDTHS, hasDesign, type Mode, type View, type Width } from "./view";

interface Option {
  readonly label: string;
  readonly icon?: IconNode;
}

const MODES: Record<Mode, Option> = {
  page: { label: "Page" },
  overlay: { label: "Overlay" },
  beside: { label: "Side by side" },
  difference: { label: "Difference" },
  detected: { label: "Detected" },
};

const WIDTHS: Record<Width, Option> = {
  phone: { label: `Phone, ${DEVICE_WIDTHS.phone} px`, icon: Smartphone },
  tablet: { label: `Tablet, ${DEVICE_WIDTHS.tablet} px`, icon: Tablet },
  desktop: { label: `Desktop, ${DEVICE_WIDTHS.desktop} px`, icon: Monitor },
  design: { label: "The design's width", icon: Image },
};

export class Toolbar {
  readonly element = create("header");
  readonly opacity = create("input", { type: "range", min: "0", max: "1", step: "0.05", ariaLabel: "Design opacity" });
  private readonly modes = radioGroup("Show", MODES, (mode) => this.onChoose({ mode }));
  private readonly widths = radioGroup("Width", WIDTHS, (width) => this.onChoose({ width }));
  private readonly correct = create(
    "button",
    { title: "Draw a box on the design, and say how to read it" },
    createElement(SquareDashedMousePointer),
    "Correct",
  );

  constructor(private readonly onChoose: (choice: Partial<View>) => void) {
    this.opacity.oninput = () => onChoose({ opacity: this.opacity.valueAsNumber });
    this.correct.onclick = () => onChoose({ isCorrecting: this.correct.ariaPressed !== "true" });
    this.element.append(this.modes, this.widths, this.correct);
  }

  show(view: View, link: Link | null): void {
    select(this.modes, view.mode, (mode) => mode === "page" || hasDesign(link));
    select(this.widths, view.width, (width) => width !== "design" || Boolean(link?.configurable));
    this.opacity.valueAsNumber = view.opacity;
    this.opacity.hidden = view.mode !== "overlay" || view.isCorrecting;
    this.correct.disabled = !hasDesign(link);
    this.correct.ariaPressed = String(view.isCorrecting);
  }
}

function radioGroup<Value extends string>(
  name: string,
  options: Record<Value, Option>,
  onChoose: (value: Value) => void,
) {
  const labels = (Object.entries(options) as [Value, Option][]).map(([value, { label, icon }]) => {
    const input = create("input", { type: "radio", name, value, ariaLabel: label, onchange: () => onChoose(value) });
    return create("label", icon && { title: label }, input, icon ? createElement(icon) : label);
  });
  return create("div", { role: "radiogroup", ariaLabel: name }, ...labels);
}

function select(group: HTMLElement, value: string, isPossible: (value: string) => boolean): void {
  for (const input of group.querySelectorAll("input")) {
    input.checked = input.value === value;
    input.disabled = !isPossible(input.value);
  }
}
