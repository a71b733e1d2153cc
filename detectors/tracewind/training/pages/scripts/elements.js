// Names the elements of a page by how they look. `data-label` overrides it; "none" leaves an element out.

const ICON_SIDE = 48; // Pixels, at most.
const DRAWN_ICON_SIDE = 100;
const LEAST_SIDE = 5;
const BUTTON = { least: 16, height: 90, width: 700 };
const CARD = { width: 110, height: 56, pageShare: 0.97 };
const CHECKBOX_SIDE = 64;
const WORDMARK_LETTERS = 30;
const GLYPH = /^"?[\ue000-\uf8ff]"?( \/ .*)?$/;
const ICON_FONT = /material (icons|symbols)/i;
const CONTROL = "a:not([name]), button, [role=button], .btn, .button";
const MENU = "nav, aside, [role=navigation], [class*=menu], [class*=nav], [class*=pagination], [class*=list-group]";
const TWINS = "[data-without-before]::before,[data-without-after]::after{content:none!important}";

function pictureLabel(element, box, address) {
  const side = Math.max(widthOf(box), heightOf(box));
  const near = [element, element.parentElement, element.parentElement.parentElement].filter(Boolean).map(namesOf);
  const words = `${near.join(" ")} ${element.getAttribute("alt")} ${address.split("/").at(-1).slice(0, 80)}`;
  if (/logo|brand/i.test(words) && heightOf(box) < 2 * DRAWN_ICON_SIDE) return "logo";
  if (element.matches("canvas") || (element.matches("svg") && /chart|graph|spark|plot/i.test(words))) return "chart";
  if (/avatar|user|profile|\.jpe?g/i.test(words) && !element.matches("svg")) return "photo";
  return side <= (element.matches("svg") ? DRAWN_ICON_SIDE : ICON_SIDE) ? "icon" : "photo";
}

function drawnBox(svg) {
  const parts = [...svg.children].map(boxOf).filter((box) => widthOf(box) + heightOf(box) > 0);
  const stroke = 2;
  return parts.length ? clip(hull(parts).map((edge, side) => edge + (side < 2 ? -stroke : stroke)), boxOf(svg)) : null;
}

// A mark and the name beside it, in one link, are one logo.
function withWordmark(mark, box) {
  const link = mark.closest("a");
  const letters = link?.textContent.trim().length;
  if (!box || !letters || letters > WORDMARK_LETTERS) return [mark, box];
  const lines = [...textsIn(link)].flatMap(inkLines).filter(areaOf);
  return [link, hull([box, ...lines])];
}

function* textsIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (/[\p{L}\p{N}]/u.test(text.data) && isShown(text.parentElement)) yield text;
  }
}

function checkboxOf(input) {
  const fits = (box) => Math.min(widthOf(box), heightOf(box)) > LEAST_SIDE && widthOf(box) <= CHECKBOX_SIDE;
  if (isShown(input) && fits(boxOf(input)) && boxOf(input)[0] >= 0) return input;
  const beside = input.nextElementSibling;
  if (!beside || !isShown(beside)) return null;
  if (!beside.textContent.trim() && fits(boxOf(beside))) return beside;
  const drawn = getComputedStyle(beside, "::before");
  return drawn.content !== "none" && Number.parseFloat(drawn.width) <= CHECKBOX_SIDE
    ? materialised(beside, "::before")
    : null;
}

function isButton(element, box) {
  if (heightOf(box) < BUTTON.least || heightOf(box) > BUTTON.height || widthOf(box) > BUTTON.width) return false;
  if (element.matches("input")) return /submit|button|reset/.test(element.type);
  const named = element.matches("button") || /btn|button/.test(namesOf(element));
  return element.matches(CONTROL) && hasSurface(element) && (named || !element.closest(MENU));
}

function isCard(element, box, page) {
  return (
    widthOf(box) >= CARD.width &&
    heightOf(box) >= CARD.height &&
    widthOf(box) < CARD.pageShare * widthOf(page) &&
    heightOf(box) < innerHeight &&
    element.matches("div, li, a, article, section, form, figure, fieldset") &&
    !/header|footer|body|highlight|sidebar|wrapper|nav/.test(namesOf(element)) &&
    hasSurface(element) &&
    element.innerText.trim() !== ""
  );
}

