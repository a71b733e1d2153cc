import type { ComponentType } from "react";
import { createRoot } from "react-dom/client";
import "./index.css";

const pages = import.meta.glob<{ default: ComponentType }>("./pages/*.tsx");

pages[`./pages/${location.search.slice(1)}.tsx`]().then(({ default: Page }) => {
  createRoot(document.getElementById("app")!).render(<Page />);
});
