import path from "node:path";

// The tests link node_modules into a copy of this folder, and Turbopack follows no link out of its root.
const config = { turbopack: { root: path.parse(import.meta.dirname).root } };

export default config;