function isDataTable(element) {
  const rows = element.matches("table") ? [...element.rows] : [];
  return rows.length > 1 && rows.some((row) => row.cells.length > 1) && !element.querySelector("table, h1, h2, h3");
}

function labelOf(element, box, page) {
  const style = styleOf(element);
  if (element.dataset.label) return element.dataset.label;
  if (element.matches("img, svg, canvas, video")) return pictureLabel(element, box, element.src ?? "");
  if (element.matches("select")) return "select";
  if (isButton(element, box)) return "button";
  if (element.matches("textarea, input:not([type=range], [type=file], [type=color], [type=image])")) return "field";
  if (isDataTable(element)) return "table";
  const address = /url\("(.*?)"\)/.exec(style.backgroundImage + style.maskImage)?.[1];
  if (address && (style.backgroundRepeat === "no-repeat" || /cover|contain/.test(style.backgroundSize))) {
    const fills = /cover|100%/.test(style.backgroundSize) || !element.textContent.trim();
    if (fills) return pictureLabel(element, box, address);
  }
  return isCard(element, box, page) ? "card" : null;
}

function glyphsOf(element) {
  const own = element.children.length === 0 && ICON_FONT.test(styleOf(element).fontFamily) ? [element] : [];
  const pseudos = ["::before", "::after"].filter((pseudo) => GLYPH.test(getComputedStyle(element, pseudo).content));
  return [...own, ...pseudos.map((pseudo) => materialised(element, pseudo))].filter(isShown);
}

function joinedByLine(boxes) {
  const lines = [];
  for (const box of boxes) {
    const last = lines.at(-1);
    const level = last && Math.min(last[3], box[3]) - Math.max(last[1], box[1]) > heightOf(box) / 3;
    if (level && Math.abs(box[0] - last[2]) < 1.5 * heightOf(last)) lines[lines.length - 1] = hull([last, box]);
    else lines.push(box);
  }
  return lines;
}

// Headings and links are labelled line by line: a link that wraps has no box of its own.
function textItems(found, page) {
  const taken = new Set(found.filter((item) => /button|logo|icon/.test(item.label)).map((item) => item.element));
  const owners = new Map();
  for (const text of textsIn(document.body)) {
    const parent = text.parentElement;
    const owner = parent.closest("h1, h2, h3, h4, h5, h6") ?? parent.closest(CONTROL);
    if (!owner || parent.closest("svg, .badge, [data-label=none]")) continue;
    if (taken.has(parent) || taken.has(parent.closest(CONTROL))) continue;
    const lines = inkLines(text).map((box) => uncut(parent, box, page));
    owners.set(owner, [...(owners.get(owner) ?? []), ...lines.filter(Boolean)]);
  }
  return [...owners].flatMap(([element, boxes]) =>
    joinedByLine(boxes).map((box) => ({ element, box, label: /^H\d$/.test(element.tagName) ? "heading" : "link" })),
  );
}

function readElements(page) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: TWINS }));
  const found = [];
  const add = (label, element, box) => {
    const shown = box && uncut(element, box, page);
    if (shown && Math.max(widthOf(shown), heightOf(shown)) >= LEAST_SIDE) found.push({ label, element, box: shown });
  };
  for (const element of document.body.querySelectorAll(":not(svg *, option, [data-label=none], [data-label=none] *)")) {
    if (element.matches("input[type=checkbox], input[type=radio]")) {
      const drawn = checkboxOf(element);
      if (drawn) add("checkbox", drawn, boxOf(drawn));
      continue;
    }
    const box = boxOf(element);
    if (box[1] > page[3] || !isShown(element)) continue;
    for (const glyph of glyphsOf(element)) {
      if (glyph.firstChild) add("icon", glyph, inkLines(glyph.firstChild)[0]);
    }
    const label = Math.min(widthOf(box), heightOf(box)) >= LEAST_SIDE && labelOf(element, box, page);
    if (!label) continue;
    const framed = label === "field" && !hasSurface(element) && !hasBorder(element, "Bottom");
    if (framed && !hasSurface(element.parentElement)) continue;
    const drawn = element.matches("svg") && /icon|logo/.test(label) ? drawnBox(element) : box;
    if (label === "logo") add(label, ...withWordmark(element, drawn));
    else add(label, element, framed ? boxOf(element.parentElement) : drawn);
  }
  return uncovered([...found, ...textItems(found, page)]);
}
