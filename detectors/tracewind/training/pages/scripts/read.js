// The entry point; the other scripts are put before it.

async function read({ style, photos, mostHeight }) {
  await prepare(style, photos);
  const root = document.scrollingElement ?? document.documentElement;
  const page = [0, 0, innerWidth, Math.min(Math.max(root.scrollHeight, innerHeight), mostHeight)];
  const regions = readRegions(page);
  const landmarks = new Set(regions.filter((region) => region.label !== "section").map((region) => region.element));
  const elements = readElements(page).filter((item) => item.label !== "card" || !landmarks.has(item.element));
  const plain = (items) => items.map(({ label, box }) => ({ label, box }));
  return {
    width: root.scrollWidth,
    height: page[3],
    stylesheets: stylesheets(),
    regions: plain(regions),
    elements: plain(elements),
  };
}
