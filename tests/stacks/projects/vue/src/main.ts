import { type Component, createApp } from "vue";
import "./index.css";

const pages = import.meta.glob<{ default: Component }>("./views/*.vue");

pages[`./views/${location.search.slice(1)}.vue`]().then((page) => {
  createApp(page.default).mount("#app");
});
