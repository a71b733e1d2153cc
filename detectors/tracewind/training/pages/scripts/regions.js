// Cuts a page into regions that do not nest. `data-region-label` overrides it.

const BAR = { height: 260, top: 160 }; // A header's greatest height, and its lowest start.
const SIDEBAR = { width: 420, height: 200 };
const LEAST_BAND = 140; // Pixels high.
const LEAST_REGION = 16;
const WIDE = 0.5; // Of the page's width.

function landmarkOf(element, box, page) {
  if (element.dataset.regionLabel) return element.dataset.regionLabel;
  const names = `${element.tagName} ${element.getAttribute("role")} ${namesOf(element)}`;
  const wide = widthOf(box) > WIDE * widthOf(page);
  const bar = wide && heightOf(box) < BAR.height;
  const inner = element.parentElement.closest("article, section, table, .card, .box");
  if (!wide && widthOf(box) < SIDEBAR.width && heightOf(box) > SIDEBAR.height && !element.closest(".card, .box")) {
    return /aside|sidebar|sidenav|drawer|quickview|\bnav\b|mainLeft/i.test(names) ? "sidebar" : null;
  }
  if (wide && /hero|jumbotron|masthead|welcome/i.test(names) && heightOf(box) > BAR.height) return "hero";
  if (inner) return null;
  if (bar && box[1] < BAR.top && /header|banner|navbar|topbar|\bnav\b|\bmenu\b|related/i.test(names)) {
    return /content-header|section-header|page-header\b.*\bcol/.test(names) ? null : "header";
  }
  if (wide && /footer|contentinfo/i.test(names) && heightOf(box) < innerHeight) return "footer";
  return bar && heightOf(box) < LEAST_BAND && /^NAV |navbar|navigation/.test(names) ? "navigation" : null;
}

// An element whose children all float has no height of its own.
function extentOf(element, page) {
  const box = boxOf(element);
  const parts = areaOf(box) > 0 ? [box] : [...element.children].filter(isShown).map(boxOf).filter(areaOf);
  const shown = parts.length ? clip(hull(parts), page) : null;
  return shown && Math.min(widthOf(shown), heightOf(shown)) > 1 ? shown : null;
}

function regionsIn(element, page, depth) {
  const MOST_DEPTH = 7;
  const regions = [];
  let run = null; // Plain siblings make one section.
  for (const child of element.children) {
    const box = isShown(child) && extentOf(child, page);
    if (!box || !(child.textContent.trim() || child.querySelector("img, svg, input"))) continue;
    const label = landmarkOf(child, box, page);
    const inside = label || depth > MOST_DEPTH ? [] : regionsIn(child, page, depth + 1);
    const full = widthOf(box) > 0.95 * widthOf(page) && widthOf(page) > SIDEBAR.width * 2;
    const band = full && heightOf(box) > LEAST_BAND && (hasSurface(child) || child.matches("section"));
    if (label || band || inside.length > 1 || inside.some((region) => region.label !== "section")) {
      const split = inside.length > 1 || inside[0]?.label !== "section";
      regions.push(...(split && inside.length ? inside : [{ label: label ?? "section", element: child, box }]));
      run = null;
    } else if (run) run.box = hull([run.box, box]);
    else {
      run = { label: "section", element: child, box };
      regions.push(run);
    }
  }
  return regions;
}

// A clear region's sides cannot be seen, so every region reaches to the page's edge or to a sidebar.
function readRegions(page) {
  const regions = regionsIn(document.body, page, 0).filter((region) => heightOf(region.box) >= LEAST_REGION);
  const sidebars = regions.filter((region) => region.label === "sidebar").map((region) => region.box);
  const header = regions.find((region) => region.label === "header");
  for (const region of regions.filter((region) => region.label !== "sidebar")) {
    const [left, top, right, bottom] = region.box;
    const level = sidebars.filter((box) => Math.min(box[3], bottom) - Math.max(box[1], top) > LEAST_REGION);
    const before = level.filter((box) => box[0] + box[2] < left + right).map((box) => box[2]);
    const after = level.filter((box) => box[0] + box[2] >= left + right).map((box) => box[0]);
    region.box = [Math.max(0, ...before), top, Math.min(page[2], ...after), bottom];
    const isSecondHeader = region.label === "header" && region !== header;
    if (isSecondHeader && !region.element.dataset.regionLabel) region.label = "navigation";
  }
  return withoutGaps(regions.filter((region) => areaOf(region.box) > 0), page);
}

// Regions cover the page: a section reaches to what is above and below it, and two sections meet half way.
function withoutGaps(regions, page) {
  const column = regions.filter((region) => region.label !== "sidebar").sort((a, b) => a.box[1] - b.box[1]);
  const meeting = (upper, lower) => {
    if (!upper || !lower) return upper ? page[3] : 0;
    if (upper.label === lower.label) return (upper.box[3] + lower.box[1]) / 2;
    return upper.label === "section" ? lower.box[1] : upper.box[3];
  };
  return regions.map((region) => {
    if (region.label !== "section") return region;
    const [at, [left, top, right, bottom]] = [column.indexOf(region), region.box];
    const [above, below] = [meeting(column[at - 1], region), meeting(region, column[at + 1])];
    return { ...region, box: [left, Math.min(top, above), right, Math.max(bottom, below)] };
  });
}
