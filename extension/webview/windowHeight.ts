const HEIGHT_UNIT = /\d[sdl]?v(h|b|min|max)\b/i;
const HEIGHT_QUERY = /@media[^{]*(orientation|height|aspect-ratio)/i;

/**
 * A scaled-down window that fills the panel is far taller than any real one. That shows more of the page, but a page
 * that measures its window gets a real device's height.
 */
export function greatestWindowHeight(css: string, width: number): number {
  if (!HEIGHT_UNIT.test(css) && !HEIGHT_QUERY.test(css)) return Number.POSITIVE_INFINITY;
  if (width < 768) return 844;
  return width < 1024 ? 1024 : 900;
}
