// Prints, as a JSON list, the SVG that each of the named React components draws.
const Module = require("node:module");

const attribute = ([name, value]) =>
  ` ${name.replace("xlinkHref", "href").replace(/^(stop|stroke|fill)([A-Z])/, (_, a, b) => `${a}-${b.toLowerCase()}`)}="${value}"`;
const createElement = (tag, properties, ...children) => {
  const { style, className, xmlns, xmlnsXlink, ...rest } = properties ?? {};
  if (tag === "svg") rest.xmlns = "http://www.w3.org/2000/svg";
  return `<${tag}${Object.entries(rest).map(attribute).join("")}>${children.join("")}</${tag}>`;
};
Module.prototype.require = (name) => (name === "react" ? { createElement } : { string: {}, oneOfType: () => ({}) });

const COLOURS = ["#6c63ff", "#0ea5e9", "#f43f5e", "#10b981", "#f59e0b"];
const drawings = process.argv.slice(2).map((path, index) => {
  const component = Module._load(path).default;
  return component({ ...component.defaultProps, primaryColor: COLOURS[index % COLOURS.length] });
});
console.log(JSON.stringify(drawings));
