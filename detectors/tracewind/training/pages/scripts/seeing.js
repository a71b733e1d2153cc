// What of an element shows. A box is [left, top, right, bottom] in page pixels.

const OPAQUE = 0.7;
const LEAST_SHOWN = 0.3; // Of a box's area.
const FAINT = 0.2; // Opacity.

const styles = new Map();
const styleOf = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
const boxOfRect = (rect) => [rect.left + scrollX, rect.top + scrollY, rect.right + scrollX, rect.bottom + scrollY];
const boxOf = (element) => boxOfRect(element.getBoundingClientRect());
const widthOf = (box) => box[2] - box[0];
const heightOf = (box) => box[3] - box[1];
const areaOf = (box) => Math.max(widthOf(box), 0) * Math.max(heightOf(box), 0);
const clip = (a, b) => a.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, b[side]));
const hull = (boxes) => [0, 1, 2, 3].map((side) => (side < 2 ? Math.min : Math.max)(...boxes.map((box) => box[side])));
const namesOf = (element) => `${element.id} ${element.getAttribute("class") ?? ""}`;
const alphaOf = (colour) => Number(/(?:rgba\(.*,|\/) ?([\d.]+)\)/.exec(colour)?.[1] ?? 1);

function isShown(element) {
  const isVisible = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  return isVisible && styleOf(element).opacity > FAINT;
}

// The part of a box that no ancestor cuts off, or null where too little is left.
function uncut(element, box, page) {
  let shown = clip(box, page);
  for (let at = element; at && at !== document.body; at = at.parentElement) {
    const style = styleOf(at);
    if (style.clip.startsWith("rect(0px") || style.clip.startsWith("rect(1px")) return null;
    if (style.overflow !== "visible" && style.display !== "inline") shown = clip(shown, boxOf(at));
    if (style.position === "fixed") break;
  }
  const large = areaOf(shown) > areaOf(page) / 20;
  return areaOf(shown) > 0 && (large || areaOf(shown) >= LEAST_SHOWN * areaOf(box)) ? shown : null;
}

function isPinned(element) {
  return element !== null && (/fixed|sticky/.test(styleOf(element).position) || isPinned(element.parentElement));
}

// Hit tests reach only the window, so the page is scrolled to each item in turn.
function uncovered(items) {
  const kept = [];
  const middle = (item) => (item.box[1] + item.box[3]) / 2;
  for (const item of items.toSorted((a, b) => middle(a) - middle(b))) {
    if (middle(item) >= scrollY + innerHeight) scrollTo({ top: middle(item) - 1, behavior: "instant" });
    const stack = document.elementsFromPoint((item.box[0] + item.box[2]) / 2, middle(item) - scrollY);
    const own = stack.findIndex((hit) => hit.contains(item.element) || item.element.contains(hit));
    const hides = (hit) =>
      (alphaOf(styleOf(hit).backgroundColor) * styleOf(hit).opacity > OPAQUE || hit.matches("img")) &&
      areaOf(clip(boxOf(hit), item.box)) > areaOf(item.box) / 2 &&
      isShown(hit) &&
      !(scrollY > 0 && isPinned(hit));
    if (!stack.slice(0, Math.max(own, 0)).some(hides)) kept.push(item);
  }
  scrollTo({ top: 0, behavior: "instant" });
  return kept;
}

function groundBehind(element) {
  for (let at = element.parentElement; at; at = at.parentElement) {
    if (styleOf(at).backgroundImage !== "none") return null;
    if (alphaOf(styleOf(at).backgroundColor) > OPAQUE) return styleOf(at).backgroundColor;
  }
  return "rgb(255, 255, 255)";
}

function hasBorder(element, side) {
  const style = styleOf(element);
  const colour = style[`border${side}Color`];
  return Number.parseFloat(style[`border${side}Width`]) > 0 && alphaOf(colour) > 0 && colour !== groundBehind(element);
}

// Whether the element's own box can be seen.
function hasSurface(element) {
  const style = styleOf(element);
  return (
    (alphaOf(style.backgroundColor) > 0.03 && style.backgroundColor !== groundBehind(element)) ||
    style.backgroundImage.includes("gradient") ||
    (style.boxShadow !== "none" && alphaOf(style.boxShadow) > 0) ||
    ["Top", "Right", "Bottom"].every((side) => hasBorder(element, side))
  );
}

const ruler = document.createElement("canvas").getContext("2d");

// A box for each line of a text node, as high as its glyphs.
function inkLines(node) {
  const style = styleOf(node.parentElement);
  const range = document.createRange();
  range.setStart(node, node.data.length - node.data.trimStart().length);
  range.setEnd(node, node.data.trimEnd().length);
  ruler.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const ink = ruler.measureText(style.textTransform === "uppercase" ? node.data.toUpperCase() : `${node.data}l`);
  return [...range.getClientRects()].map(boxOfRect).map(([left, top, right]) => {
    const baseline = top + ink.fontBoundingBoxAscent;
    return [left, baseline - ink.actualBoundingBoxAscent, right, baseline + ink.actualBoundingBoxDescent];
  });
}

// A pseudo-element has no box to ask for, so a real element takes its place.
function materialised(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const twin = document.createElement("tracewind-twin");
  twin.style.cssText = [...style].map((name) => `${name}:${style.getPropertyValue(name)}`).join(";");
  twin.style.content = "normal";
  twin.textContent = style.content.startsWith('"') ? style.content.split('"')[1] : "";
  element.setAttribute(`data-without-${pseudo.slice(2)}`, "");
  element[pseudo === "::before" ? "prepend" : "append"](twin);
  return twin;
}
